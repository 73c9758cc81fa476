// The aids to reading the table, the race beside it, and the guide.

import type { Page } from "@playwright/test";
import type { Rules, View } from "../src/api/messages";
import { cardName } from "../src/rules/cards";
import { dropTargets } from "../src/rules/gestures";
import { home } from "../src/rules/position";
import { cardMark, twinOf } from "../src/rules/reading";
import { gestures } from "./bot";
import { expect, expectAccessible, signInAs, test } from "./fixtures";
import {
  centres,
  counter,
  fingers,
  lane,
  menu,
  type Point,
  place,
  playSteps,
  prefer,
  reach,
  tool,
  winningSteps,
} from "./table";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** A pile whose top card can move, and has its twin in the waste. */
function twinInWaste(rules: Rules, view: View) {
  for (const from of view.piles.keys()) {
    const [twin, targets] = [twinOf(view, { from, count: 1 }), dropTargets(rules, view, { from, count: 1 })];
    if (typeof twin === "object" && twin.from === "waste" && targets.length > 0) return { from, targets, view };
  }
  return undefined;
}

const boxOf = async (page: Page, selector: string) => (await page.locator(selector).boundingBox()) as DOMRect;

test("on a phone a held card shows its twin and its places, beside the open waste, and is not played", async ({
  visitor,
  bot,
}) => {
  const page = await visitor(PHONE);
  await prefer(page);
  const { found, moves } = await reach(page, await bot(), "limited", twinInWaste);
  const { view } = found;

  await page.getByRole("button", { name: /Look through the waste/ }).tap();
  const waste = page.getByRole("list", { name: "Cards in the waste" });
  await expect(waste.getByRole("listitem")).toHaveText(view.waste.map(cardName));
  const tray = await boxOf(page, ".waste-tray");
  await expect
    .poll(async () => (await boxOf(page, '[data-place="foundation"]')).y)
    .toBeGreaterThan(tray.y + tray.height);

  const touch = await fingers(page);
  await touch("touchStart", ...(await centres(page, found.from)));
  await expect(page.locator(".ring.could")).toHaveCount(found.targets.length);
  await expect(page.locator(".cards .twin")).toHaveCount(2);
  await expect(waste.locator(".twin")).toHaveText(cardName(view.piles[found.from].at(-1) as string));
  await touch("touchEnd");
  await expect(page.locator(".twin, .ring")).toHaveCount(0);

  await place(page, "foundation").tap();
  const needed = [...view.piles.flat(), ...view.waste].filter((card) => cardMark(view, card, undefined, true));
  await expect(page.locator(".cards .next")).toHaveCount(needed.length);
  await expect(counter(page, "moves")).toHaveText(String(moves));
  await expectAccessible(page);

  await place(page, found.from).tap();
  await expect(page.locator(".cards .moved")).toHaveCount(1);

  await page.setViewportSize({ width: 640, height: 360 });
  await expect.poll(async () => (await boxOf(page, ".waste-tray")).width).toBeLessThan(640);
  await expect(tool(page, "Undo")).toBeInViewport({ ratio: 1 });
});

test("the mouse and the keyboard find a twin too, and suits have a colour each", async ({ page, bot }) => {
  await prefer(page);
  const { found } = await reach(page, await bot(), "limited", twinInWaste);
  await place(page, found.from).hover();
  await expect(page.locator(".cards .twin")).toHaveCount(2);
  await page.mouse.move(1, 1);
  await expect(page.locator(".twin")).toHaveCount(0);

  await place(page, found.from).focus();
  await page.keyboard.press("t");
  await expect(page.getByRole("log", { name: "Moves" })).toContainText(/The other .+ is in the waste/);
  await expect(page.locator(".cards .twin")).toHaveCount(2);

  await page.keyboard.press("l");
  await expect(page.getByRole("log", { name: "Moves" })).toContainText("The waste is open");
  await page.getByRole("button", { name: "Close the waste" }).press("Enter");
  await expect(place(page, "waste")).toBeFocused();

  const inks = await page
    .locator(".face:not(.back)")
    .evaluateAll((all) => all.map((one) => getComputedStyle(one).color));
  expect(new Set(inks).size).toBe(4);
});

