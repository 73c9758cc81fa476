import { gestures } from "./bot";
import { expect, expectAccessible, signInAs, test } from "./fixtures";

test("a first visit loads under 150 KB, all from this host, and one click deals the cards", async ({
  page,
  baseURL,
}) => {
  const sizes: Promise<number>[] = [];
  const origins = new Set<string>();
  page.on("request", (request) => {
    origins.add(new URL(request.url()).origin);
    sizes.push(request.sizes().then((size) => size.responseHeadersSize + size.responseBodySize));
  });
  await page.goto("/", { waitUntil: "networkidle" });
  await page.getByRole("link", { name: /^Play .* now$/ }).click();
  await expect(page).toHaveURL(/\/play\//);
  await expect(page.getByRole("button", { name: "Undo" })).toBeVisible();
  await expect(page.locator(".card").first()).toBeVisible();

  const bytes = (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
  console.log(`The first load, up to a dealt game, is ${bytes} bytes.`);
  expect(bytes).toBeGreaterThan(20_000);
  expect(bytes).toBeLessThan(150_000);
  expect([...origins]).toEqual([baseURL]);
});

test("a page whose code does not arrive says so, and a reload brings it", async ({ page }) => {
  const heading = page.getByRole("heading", { level: 1 });
  await page.goto("/");
  await page.route("**/assets/ArchivePage-*", (route) => route.abort(), { times: 1 });
  await page.getByRole("link", { name: "Archive" }).click();
  await expect(heading).toHaveText("This page could not be loaded");
  await page.getByRole("button", { name: "Reload the page" }).click();
  await expect(heading).toHaveText("Archive");
});

test("Chromium finds the site fit to install", async ({ page }) => {
  await page.goto("/games");
  const devtools = await page.context().newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  for (const { src, type } of JSON.parse(data as string).icons) {
    expect((await page.request.get(src)).headers()["content-type"]).toContain(type);
  }
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("over plain http a guest makes a room, copies its link and stays signed in", async ({ visitor, baseURL }) => {
  const page = await visitor({ baseURL: baseURL?.replace("127.0.0.1", "lan.test") });
  await page.goto("/wall/lucas");
  await expect(page.getByText("Fewest moves")).toBeVisible();
  expect(await page.evaluate(() => isSecureContext)).toBe(false);

  await page.goto("/rooms");
  await page.getByRole("button", { name: "Make a room" }).click();
  await page.getByRole("button", { name: "Copy link" }).click();
  const link = page.url();
  await page.reload();
  await expect(page.getByRole("listitem").filter({ hasText: "you" })).toContainText("host");

  await page.goto("/login");
  await page.getByLabel("Name").press("ControlOrMeta+v");
  await expect(page.getByLabel("Name")).toHaveValue(link);
});

test("Back, Forward and reload keep the page and its choices", async ({ page }) => {
  const heading = page.getByRole("heading", { level: 1 });
  await page.goto("/");
  await page.getByRole("link", { name: "Boards" }).click();
  await page.getByRole("link", { name: "Limited" }).click();
  await page.getByRole("radio", { name: "By moves" }).check();
  await page.getByRole("link", { name: "Archive" }).click();
  await expect(heading).toHaveText("Archive");

  await page.goBack();
  await page.reload();
  await expect(heading).toHaveText("Limited");
  await expect(page.getByRole("radio", { name: "By moves" })).toBeChecked();
  await page.goForward();
  await expect(heading).toHaveText("Archive");
});

test("a wrong link says what is wrong", async ({ page }) => {
  const links = {
    "/nowhere": "There is no such page",
    "/board/klondike": "There is no such page",
    "/archive/2026-13": "There is no such page",
    "/players/nobody at all": "There is no such page",
    "/players/Zo%C3": "There is no such page",
    "/board/lucas/2001-01-01": "There is no Lucas daily for this day.",
    "/replay/missing": "There is no such game",
    "/room/missing": "You can’t join this room",
    "/reset": "This link is incomplete",
  };
  for (const [path, text] of Object.entries(links)) {
    await page.goto(path);
    await expect(page.getByRole("main")).toContainText(text);
  }
});

test("every page opens by its link, fits a phone and passes axe in both themes", async ({ page, bot }) => {
  test.slow();
  const [ada, winner, runner] = [await bot("Ada"), await bot("Winner"), await bot("Runner")];
  const game = { daily: "lower-48" };
  const { attempt } = await ada.play(game);
  const line = await ada.winningLine(game);
  await winner.play(game);
  await winner.move(...gestures(line));
  const running = await runner.play(game);
  await runner.move(...gestures(line.slice(0, 80)));
  const { room } = await ada.post<{ room: string }>("/rooms", { game: "lucas" });
  await signInAs(page, ada);

  // Each page with some text that comes last as it loads.
  const pages = {
    "/": "Playing now",
    "/board": "Follow the leader",
    [`/watch/${running.attempt}`]: "Playing now",
    "/wall/lower-48": winner.name,
    "/archive": "Choose a day",
    "/standings": "Total time",
    [`/players/${ada.name}`]: "Your latest games",
    [`/replay/${attempt}`]: "winner",
    [`/review/${attempt}`]: "There is no move to judge",
    [`/review/${attempt}/hindsight`]: "You could still have won",
    "/rooms": "Make a room",
    [`/room/${room}`]: "Start the race",
    "/games": "How they are related",
    "/games/lucas": "Strategy",
    "/race": "Keeping it fair",
    "/login": "Forgot your password?",
    "/account": "Delete account",
    "/register": "Create account",
    "/reset#code": "This link does not work",
    "/nowhere": "There is no such page",
  };
  await page.setViewportSize({ width: 360, height: 740 });
  for (const [path, text] of Object.entries(pages)) {
    await page.goto(path);
    await expect(page.getByRole("main")).toContainText(text);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), `the width of ${path}`).toBe(360);
    await page.emulateMedia({ colorScheme: "light" });
    await expectAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await expectAccessible(page, "color-contrast");
  }
});
