// An open page is current, or says that it is not. These tests act as the operator, so they have a server of their own.

import type { Page, WebSocketRoute } from "@playwright/test";
import { Bot, gestures } from "./bot";
import { expect, expectAccessible, signInAs, test } from "./fixtures";
import { startServer } from "./server";

const game = { daily: "lucas" };
let server: Awaited<ReturnType<typeof startServer>>;
let scout: Bot;
let line: string[];

test.beforeAll(async () => {
  server = await startServer("--unguarded", "--games", "lucas");
  scout = await Bot.connect(server.url, "Scout");
  line = await scout.winningLine(game);
});

test.afterAll(() => server.stop());

/** Opens a path in another tab of the page's browser, and returns its main part. */
async function openTab(page: Page, path: string) {
  const tab = await page.context().newPage();
  await tab.goto(server.url + path);
  return tab.getByRole("main");
}

async function start(name: string) {
  const bot = await Bot.connect(server.url, name);
  const { attempt } = await bot.play(game);
  return { bot, attempt };
}

test("an assisted win is not denied, and no link leads to a replay or a review that cannot be shown", async ({
  page,
  visitor,
}) => {
  const { bot: helped } = await start("Helped");
  await helped.ask({ type: "hint" }, "hint");
  await helped.move(...gestures(line));
  await page.goto(`${server.url}/standings`);
  await expect(page.getByText("No daily has an unassisted win in this month.")).toBeVisible();
  await page.goto(server.url);
  await expect(page.getByRole("link", { name: /^(Beat \d|No unassisted win yet)/ })).toBeVisible(); // a pacer's time, once there is one
  await page.goto(`${server.url}/players/Helped`);
  await expect(page.getByRole("listitem")).toContainText("assisted");
  await expect(page.getByRole("link", { name: "Replay Lucas" })).toHaveCount(0);

  const { bot: slow } = await start("Slow");
  const unsealed = await visitor({ baseURL: server.url });
  await signInAs(unsealed, scout);
  await unsealed.goto("/players/Slow", { waitUntil: "networkidle" });
  await expect(unsealed.getByRole("listitem")).toContainText("8 home");
  await expect(unsealed.getByRole("link", { name: "Replay Lucas" })).toHaveCount(0);
  await slow.move("resign");
  await expect(unsealed.getByRole("link", { name: "Replay Lucas" })).toBeVisible();

  // A practice game is as public as a closed daily.
  const { attempt } = await slow.play({ practice: "lucas" });
  await page.goto(`${server.url}/review/${attempt}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("This game is not over yet");
  await slow.move("resign");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("This review is private");
  await expect(page.getByRole("link", { name: "Watch the replay" })).toBeVisible();
});

test("open pages follow a win, a rename, a strike, a clearing and a ban @slow", async ({ visitor }) => {
  await Promise.all(Array.from({ length: 21 }, (_, i) => start(`Crowd ${i}`)));
  const [{ bot: rude, attempt }, { bot: quitter }] = [await start("Rude"), await start("Quitter")];
  await start("Last");
  const own = await visitor({ baseURL: server.url });
  await signInAs(own, rude);
  const [home, secondPage] = [await openTab(own, "/"), await openTab(own, "/board/lucas?page=2")];
  const outsider = await visitor();
  const [wall, standings] = [await openTab(outsider, "/wall/lucas"), await openTab(outsider, "/standings")];
  const banner = wall.locator(".latest-win");
  const fewestMoves = wall.locator("section", { hasText: "Fewest moves" });
  const rows = secondPage.getByRole("table");

  // The quitter is ahead, and leaves the list of those playing at the same moment as the winner.
  await quitter.move(...gestures(line.slice(0, -1)));
  await rude.move(...gestures(line.slice(0, -1)));
  await expect(wall.getByRole("progressbar", { name: "Rude" })).toHaveJSProperty("value", 103);
  await Promise.all([quitter.move("resign"), rude.move(...line.slice(-1))]);
  await expect(banner).toContainText("Rude came in 1st");
  await expect(standings).toContainText("Rude");

  server.admin("rename", "Rude", "Polite");
  const places = [banner, fewestMoves, standings, rows, home.getByRole("table")];
  for (const place of places) await expect(place).toContainText("Polite");
  await expect(home.page().getByRole("banner")).toContainText("Polite");
  await expect(rows).toContainText("Last");
  server.admin("rename", "Last", "Least");
  await expect(rows).toContainText("Least");
  const profile = await openTab(outsider, "/players/Polite");
  await expect(profile).toContainText("100%");

  server.admin("strike", attempt);
  for (const place of places) await expect(place).not.toContainText("Polite");
  await expect(profile).toContainText("No daily result is on a board.");
  await expect(secondPage).toContainText(/Your game: Won in [\d:.]+, struck from the board/);
  for (const name of ["Today’s games", "Your latest games"])
    await expect(home.getByRole("region", { name })).toContainText("struck from the board");

  server.admin("clear", attempt);
  for (const place of places) await expect(place).toContainText("Polite");
  await expect(home).not.toContainText("struck");

  const rival = await visitor({ baseURL: server.url });
  await signInAs(rival, quitter);
  const replay = await openTab(rival, `/replay/${attempt}`);
  await expect(replay).toContainText("Polite");
  server.admin("ban", "Polite");
  for (const place of places) await expect(place).not.toContainText("Polite");
  for (const page of [profile, replay]) await expect(page).not.toContainText("Polite");
});

test("without the server no page says live, and each catches up when it is back", async ({ visitor }) => {
  const { bot: me, attempt } = await start("Me");
  await me.move(...gestures(line));
  const { attempt: running } = await start("Runner");
  const { room } = await me.post<{ room: string }>("/rooms", { game: "lucas" });
  const page = await visitor({ baseURL: server.url });
  await signInAs(page, me);
  const sockets: WebSocketRoute[] = [];
  let down = false;
  await page.context().routeWebSocket("**/api/v1/ws", (socket) => {
    if (down) return socket.close();
    socket.connectToServer();
    sockets.push(socket);
  });
  const [home, board] = [await openTab(page, "/"), await openTab(page, "/board/lucas?page=2")];
  const [table, lobby] = [await openTab(page, `/watch/${running}`), await openTab(page, `/room/${room}`)];
  await expect(home).toContainText("Lucas live");
  await expect(board.locator("tr[aria-current]")).toContainText("Me");
  await expect(table).toContainText("Runner is playing");
  await expect(table.getByRole("region", { name: "Live board" })).toBeVisible();
  await expect(lobby).toContainText("Start the race");
  const tabs = [home, board, table, lobby].map((main) => main.page());
  const notice = (tab: Page) => tab.getByText("This page is not up to date");

  down = true;
  await Promise.all(sockets.map((socket) => socket.close()));
  for (const tab of tabs) {
    await expect(notice(tab)).toBeVisible();
    await expect(tab.locator(".live")).toHaveCount(0);
    await expect(tab.getByRole("main")).not.toContainText(/\blive\b|Live board|Playing now|is playing/);
  }
  await expectAccessible(board.page());

  server.admin("strike", attempt);
  down = false;
  for (const tab of tabs) await tab.evaluate(() => dispatchEvent(new Event("online")));
  for (const tab of tabs) await expect(notice(tab)).toHaveCount(0);
  for (const main of [home, board]) await expect(main).toContainText("struck from the board");
  await expect(board.locator("tr[aria-current]")).toHaveCount(0);
});

test("a page catches up when it is shown again, and says when the server is slow to tell it", async ({ page, bot }) => {
  const me = await bot();
  await signInAs(page, me);
  await page.routeWebSocket("**/api/v1/ws", (near) => {
    near.connectToServer().onMessage((text) => near.send(String(text).replace(/"lag_ms":\d+/, '"lag_ms":100000')));
  });
  await page.goto("/");
  await expect(page.getByText("Some figures may be 2 minutes old.")).toBeVisible();

  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  await me.play({ practice: "lucas" }); // which the server tells nobody of
  await setHidden(false);
  await expect(page.getByRole("region", { name: "Your latest games" })).toContainText("Lucas");
});
