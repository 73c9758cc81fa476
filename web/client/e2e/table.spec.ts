// How the table behaves, short of a win.

import { finishMoves, safeMoves } from "../src/rules/automatic";
import { dropTargets, planClick } from "../src/rules/gestures";
import { play, seenPosition, sources } from "../src/rules/position";
import type { Bot } from "./bot";
import { expect, expectAccessible, signInAs, signUp, test } from "./fixtures";
import { centres, counter, expectWin, menu, type Point, piles, place, prefer, reach, tool, twoClicks } from "./table";

test("a double click is one move, which can be undone and redone", async ({ page, bot }) => {
  await prefer(page);
  const { found, moves } = await reach(page, await bot(), "lower-48", twoClicks);
  const before = await piles(page);
  await place(page, found).dblclick({ position: { x: 20, y: 10 } });
  await expect(counter(page, "moves")).toHaveText(String(moves + 1));
  const after = await piles(page);

  await tool(page, "Undo").click();
  expect(await piles(page)).toEqual(before);
  await tool(page, "Redo").click();
  expect(await piles(page)).toEqual(after);
  await expect(counter(page, "moves")).toHaveText(String(moves + 2));
});

test("a run is dragged in one gesture to a lit target, and counts as its single moves", async ({ page, bot }) => {
  await prefer(page);
  const { found, moves } = await reach(page, await bot(), "lucas", (rules, view) => {
    const from = [...view.piles.keys()].find((from) => dropTargets(rules, view, { from, count: 2 }).length > 0);
    return from === undefined ? undefined : { from, targets: dropTargets(rules, view, { from, count: 2 }) };
  });
  const before = await piles(page);
  const top = await place(page, found.from).boundingBox();
  const [from, to] = (await centres(page, found.from, found.targets[0] as number)) as [Point, Point];
  await page.mouse.move(from.x, (top?.y ?? 0) - 8);
  await expect(page.locator(".places")).not.toHaveCSS("cursor", "grabbing");
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await expect(page.locator(".ring.target, .ring.chosen")).toHaveCount(found.targets.length);
  await expect(page.locator(".ring.chosen")).toHaveCount(1);
  await expect(page.locator(".places")).toHaveCSS("cursor", "grabbing");
  await page.mouse.up();
  await expect(counter(page, "moves")).toHaveText(String(moves + 3));
  await tool(page, "Undo").click();
  expect(await piles(page)).toEqual(before);
});

test("a run that is too long says how many empty piles it would take", async ({ page, bot }) => {
  await prefer(page);
  const { found } = await reach(page, await bot(), "lower-48", (rules, view) =>
    [...view.piles.keys()].find((from) => {
      const plan = planClick(rules, view, { from, count: 2 });
      return "needs" in plan && plan.has === 0;
    }),
  );
  await place(page, found).focus();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Moving these 2 cards takes 1 empty pile, and you have none.")).toBeVisible();
});

test("settings are remembered, and with Autoplay off a click moves no card", async ({ page, bot }) => {
  const { found, moves } = await reach(page, await bot(), "lower-48", twoClicks);
  await page.getByRole("button", { name: "Skip" }).press("Enter");
  await expect(place(page, 0)).toBeFocused();
  await menu(page, "Settings");
  await expectAccessible(page);
  for (const name of ["Autoplay", "Left-handed", "Four-colour", "Sound"])
    await page.getByRole("switch", { name }).click();
  await page.reload();

  await place(page, found).click();
  await expect(page.getByText("Autoplay is off")).toBeVisible();
  await expect(counter(page, "moves")).toHaveText(String(moves));
  await place(page, "stock").click();
  await expect(counter(page, "moves")).toHaveText(String(moves + 1));

  await expect(page.getByRole("region", { name: "Guide" })).toHaveCount(0);
  const [stock, foundations] = (await centres(page, "stock", "foundation")) as [Point, Point];
  expect(stock.x).toBeLessThan(foundations.x);
  const inks = await page
    .locator(".face:not(.back)")
    .evaluateAll((all) => all.map((one) => getComputedStyle(one).color));
  expect(new Set(inks).size).toBe(4);
});

test("safe moves follow the click that allows them, and one undo takes back both", async ({ page, bot }) => {
  await prefer(page, { safeMoves: true });
  const { found, moves } = await reach(page, await bot(), "limited", (rules, view) => {
    for (const from of view.waste.length > 0 ? view.piles.keys() : []) {
      const plan = planClick(rules, view, { from, count: 1 });
      const next = "moves" in plan && play(rules, seenPosition(view), plan.moves.join(" "));
      const safe = next ? safeMoves(rules, next).length : 0;
      if (safe > 0) return { from, safe };
    }
    return undefined;
  });
  const before = await piles(page);
  await place(page, found.from).click();
  await expect(counter(page, "moves")).toHaveText(String(moves + 1 + found.safe));
  await tool(page, "Undo").click();
  expect(await piles(page)).toEqual(before);
});

