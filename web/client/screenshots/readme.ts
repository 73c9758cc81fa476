// Renews the pictures in docs/images, and the animation of a race. It needs cwebp and img2webp (Debian's package webp).

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { byClick, byTouch, playSteps, stepsOf } from "../e2e/table";
import type { Replay } from "../src/api/resources";
import { build, clientFolder, launchBrowser, settle, startClub } from "./club";

const images = join(clientFolder, "../../docs/images");
const scratch = mkdtempSync(join(tmpdir(), "sesame-pictures-"));
const desktop = { width: 1280, height: 800 };
const phone = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true };

const MOVES_A_FRAME = 7;
/** A little quicker than the showcase's Gold pacer, so that the race is close. */
const RACE_MS = 401_300;
/** Long enough for the server to send where the rivals are now. */
const GHOSTS_MS = 1200;

async function save(page: Page, name: string): Promise<void> {
  await settle(page);
  const path = join(scratch, `${name}.png`);
  await page.screenshot({ path });
  execFileSync("cwebp", ["-quiet", "-q", "85", "-sharp_yuv", path, "-o", join(images, `${name}.webp`)]);
}

async function startDaily(page: Page, game: string): Promise<void> {
  await page.goto(`/daily/${game}`);
  await page.getByRole("button", { name: "Start" }).click();
  await page.waitForURL("**/play/*");
}

const confirmed = (page: Page) => page.locator('.game[data-unconfirmed="0"]').waitFor();

execFileSync("img2webp", ["-version"], { stdio: "ignore" }); // so that a missing program is told before the long part
build();
const browser = await launchBrowser();
const club = await startClub(130);

/** Moves the server's clock and the page's together. */
async function advance(page: Page, ms: number): Promise<void> {
  await club.advance(ms);
  await page.clock.setFixedTime((await page.evaluate(() => Date.now())) + Math.round(ms));
}

try {
  const ada = await club.visit(browser, "Ada", { viewport: desktop });
  const carmen = await club.visit(browser, "Carmen", { viewport: desktop });
  const wall = await club.visit(browser, undefined, { viewport: { width: 1600, height: 900 } });
  await carmen.goto("/");
  await save(carmen, "home");
  await wall.goto("/wall/lower-48");
  await save(wall, "wall");
  await wall.close();
  await ada.goto(`/review/${club.ids.loss}`);
  await save(ada, "review");
  await ada.goto(`/replay/${club.ids.win}`);
  await ada.getByRole("slider").click();
  await save(ada, "replay");
  await ada.close();

  const limited = stepsOf(await club.get<Replay>("Ada", `/attempts/${club.ids.loss}/replay`)).steps;
  const lucas = stepsOf(await club.get<Replay>("Bo", `/attempts/${club.ids.held}/replay`)).steps;

  await carmen.clock.setFixedTime(Date.now());
  await startDaily(carmen, "limited");
  const frames: string[] = [];
  for (let from = 0; from < limited.length; from += MOVES_A_FRAME) {
    await carmen.waitForTimeout(GHOSTS_MS);
    frames.push(join(scratch, `frame-${from}.png`));
    await carmen.screenshot({ path: frames.at(-1) });
    if (frames.length === Math.round((0.6 * limited.length) / MOVES_A_FRAME)) await save(carmen, "table");
    const steps = limited.slice(from, from + MOVES_A_FRAME);
    await advance(carmen, (RACE_MS * steps.length) / limited.length);
    await playSteps(carmen, steps, byClick);
    await carmen.mouse.move(0, 0);
    await confirmed(carmen);
  }
  await carmen.getByRole("region", { name: "The coach’s lesson" }).waitFor();
  await save(carmen, "finish");
  await carmen.close();
  const ending = ["-d", "4000", join(scratch, "finish.png")];
  const options = ["-min_size", "-lossy", "-q", "40", "-d", "280"];
  execFileSync("img2webp", [...options, ...frames, ...ending, "-o", join(images, "race.webp")]);

  const small = await club.visit(browser, "Ada", { ...phone, colorScheme: "dark" });
  await startDaily(small, "lucas");
  await confirmed(small);
  await club.advance(150_000);
  await playSteps(small, lucas.slice(0, 70), byTouch);
  await confirmed(small);
  await small.reload(); // to get the server's time
  await confirmed(small);
  await small.waitForTimeout(GHOSTS_MS);
  await save(small, "phone");
} finally {
  await browser.close();
  await club.stop();
  rmSync(scratch, { recursive: true });
}
