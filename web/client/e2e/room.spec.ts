import type { Page, WebSocketRoute } from "@playwright/test";
import type { Attempt } from "../src/api/resources";
import { type Bot, gestures } from "./bot";
import { expect, expectAccessible, signInAs, test } from "./fixtures";
import { admin } from "./server";
import { counter, lane, place, playSteps, prefer, tool, winningSteps } from "./table";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** Names the attempt that the bot's account began last, in whichever browser. */
async function latest(bot: Bot) {
  const { attempts } = await bot.get<{ attempts: [Attempt] }>("/me/attempts");
  return { attempt: attempts[0].attempt };
}

/** A new server may have no deal for a room yet, and says so. */
async function start(host: Page, label: string) {
  await expect(async () => {
    const answer = host.waitForResponse(/\/start$/);
    await button(host, label).click();
    expect((await answer).ok()).toBe(true);
  }).toPass({ intervals: [1000] });
}

/** Makes a room of Lucas with the bots in it. The first is its host. */
async function makeRoom(host: Bot, ...others: Bot[]): Promise<string> {
  const { room } = await host.post<{ room: string }>("/rooms", { game: "lucas" });
  for (const player of [host, ...others]) await player.ask({ type: "room", room }, "room");
  return room;
}

/** Starts a race, and waits out its countdown. */
async function race(room: string, host: Bot) {
  await expect(() => host.post(`/rooms/${room}/start`, {})).toPass({ intervals: [1000] });
  let update = await host.next("room");
  while (update.phase !== "racing") update = await host.next("room");
}

async function resign(page: Page) {
  await tool(page, "Menu").click();
  await button(page, "Resign").click();
  await page.getByRole("dialog", { name: "Resign?" }).getByRole("button", { name: "Resign" }).click();
}

test("three players race in a room, one as a guest, and have a rematch after the host leaves", async ({
  page: host,
  visitor,
  bot,
}) => {
  test.slow();
  const [guest, third] = [await visitor(), await visitor()];
  const [ada, cleo] = [await bot("Ada"), await bot("Cleo")];
  const everyone = [host, guest, third];
  for (const page of everyone) await prefer(page);
  await signInAs(host, ada);
  await signInAs(third, cleo);

  await host.goto("/rooms");
  await host.getByRole("combobox", { name: "Game" }).selectOption("Lucas");
  await button(host, "Make a room").click();
  const link = await host.getByLabel("Room link").inputValue();
  await guest.goto(link);
  await expect(guest.getByText(`${ada.name} will start the next race`)).toBeVisible();
  await third.goto(link);
  await expect(host.getByRole("heading", { name: "3 players" })).toBeVisible();

  await start(host, "Start the race");
  await Promise.all(everyone.map((page) => expect(page.getByRole("heading", { name: "Get ready" })).toBeVisible()));
  await expectAccessible(guest);
  for (const page of everyone) await expect(place(page, "stock")).toBeVisible();

  // Cleo gives up, which shows her the winning line and lets her watch.
  const { steps } = await winningSteps(cleo, await latest(cleo));
  await third.reload();
  await third
    .getByRole("dialog")
    .getByRole("link", { name: `Watch ${ada.name}` })
    .click();
  const opening = 1 + steps.findIndex(({ word }) => word.endsWith("-f"));
  await playSteps(host, steps.slice(0, opening));
  await expect(third.getByRole("img", { name: /with 9 cards home/ })).toBeVisible();
  await expect(lane(guest, ada.name).locator("b")).toHaveText("9");
  await expect(guest.getByRole("link", { name: /^Watch/ })).toHaveCount(0);

  await playSteps(guest, steps.slice(0, opening));
  await guest.reload();
  await expect(counter(guest, "home")).toHaveText("9/104");
  await resign(guest);
  await expect(guest.getByRole("dialog").getByRole("link", { name: "Replay", exact: true })).toBeVisible();
  await ada.play(await latest(ada));
  await ada.move(...gestures(steps.slice(opening).map(({ word }) => word)), "finish");

  for (const page of everyone) {
    const podium = page.getByRole("list", { name: "Podium" }).getByRole("listitem");
    await expect(podium).toContainText([ada.name, "9 home", cleo.name]);
  }
  await expectAccessible(host);

  // A player who is looking at a replay is called back for the next race.
  await third.getByRole("link", { name: `Replay ${ada.name}’s game` }).click();
  await expect(third.getByRole("slider")).toBeVisible();
  await button(host, "Leave").click();
  await guest.getByRole("combobox", { name: "Game" }).selectOption("Limited");
  await start(guest, "Rematch");
  await Promise.all([guest, third].map((page) => expect(page.getByText("Limited · 2 players")).toBeVisible()));
});

