import { gestures } from "./bot";
import { expect, expectAccessible, signInAs, signUp, test } from "./fixtures";
import { menu, place, prefer } from "./table";

const game = { daily: "lucas" };
const homeAfter = (line: string[]) => 8 + line.filter((move) => move.endsWith("-f")).length;

test("a player whose day closes in mid-game is told that the rest is not ranked", async ({ page, bot }) => {
  const me = await bot();
  const { attempt } = await me.play({ daily: "lucas" });
  await page.clock.install();
  await signInAs(page, me);
  await page.goto(`/play/${attempt}`);
  await expect(place(page, "stock")).toBeVisible();
  // The shared server's day cannot be closed, so its answer is changed.
  await page.route(/\/daily\/lucas\/[\d-]+$/, async (route) => {
    const daily = await (await route.fetch()).json();
    await route.fulfill({ json: { ...daily, closed: true } });
  });
  await page.clock.fastForward("26:00:00");
  await page.getByRole("dialog", { name: "This day has closed" }).getByRole("button", { name: "Play on" }).click();
  await menu(page, "Resign");
  await expect(page.getByRole("dialog")).toContainText("This ends the game.");
});

test("a spectator sees no card until their own game ends, then watches a table and follows the leader", async ({
  page,
  bot,
}) => {
  const [scout, ada, bo, me] = [await bot("Scout"), await bot("Ada"), await bot("Bo"), await bot("Me")];
  const line = await scout.winningLine(game);
  const { attempt } = await ada.play(game);
  await bo.play(game);
  await me.play(game);
  await signInAs(page, me);

  await page.goto(`/watch/${attempt}`);
  await expect(page.getByRole("heading", { name: "These cards are still sealed" })).toBeVisible();
  await page.goto("/board/lucas");
  const [early, later] = [line.slice(0, -60), line.slice(0, -20)];
  await ada.move(...gestures(early));
  await expect(page.getByRole("progressbar", { name: ada.name })).toHaveJSProperty("value", homeAfter(early));
  await expect(page.getByRole("link", { name: /^(Watch|Replay|Follow)/ })).toHaveCount(0);

  await me.move("resign");
  await page.getByRole("link", { name: `Watch ${ada.name}` }).click();
  const table = page.getByRole("img", { name: /^A table/ });
  await expect(table).toHaveAccessibleName(new RegExp(` ${homeAfter(early)} cards home`));

  await page.getByRole("link", { name: "Follow the leader" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText(ada.name);
  await bo.move(...gestures(later));
  await expect(page.getByRole("heading", { level: 1 })).toContainText(bo.name);
  await expect(table).toHaveAccessibleName(new RegExp(` ${homeAfter(later)} cards home`));

  await page.goBack();
  await ada.move(...gestures(line.slice(early.length)));
  await expect(table).toHaveAccessibleName(/104 cards home/);
  await expect(page.getByRole("link", { name: "Watch the replay" })).toBeVisible();
  await bo.move("resign");
});

test("the wall shows an outsider a race as it is run, and the win as it lands", async ({ page, bot }) => {
  const line = await (await bot("Scout")).winningLine(game);
  const ada = await bot("Ada");
  await page.goto("/wall/lucas");
  await ada.play(game);
  const most = line.slice(0, -5);
  await ada.move(...gestures(most));
  await expect(page.getByRole("progressbar", { name: ada.name })).toHaveJSProperty("value", homeAfter(most));

  await ada.move(...line.slice(-5));
  await expect(page.getByText(`${ada.name} came in`)).toBeVisible();
  await expect(page.getByRole("region", { name: "Fastest" })).toContainText(ada.name);
  await expect(page.getByRole("progressbar", { name: ada.name })).toHaveCount(0);
});

test("the wall asks to stay awake again each time that it is shown", async ({ page }) => {
  let asked = 0;
  await page.exposeFunction("askedToWake", () => void asked++);
  await page.addInitScript("navigator.wakeLock.request = () => askedToWake()");
  await page.goto("/wall/lucas");
  await expect.poll(() => asked).toBe(1);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect.poll(() => asked).toBe(2);
});

test("a player far down a board still sees their rank and neighbours, on any page of it", async ({ page, bot }) => {
  const crowd = await Promise.all(Array.from({ length: 23 }, () => bot("Crowd")));
  const me = await bot("Me");
  for (const player of crowd) await player.play({ daily: "forty-and-eight" });
  await me.play({ daily: "forty-and-eight" });
  await me.ask({ type: "hint" }, "hint");
  await signInAs(page, me);

  await page.goto("/board/forty-and-eight");
  const rows = page.getByRole("table").locator("tbody tr");
  await expect(rows).toHaveCount(20 + 3);
  await expect(rows.last()).toContainText(`${me.name}assisted`);
  const rank = await rows.last().getByRole("cell").first().innerText();
  await page.getByRole("link", { name: "Next page" }).click();
  await expect(rows).toHaveCount(Number(rank) - 20);
  await expect(rows.last()).toContainText(`${rank}${me.name}`);
});

test("a player races a chosen ghost, then gets a result to share that spoils nothing", async ({ visitor, bot }) => {
  const page = await visitor({ timezoneId: "Asia/Tokyo", permissions: ["clipboard-read", "clipboard-write"] });
  const line = await (await bot("Scout")).winningLine(game);
  const [rival, me] = [await bot("Rival"), await bot("Me")];
  for (const winner of [rival, await bot("Third")]) {
    await winner.play(game);
    await winner.move(...gestures(line));
  }
  await prefer(page);
  await signInAs(page, me);
  await page.goto("/daily/lucas");
  await page.getByRole("button", { name: "Start" }).click();

  const strip = page.getByRole("region", { name: "Race" });
  await expect(strip).toContainText("leader");
  await strip.getByRole("button", { name: "Choose a ghost" }).click();
  await expect(page.getByRole("button", { name: rival.name })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: rival.name }).click();
  await expect(strip.locator('li[data-role="chosen"]')).toContainText(rival.name);

  const { attempt, day } = await me.play(game);
  await me.move("d", "undo", ...gestures(line));
  await page.reload();
  const result = page.getByRole("region", { name: "Result" });
  await expect(result).toContainText(`${line.length + 1} moves · par ${line.length}`);
  await expect(result.getByRole("img", { name: /^The times of/ }).locator(".mine")).toBeVisible();
  await expect(result).toContainText(/Next deal in [\d:]+, at 9:00\s[AP]M GMT\+9/);
  await expectAccessible(page);

  for (const viewport of [
    { width: 844, height: 390 },
    { width: 360, height: 740 },
  ]) {
    await page.setViewportSize(viewport);
    for (const part of [
      result.locator(".finish-chart svg"),
      result.getByRole("heading", { name: "The coach" }),
      result.getByRole("link", { name: "Review" }),
    ])
      await expect(part).toBeInViewport({ ratio: 1 });
  }

  await result.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("img", { name: /^Your result/ })).toHaveJSProperty("naturalWidth", 1200);
  await page.getByRole("button", { name: "Copy result" }).click();
  const shared = await page.evaluate(() => navigator.clipboard.readText());
  expect(shared).toMatch(
    /^Sesame · Lucas · .+\nWon in [\d:]+ · \d+ moves\n[▁-█]{11}█ \d+\w\w of \d+\n🏅 beat the Gold pacer\n\S+$/,
  );
  expect(shared).toContain(`/board/lucas/${day}`);
  expect(shared).not.toContain(attempt);

  await page.goto("/");
  const games = page.getByRole("region", { name: "Today’s games" });
  await expect(games.getByRole("listitem").last()).toBeInViewport({ ratio: 1 });
});

test("a start page that was left open over midnight starts the new day's deal", async ({ page }) => {
  await signUp(page);
  await page.clock.install();
  await page.route("**/api/v1/daily", async (route) => {
    const today = await (await route.fetch()).json();
    const dailies = today.dailies.map((daily) => ({ ...daily, day: "2001-01-01" }));
    const next_at = new Date(Date.parse(today.now) + 25_000).toISOString();
    await route.fulfill({ json: { ...today, day: "2001-01-01", next_at, dailies } });
  });
  await page.goto("/daily/lucas");
  const day = page.locator(".start-card .eyebrow");
  await expect(day).toContainText("Monday");
  const yesterday = await day.textContent();

  await page.unrouteAll();
  await page.clock.fastForward("00:31");
  await expect(day).not.toHaveText(yesterday);
  await page.getByRole("button", { name: "Start" }).click();
  await expect(page).toHaveURL(/\/play\//);
});
