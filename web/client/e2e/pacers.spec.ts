import type { Page } from "@playwright/test";
import type { Review } from "../src/api/resources";
import { Bot, gestures } from "./bot";
import { expect, expectAccessible, signInAs, test } from "./fixtures";
import { startServer } from "./server";
import { counter, expectWin, lane, prefer } from "./table";

const game = { daily: "lucas" };

const pacersOn = (page: Page) => page.getByRole("region", { name: "Race" }).getByRole("img", { name: "Computer" });

/** A win for the coach to find fault with: it opens with as many idle draws as the solver can recover from. */
async function carelessWin(scout: Bot): Promise<string[]> {
  const { attempt } = await scout.play(game);
  const draws = Array(50).fill("d");
  await scout.move(...draws, "resign");
  const { last, line } = await scout.post<Review>(`/attempts/${attempt}/review`);
  return [...draws.slice(0, last), ...line.split(" ")];
}

test("the only player on a new server races pacers, earns a medal, reads the report and retries a turn @slow", async ({
  visitor,
}) => {
  test.setTimeout(300_000);
  const server = await startServer("--unguarded", "--games", "lucas");
  try {
    const page = await visitor({ baseURL: server.url });
    await page.goto("/wall/lucas");
    await expect(page.getByRole("list", { name: "Computer pacers, replayed" }).getByRole("listitem")).toHaveCount(3);

    // The scout only learns the cards. Once banned, it is on no board.
    const line = await carelessWin(await Bot.connect(server.url, "Scout"));
    server.admin("ban", "Scout");
    const me = await Bot.connect(server.url, "North");
    await prefer(page);
    await signInAs(page, me);
    await page.goto("/daily/lucas");
    const pacers = page.getByRole("list", { name: "Computer pacers" });
    await expect(pacers.getByRole("listitem")).toHaveText([/Gold pacer\s*\d+:\d\d/, /Silver pacer/, /Bronze pacer/]);
    await page.getByRole("button", { name: "Start" }).click();
    await expect(pacersOn(page)).toHaveCount(3);
    await expect(page.getByRole("link", { name: /pacer/ })).toHaveCount(0);
    await page.keyboard.press("d");
    await expect(counter(page, "moves")).toHaveText("1");
    await expect(page.locator(".game")).toHaveAttribute("data-unconfirmed", "0");

    await me.play(game);
    await me.move(...gestures(line.slice(1)));
    await page.reload();
    await expectWin(page);
    await expect(lane(page, "Bronze")).toContainText(/\d+ behind/);
    const result = page.getByRole("region", { name: "Result" });
    await expect(result).toContainText("1st of 1Yours is the time to beat");
    await expect(result).toContainText(/Gold medal for beating the Gold pacer by \d+:\d\d\./);
    await expectAccessible(page);

    await result.getByRole("link", { name: "Replay the Gold pacer’s game" }).click();
    await expect(page.getByText("This computer player chose each move without seeing the stock")).toBeVisible();
    await page.goBack();

    await result.getByRole("link", { name: "Review" }).click();
    await expect(page.getByRole("region", { name: "Chance of winning" })).toBeVisible();
    // The deal is random, and some forgive even that opening. Their report has no costly turn.
    await expect(page.getByRole("heading", { name: "The turns that cost the most" })).toBeVisible();
    const worst = page.getByRole("article", { name: "Costly turn 1" });
    const retry = (await worst.isVisible())
      ? worst.getByRole("link", { name: "Try again from here" })
      : page.getByRole("link", { name: "Play from turn 1" });
    await retry.click();
    await expect(page.getByText("Practice ·")).toBeVisible();
    await expect(pacersOn(page)).toHaveCount(3);

    await page.goto("/players/North");
    await expect(page.getByRole("button", { name: /won 1 of 1, gold medal/ })).toBeVisible();
  } finally {
    await server.stop();
  }
});