test("the win that closes a race is celebrated before the podium is shown", async ({ page, bot }) => {
  const [ada, scout] = [await bot("Ada"), await bot("Scout")];
  const room = await makeRoom(ada, scout);
  await race(room, ada);

  const { steps } = await winningSteps(scout, await latest(scout));
  await ada.play(await latest(ada));
  await ada.move(...gestures(steps.map(({ word }) => word)));
  await prefer(page, { autoComplete: false });
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await signInAs(page, ada);
  await page.clock.install();
  await page.goto(`/room/${room}`);
  const finish = button(page, "Play it out");
  await expect(finish).toBeVisible();

  // With the page's clock stopped, the celebration lasts until the test lets it end.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await finish.click();
  await expect(page.getByRole("complementary").getByRole("table", { name: "Results" })).toContainText(ada.name);
  await expect(page.getByText("You won.")).toBeVisible();
  await page.clock.runFor(1000);
  await expect(page.locator(".fountain")).toBeAttached();
  await page.clock.resume();
  await expect(page.getByRole("list", { name: "Podium" })).toContainText(ada.name);
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a racer stays in their room, and is told who ended its race and when the next one starts @slow", async ({
  page,
  bot,
}) => {
  const [ada, bea, scout] = [await bot("Ada"), await bot("Bea"), await bot("Scout")];
  const room = await makeRoom(ada, bea, scout);
  await race(room, ada);
  await prefer(page);
  await signInAs(page, bea);
  const { attempt } = await latest(bea);

  await test.step("Resume and the game's own address both lead to the room", async () => {
    await page.goto("/");
    await page.locator(".resume").getByRole("link", { name: "Resume" }).click();
    await expect(page).toHaveURL(`/room/${room}`);
    await page.goto(`/play/${attempt}`);
    await expect(page).toHaveURL(`/room/${room}`);
    await expect(button(page, "Leave the room")).toBeVisible();
  });

  await test.step("the podium says who ended the race, who resigned and who was assisted", async () => {
    await scout.play(await latest(scout));
    await scout.ask({ type: "hint" }, "hint");
    const line = await scout.winningLine(await latest(scout));
    await ada.play(await latest(ada));
    await ada.move(...gestures(line));
    await ada.post(`/rooms/${room}/end`);
    await expect(page.getByRole("alert")).toContainText(new RegExp(`The host, .${ada.name}., ended the race`));
    const podium = page.getByRole("list", { name: "Podium" }).getByRole("listitem");
    await expect(podium).toContainText([ada.name, /8 home.*unfinished/, /8 home.*resigned.*assisted/]);
    await expect(podium.locator(".scored")).toHaveText(["1"]);

    await page.getByRole("link", { name: "play your game out" }).click();
    await expect(page.getByRole("dialog", { name: "This race has ended" })).toContainText("not ranked");
    await page.getByRole("link", { name: "Go to the room" }).click();
  });

  await test.step("a player who is practising from a replay is told of the rematch", async () => {
    await page.getByRole("link", { name: `Replay ${ada.name}’s game` }).click();
    await page.getByRole("link", { name: "Practise this deal" }).click();
    await expect(place(page, "stock")).toBeVisible();
    await expect(() => ada.post(`/rooms/${room}/start`, {})).toPass({ intervals: [1000] });
    await page
      .getByRole("dialog", { name: "Your room is racing" })
      .getByRole("link", { name: "Go to the race" })
      .click();
    await expect(page).toHaveURL(`/room/${room}`);
  });

  await test.step("the others see who has left, and a page elsewhere hears of the end", async () => {
    await scout.post(`/rooms/${room}/leave`);
    await expect(lane(page, scout.name)).toContainText(/left\s*8$/);
    await expect(lane(page, ada.name)).not.toContainText("left");
    await page.getByRole("link", { name: "Sesame: today’s games" }).click();
    await expect(page.getByRole("region", { name: "Your room" })).toContainText("Its race is on");
    await expectAccessible(page);
    await ada.play(await latest(ada));
    await ada.move(...gestures(await scout.winningLine(await latest(scout))));
    await ada.post(`/rooms/${room}/end`);
    await expect(page.getByRole("dialog", { name: "Your room’s race has ended" })).toContainText(ada.name);
  });

  await test.step("after Leave, a reload does not put the player back", async () => {
    await button(page, "Leave the room").click();
    await expect(page.getByRole("region", { name: "Your room" })).toHaveCount(0);
    await page.reload();
    await expect(page.getByText("Your room’s Lucas race has ended.")).toBeVisible();
    expect(await ada.get(`/rooms/${room}`)).toMatchObject({ members: 1 });
  });
});

