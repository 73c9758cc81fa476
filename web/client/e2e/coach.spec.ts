import type { Analysis } from "../src/api/resources";
import { gestures } from "./bot";
import { expect, expectAccessible, signInAs, test } from "./fixtures";

test("a review shows the costliest turn on the cards, tries it again, and reaches the profile @slow", async ({
  page,
  bot,
}) => {
  const north = await bot("North");
  const { attempt, stock } = await north.play({ daily: "limited" });
  await north.move(...Array(40).fill("d"), "resign");
  await signInAs(page, north);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`/play/${attempt}`);
  await page.getByRole("link", { name: "Review" }).click();

  const worst = page.getByRole("article", { name: "Costly turn 1" });
  await expect(worst.getByRole("heading", { level: 3 })).toHaveText("Drawing too soon");
  const { mistakes } = await north.post<Analysis>(`/attempts/${attempt}/analysis`);
  const left = stock - (mistakes[0]?.at as number);
  await worst.getByRole("radio", { name: "You played" }).check();
  await expect(worst.getByRole("region", { name: "You played" })).toContainText("Draw a card.");
  await worst.getByRole("radio", { name: "Better" }).check();
  const better = worst.getByRole("region", { name: "Better" });
  await expect(better.getByRole("img")).toHaveAccessibleName(new RegExp(` ${left} in the stock`));
  await better.getByRole("button", { name: "Next move" }).click();
  await expect(better).toContainText(/move 2 of|The table after that/);

  // The button goes away, and the focus goes to the choice above the cards.
  const second = page.getByRole("article", { name: "Costly turn 2" });
  await second.getByRole("button", { name: "Show the cards" }).press("Enter");
  await expect(second.getByRole("region", { name: "Better" })).toBeVisible();
  await expect(second.getByRole("radio", { name: "Better" })).toBeFocused();

  const bars = await page.getByRole("region", { name: "Skill and luck" }).getByRole("definition").allTextContents();
  const [start = 0, choices = 0, draws = 0, end] = bars.map((text) =>
    Number.parseInt(text.replace("−", "-").replace("<1", "0").replace(">99", "100"), 10),
  );
  expect(choices).toBeLessThan(0);
  expect(start + choices + draws).toBe(end);
  await page.getByRole("slider", { name: "Turn" }).press("Home");
  await expect(page.getByRole("link", { name: "Play from turn 1" })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(page);

  await worst.getByRole("link", { name: "Try again from here" }).click();
  await expect(page).toHaveURL(/\/play\//);
  const fork = await north.play({ attempt: page.url().split("/").at(-1) as string });
  expect(fork).toMatchObject({ kind: "practice", stock: left });

  await page.goto(`/players/${north.name}`);
  await expect(page.getByRole("region", { name: "Your play, by the coach" })).toContainText("From 1 reviewed game");
});

test("a won game has a review too, which survives a failed request", async ({ page, bot }) => {
  const [north, west] = [await bot("North"), await bot("West")];
  const line = await west.winningLine({ daily: "lucas" });
  const { attempt } = await north.play({ daily: "lucas" });
  await north.move(...gestures(line));
  await signInAs(page, north);
  await page.route("**/analysis", (route) => route.abort(), { times: 1 });
  await page.goto(`/replay/${attempt}`);
  await page.getByRole("link", { name: "Review" }).click();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("region", { name: "Skill and luck" })).toContainText("You won100%");
  await expect(page.getByRole("link", { name: "Replay" })).toBeVisible();
  await expect(page.getByRole("region", { name: "In hindsight" })).toHaveCount(0);
});