test("a split is told against the best of an earlier game, and a calm table hides the race", async ({ page, bot }) => {
  const me = await bot();
  const scout = await bot("Scout");
  /** Starts a deal that is new to the player, and plays it up to the move that brings the 26th card home. */
  async function nearlyAQuarter(seen?: string) {
    const { whole, deal = "" } = await winningSteps(scout, { practice: "lucas", winnable: true });
    if (deal === seen) return nearlyAQuarter(seen);
    const { attempt } = await me.play({ deal });
    const last = whole.findIndex(({ before }) => home(before) === 26) - 1;
    await me.move(...gestures(whole.slice(0, last).map(({ word }) => word)));
    return { attempt, deal, last: whole[last] };
  }
  const earlier = await nearlyAQuarter();
  await me.move(earlier.last.word, "resign");
  const { attempt, last } = await nearlyAQuarter(earlier.deal);

  await page.addInitScript(() => {
    localStorage["sesame-settings"] ??= '{"guided":true}';
  });
  await signInAs(page, me);
  await page.goto(`/play/${attempt}`);
  const race = page.getByRole("region", { name: "Race" });
  await expect(race).toContainText(/\d+ cards ahead of (Gold|Silver|Bronze)/);
  await expect(race).toContainText(/26 home–best \d:\d\d/);
  await playSteps(page, [last]);
  await expect(race).toContainText(/26 home in \d:\d\d, .+ your best/);
  await expect(lane(page, "You")).toHaveText("You26");
  await expectAccessible(page);

  await race.getByRole("button", { name: "Hide the race" }).press("Enter");
  await expect(page.getByRole("complementary")).toHaveCount(0);
  await expect(page.locator("[data-place]:focus")).toHaveCount(1);
  await page.reload();
  await menu(page, "Settings");
  await page.getByRole("switch", { name: "Calm table" }).uncheck();
  await page.keyboard.press("Escape");
  await expect(race).toContainText(/26 home\d:\d\d[−+±]\d:\d\d/);
});

test("a newcomer is taught by doing what the guide points at @slow", async ({ visitor }) => {
  const page = await visitor(PHONE);
  await page.goto("/learn");
  const guide = page.getByRole("region", { name: "Guide" });
  await expect(guide).toContainText("Bring all 104 cards home", { timeout: 60_000 });
  await expect(page.locator(".top-bar")).toContainText("Easy");
  await expectAccessible(page);
  const touch = await fingers(page);

  for (let turns = 0; turns < 300; turns++) {
    await page.locator('.game[data-unconfirmed="0"]').waitFor();
    // Two quick taps on one place would be a double tap. Hints need no pause, and a deal may take a hundred to empty a pile.
    if ((await guide.locator("b").innerText()) !== "Now try to empty a pile") await page.waitForTimeout(500);
    const lesson = await guide.locator("b").innerText();
    if (lesson === "You know the game") break;
    if (lesson === "Any move can be taken back") {
      await tool(page, "Undo").tap();
    } else if (lesson === "Every card comes twice") {
      const cards = page.locator('[data-place][aria-label^="Pile"][aria-label*=" of "]');
      const [point] = await centres(page, Number(await cards.first().getAttribute("data-place")));
      await touch("touchStart", point as Point);
      await expect(page.locator(".twin").first()).toBeVisible();
      await touch("touchEnd");
    } else if (await page.locator(".ring.hinted").isVisible()) {
      const { x, y, width, height } = (await page.locator(".ring.hinted").boundingBox()) as DOMRect;
      await page.touchscreen.tap(x + width / 2, y + height / 2);
    } else {
      await tool(page, "Hint").tap();
      await page.getByRole("button", { name: "Play it" }).press("Enter"); // a tap would shield this spot from the next
    }
  }
  await guide.getByRole("button", { name: "Got it" }).tap();
  await page.reload();
  await expect(page.getByRole("region", { name: "Race" })).toBeVisible();
  await expect(guide).toHaveCount(0);
});