test("leaving in mid-race asks first, and takes the player's other tab out too @slow", async ({
  page,
  context,
  bot,
}) => {
  const [ada, bea] = [await bot("Ada"), await bot("Bea")];
  const room = await makeRoom(ada, bea);
  await signInAs(page, bea);
  await race(room, ada);
  const other = await context.newPage();
  await other.goto(`/room/${room}`);
  await expect(place(other, "stock")).toBeVisible();
  await page.goto(`/room/${room}`);
  await button(page, "Leave the room").click();
  await button(page, "Keep playing").click();
  await button(page, "Leave the room").click();
  await page.getByRole("dialog", { name: "Leave in mid-race?" }).getByRole("button", { name: "Leave" }).click();
  await expect(page).toHaveURL("/rooms");
  await page.goBack();
  await expect(page.getByRole("heading", { name: "You have left this room" })).toBeVisible();

  await expect(other.getByRole("heading", { name: "You have left this room" })).toBeVisible();
  await button(other, "Join again").click();
  await expect(place(other, "stock")).toBeVisible();
});

test("with the server out of reach, a room shows nobody as present and no race as live", async ({ page, bot }) => {
  const ada = await bot("Ada");
  const room = await makeRoom(ada);
  await race(room, ada);
  let down = false;
  const sockets: WebSocketRoute[] = [];
  await page.routeWebSocket(/\/ws$/, async (socket) => {
    sockets.push(socket);
    if (down) await socket.close();
    else socket.connectToServer();
  });
  await page.goto(`/room/${room}`);
  const claims = page.locator(".live, .present");
  await expect(claims).toHaveCount(3);

  down = true;
  for (const socket of sockets) await socket.close();
  await expect(page.getByText("This page is not up to date")).toBeVisible();
  await expect(claims).toHaveCount(0);
  down = false;
  await expect(claims).toHaveCount(3);
});

test("neither a link that names a room nor a log-out puts anyone into it", async ({ page, context, bot }) => {
  const [ada, bea] = [await bot("Ada"), await bot("Bea")];
  const room = await makeRoom(ada);
  const members = async () => (await ada.get<{ members: number }>(`/rooms/${room}`)).members;
  await signInAs(page, bea);
  await page.goto(`/practice/lucas?room=${room}`);
  await expect(place(page, "stock")).toBeVisible();
  await page.goto(`/board/lucas?room=${room}`);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  expect(await members()).toBe(1);

  await page.goto(`/room/${room}`);
  await expect(page.getByLabel("Room link")).toBeVisible();
  const other = await context.newPage();
  await other.goto("/account");
  await button(other, "Log out").click();
  await expect(page.getByRole("heading", { name: "You are logged out" })).toBeVisible();
  expect(await members()).toBe(2);
  await button(page, "Join as a guest").click();
  await expect(page.getByLabel("Room link")).toBeVisible();
  expect(await members()).toBe(3);
});

test("a racer sees the true time left, cannot make a room in mid-race, and is told of a struck win", async ({
  page,
  bot,
}) => {
  const [ada, bea] = [await bot("Ada"), await bot("Bea")];
  const room = await makeRoom(ada, bea);
  await signInAs(page, bea);
  await race(room, ada);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.clock.install();
  await page.goto(`/room/${room}`);
  await expect(place(page, "stock")).toBeVisible();
  await page.clock.setSystemTime(Date.now() + 5 * 60_000);
  await tool(page, "Board").click();
  await expect(page.getByRole("dialog")).toContainText(/5[45]:\d\d left/);

  await page.goto("/rooms");
  await expect(page.getByRole("link", { name: "Finish that race or leave it" })).toBeVisible();
  await expect(button(page, "Make a room")).toBeHidden();

  const line = await ada.winningLine(await latest(ada));
  const mine = await latest(bea);
  await bea.play(mine);
  await bea.move(...gestures(line));
  admin(["strike", mine.attempt]);
  await page.goto(`/room/${room}`);
  await expect(page.getByText("has struck this result")).toBeVisible();
});