test("stuck is announced, and the solver leads back to a position that wins", async ({ page, bot }) => {
  const me = await bot();
  const attempt = await getStuck(me);
  await signInAs(page, me);
  await prefer(page);
  // The deal is random, so its proof may give any cause, or none.
  let cause = "";
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      cause ||= JSON.parse(String(payload)).cause ?? "";
    }),
  );
  await page.goto(`/play/${attempt}`);
  await expect(page.getByText("You are stuck.")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: /Look through the waste/ }).click();
  expect(await page.getByRole("list", { name: "Cards in the waste" }).getByRole("listitem").count()).toBeGreaterThan(
    30,
  );
  await page.keyboard.press("Escape");

  // On a phone the answer is taller than the top bar, and must still hide no foundation.
  await page.setViewportSize({ width: 360, height: 740 });
  await page.getByRole("button", { name: "Find a way back" }).click();
  await expect(page.getByText("No. This position is lost.")).toBeVisible({ timeout: 60_000 });
  await expect(page.locator(".toast")).toContainText(`This position is lost. ${cause} The last position known to win`);
  await expect(async () => {
    const toast = (await page.locator(".toast").boundingBox()) as DOMRect;
    const home = (await page.locator('[data-place="foundation"]').boundingBox()) as DOMRect;
    expect(Math.max(home.y - toast.y - toast.height, toast.y - home.y - home.height)).toBeGreaterThanOrEqual(0);
  }).toPass({ timeout: 15_000 });
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.getByRole("button", { name: "Go back there" }).click();
  await tool(page, "Can I still win?").click();
  await expect(page.getByText("The solver wins from here.")).toBeVisible({ timeout: 60_000 });
});

/** Draws the whole stock, then makes any move that leads somewhere new. */
async function getStuck(me: Bot): Promise<string> {
  for (let tries = 0; tries < 20; tries++) {
    const { attempt, rules, stock } = await me.play({ practice: "forty-thieves", winnable: true });
    await me.move(...Array<string>(stock).fill("d"));
    for (let moves = 0; moves < 30; moves++) {
      const state = await me.play({ attempt });
      if (state.status === "stuck") return attempt;
      const plans = sources(state).map((from) => planClick(rules, state, { from, count: 1 }));
      const legal = plans.flatMap((plan) => ("moves" in plan ? plan.moves : []));
      await me.move(legal[moves % legal.length] as string);
    }
  }
  throw new Error("No game got stuck.");
}

test("New deal, Back, restart and a shared link each lead to the right cards", async ({ page, context, visitor }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await prefer(page);
  await page.goto("/practice/limited");
  await expect(place(page, "stock")).toBeVisible();
  const [first, dealt] = [page.url(), await piles(page)];
  await place(page, "stock").click();
  await menu(page, "Copy a link to this deal");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.keyboard.press("Escape");

  await page.getByRole("switch", { name: "Winnable" }).click();
  await page.getByRole("link", { name: "New deal" }).click();
  await expect(counter(page, "moves")).toHaveText("0");
  expect(await piles(page)).not.toEqual(dealt);

  await page.goBack();
  await expect(page).toHaveURL(first);
  await expect(counter(page, "moves")).toHaveText("1");
  await menu(page, "Restart");
  await page.getByRole("button", { name: "Restart" }).click();
  await expect.poll(() => piles(page)).toEqual(dealt);

  const friend = await visitor();
  await friend.goto(link);
  await expect.poll(() => piles(friend)).toEqual(dealt);
  await friend.goto(first);
  await expect(friend.getByRole("alert")).toContainText("This one is not yours");
});

test("a daily warns before a hint, and the mark outlives a reload", async ({ page }) => {
  await signUp(page);
  await prefer(page);
  await page.goto("/daily/lower-48");
  await page.getByRole("button", { name: "Start" }).click();
  await tool(page, "Hint").click();
  await page.getByRole("button", { name: "Keep playing" }).click();
  await page.reload();
  await expect(place(page, "stock")).toBeVisible();
  await expect(page.locator(".top-bar")).not.toContainText("Assisted");

  await tool(page, "Hint").click();
  await page.getByRole("button", { name: "Ask anyway" }).click();
  await expect(page.locator(".ring.hinted")).toBeVisible();
  await page.goto("/daily/lower-48");
  await expect(page.locator(".top-bar")).toContainText("Assisted");

  await menu(page, "Resign");
  await page.getByRole("button", { name: "Resign" }).click();
  await expect(page.getByRole("dialog", { name: "You resigned" })).toBeVisible();
});

test("the keys still play after the board's order has been changed", async ({ page }) => {
  await signUp(page);
  await prefer(page);
  await page.goto("/daily/lower-48");
  await page.getByRole("button", { name: "Start" }).click();
  await page.getByRole("complementary").getByRole("radio", { name: "By moves" }).check();
  await page.keyboard.press("d");
  await expect(counter(page, "moves")).toHaveText("1");
  await page.keyboard.press("ArrowUp");
  await expect(page.getByRole("radio", { name: "By time" })).toBeChecked();
});

test("with Auto complete off the game waits to be played out, and the win is celebrated", async ({ page, bot }) => {
  await prefer(page, { autoComplete: false });
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await reach(page, await bot(), "lucas", (_, view) => finishMoves(view)[0]);
  await page.getByRole("button", { name: "Play it out" }).click();
  await expect(page.locator(".fountain")).toBeAttached();
  await expectWin(page);
});
