// The club's settings, on a server of their own, since they change what every page shows.

import { join } from "node:path";
import type { Page } from "@playwright/test";
import { PASSWORD } from "./bot";
import { expect, expectAccessible, signUp, test } from "./fixtures";
import { startServer } from "./server";

let server: Awaited<ReturnType<typeof startServer>>;

test.beforeAll(async () => {
  test.setTimeout(240_000);
  server = await startServer("--unguarded", "--games", "lucas", "--pool", "1");
});
test.afterAll(() => server?.stop());

const panel = (page: Page, name: string) => page.getByRole("region", { name });

async function save(page: Page, name: string) {
  await panel(page, name).getByRole("button", { name: "Save" }).click();
  await expect(panel(page, name).getByRole("status")).toHaveText("Saved");
}

/** Opens the club's settings on a phone, as a new organiser, and returns their name. */
async function organise(page: Page): Promise<string> {
  const name = await signUp(page, "North");
  server.admin("grant", name);
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/admin/club");
  return name;
}

test("an organiser dresses the club and voids a day, while a visitor looks on @slow", async ({ visitor }) => {
  const organiser = await visitor({ baseURL: server.url });
  const guest = await visitor({ baseURL: server.url, colorScheme: "dark" });
  await organise(organiser);
  await guest.goto("/");

  await test.step("the name, a glaring colour, the notice and the logo reach an open page", async () => {
    await organiser.getByRole("textbox", { name: "The club’s name" }).fill("Friday Club");
    await organiser.getByLabel("Another", { exact: true }).fill("#ffff00");
    await organiser.getByLabel("Notice", { exact: true }).fill("<b>Cake</b> at four");
    await save(organiser, "Name, colour and notice");
    await organiser.locator("input[type=file]").setInputFiles(join(import.meta.dirname, "../public/icon.svg"));
    await expect(organiser.getByRole("alert")).toContainText("Choose a PNG");
    await organiser.locator("input[type=file]").setInputFiles(join(import.meta.dirname, "../public/icon-512.png"));

    await expect(guest).toHaveTitle("Today’s games · Friday Club");
    await expect(guest.getByLabel("Notice from the club")).toHaveText("<b>Cake</b> at four");
    await expect(guest.locator("header .club-logo")).toHaveJSProperty("naturalWidth", 256);
    await expectAccessible(organiser);
    await expectAccessible(guest, "color-contrast");
  });

  await test.step("the page says what a flag has set, and a voided day shows until it is undone", async () => {
    await guest.getByRole("link", { name: "Standings" }).click();
    await organiser.getByRole("link", { name: "Dailies" }).click();
    await expect(panel(organiser, "Games with a daily")).toContainText("SESAME_GAMES");
    await expect(panel(organiser, "Time zone")).toContainText("--timezone");
    const day = organiser.getByLabel("Day", { exact: true });
    await day.fill((await day.getAttribute("max")) as string);
    await organiser.getByLabel("Reason").fill("Power cut");
    await organiser.getByRole("button", { name: "Void the day" }).click();
    await expect(guest.getByText("is voided: Power cut")).toBeVisible();
    await expectAccessible(organiser);
    await organiser.getByRole("button", { name: "Undo voiding" }).click();
    await expect(guest.getByText("is voided")).toBeHidden();
  });
});

test("a club turns private", async ({ visitor }) => {
  const organiser = await visitor({ baseURL: server.url });
  const guest = await visitor({ baseURL: server.url });
  const name = await organise(organiser);
  await organiser.getByLabel("Notice", { exact: true }).fill("For members");
  await save(organiser, "Name, colour and notice");

  await test.step("a guest is shut out in mid-game, and logging in leads back to that game", async () => {
    await guest.goto("/practice/lucas");
    await guest.waitForURL(/\/play\//);
    const game = guest.url();
    await organiser.getByRole("switch", { name: "Private club" }).check();
    await save(organiser, "Who gets in");
    await expect(guest.getByText("This club is private.")).toBeVisible();
    await expect(guest.getByLabel("Notice from the club")).toBeHidden();

    await guest.getByLabel("Name").fill(name);
    await guest.getByLabel("Password").fill(PASSWORD);
    await guest.getByRole("button", { name: "Log in" }).click();
    await expect(guest.getByRole("button", { name: "Undo" })).toBeVisible();
    expect(guest.url()).toBe(game);
  });

  await test.step("the wall's link works with nobody logged in, until it is revoked", async () => {
    await organiser.getByRole("button", { name: "Make a wall link" }).click();
    const tv = await visitor();
    const link = (await organiser.getByRole("dialog").locator("code").innerText()).replace("127.0.0.1", "lan.test");
    const code = tv.waitForRequest("**/qr");
    await tv.goto(link);
    // Anyone can photograph the screen, so its code holds neither the wall's key nor an invite.
    expect((await code).postDataJSON().text).toMatch(/^http:\/\/lan\.test:\d+\/daily\/[\w-]+$/);
    await expect(tv.getByRole("img", { name: "The link to join" })).toBeVisible();
    await expect(tv.getByText("Members, scan to play")).toBeVisible();
    await expect(tv.getByRole("heading", { name: "Fastest" })).toBeVisible();
    await expect(tv.getByLabel("Notice from the club")).toBeVisible();
    await organiser.keyboard.press("Escape");
    await organiser.getByRole("button", { name: "Revoke the link" }).click();
    await expect(tv.getByRole("alert")).toContainText("no longer works");
    await expect(tv.getByRole("heading", { name: "Fastest" })).toBeHidden();
  });
});
