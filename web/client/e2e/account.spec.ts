import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { Bot, gestures, PASSWORD, uniqueName } from "./bot";
import { expect, expectAccessible, signInAs, test } from "./fixtures";
import { startServer } from "./server";
import { counter, place, prefer } from "./table";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const headerLink = (page: Page, name: string) => page.getByRole("banner").getByRole("link", { name });

async function submit(page: Page, action: string, fields: Record<string, string>) {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await button(page, action).click();
}

test("registering returns to the page that asked, outlasts a reload, and keeps a name as text", async ({ page }) => {
  const name = uniqueName("<b>花/子?%");
  await page.goto("/games/lucas");
  await headerLink(page, "Log in").click();
  await page.getByRole("link", { name: "Create an account" }).click();
  await submit(page, "Create account", { Name: name, Password: PASSWORD });
  await expect(page).toHaveURL("/games/lucas");

  await headerLink(page, name).click();
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
});

test("a taken name and a wrong password are explained, and the form keeps what was typed", async ({ page, bot }) => {
  const { name } = await bot();
  await page.goto("/register");
  await submit(page, "Create account", { Name: name.toUpperCase(), Password: PASSWORD });
  await expect(page.getByRole("alert")).toContainText(/taken/);

  await page.goto("/login?next=//elsewhere.invalid/");
  await submit(page, "Log in", { Name: name, Password: "not the password" });
  await expect(page.getByRole("alert")).toContainText(/password/);
  await expectAccessible(page);
  await submit(page, "Log in", { Password: PASSWORD });
  await expect(headerLink(page, name)).toBeVisible();
  await expect(page).toHaveURL("/");
});

test("logging in on the account page stays there", async ({ page, bot }) => {
  const { name } = await bot();
  await page.goto("/account");
  await submit(page, "Log in", { Name: name, Password: PASSWORD });
  await expect(headerLink(page, name)).toBeVisible();
  await expect(page).toHaveURL("/account");
  await expect(button(page, "Change password")).toBeVisible();
});

test("a new password, and logging out everywhere, reach the other device", async ({ page, visitor, bot }) => {
  const ada = await bot("Ada");
  const phone = await visitor();
  await signInAs(page, ada);
  await signInAs(phone, ada);
  await phone.goto("/");
  await expect(phone.getByRole("region", { name: "Live board" })).toBeVisible();

  await page.goto("/account");
  await button(page, "Change password").click();
  await submit(page, "Save password", { "Current password": PASSWORD, "New password": "a better password" });
  await expect(page.getByText("Your password is changed")).toBeVisible();
  await expect(button(page, "Change password")).toBeFocused();

  await headerLink(phone, "Log in").click();
  await submit(phone, "Log in", { Name: ada.name, Password: "a better password" });
  await expect(phone.getByRole("region", { name: "Live board" })).toBeVisible();

  await button(page, "Log out everywhere").click();
  await expect(headerLink(page, "Log in")).toBeVisible();
  await expect(headerLink(phone, "Log in")).toBeVisible();
});

test("a player exports their games, then deletes the account, and the result stays nameless", async ({ page, bot }) => {
  const ada = await bot("Ada");
  const { attempt } = await ada.play({ daily: "forty-and-eight" });
  await ada.move("d", "resign");
  await signInAs(page, ada);
  await page.goto("/account");

  const download = page.waitForEvent("download");
  await button(page, "Export my data").click();
  expect(await readFile(await (await download).path(), "utf8")).toContain(attempt);

  await button(page, "Delete account").click();
  await submit(page, "Delete for good", { Password: "not the password" });
  await expect(page.getByRole("alert")).toHaveText("That is not your current password.");
  await submit(page, "Delete for good", { Password: PASSWORD });
  await expect(headerLink(page, "Log in")).toBeVisible();

  await page.goto("/board/forty-and-eight");
  await expect(page.getByRole("table")).toContainText("Deleted player");
  await expect(page.getByRole("table")).not.toContainText(ada.name);
});

test("a guest who logs in keeps their room and game, in every tab, though the answer is slow", async ({
  page: room,
  context,
  bot,
}) => {
  const { name } = await bot("Ada");
  await prefer(room);
  await room.goto("/rooms");
  await button(room, "Make a room").click();
  const members = room.getByRole("region", { name: "Players" }).getByRole("listitem");
  await expect(members).toHaveText([/Guest .*host/]);
  const table = await context.newPage();
  await table.goto("/practice/lucas");
  await place(table, "stock").click();
  await expect(counter(table, "moves")).toHaveText("1");

  // The answer, and its cookie, arrive only once the server has closed the guest's sockets.
  const form = await context.newPage();
  await form.route("**/auth/login", async (route) => {
    const request = route.request();
    const answer = await fetch(request.url(), { method: "POST", headers: request.headers(), body: request.postData() });
    await expect(room.getByText("Reconnecting")).toBeVisible();
    const headers = { "Set-Cookie": answer.headers.getSetCookie().join("\n") };
    await route.fulfill({ headers, json: await answer.json() });
  });
  const guests: string[] = [];
  context.on("request", (request) => {
    if (request.url().endsWith("/auth/guest")) guests.push(request.url());
  });
  await form.goto("/login");
  await submit(form, "Log in", { Name: name, Password: PASSWORD });

  await expect(members).toHaveText([`${name}youhost`]);
  await table.reload();
  await expect(counter(table, "moves")).toHaveText("1");
  expect(guests).toEqual([]);
});

test("a daily says that its player logged out in another tab, and returns with them", async ({
  page,
  context,
  bot,
}) => {
  const ada = await bot("Ada");
  const { attempt } = await ada.play({ daily: "lucas" });
  await ada.move("d");
  await prefer(page);
  await signInAs(page, ada);
  await page.goto(`/play/${attempt}`);
  await expect(counter(page, "moves")).toHaveText("1");

  const other = await context.newPage();
  await other.goto("/account");
  await button(other, "Log out").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("You are logged out");
  await expect(page.getByRole("main").getByRole("link", { name: "Log in" })).toHaveAttribute("href", /next=%2Fplay/);

  await headerLink(other, "Log in").click();
  await submit(other, "Log in", { Name: ada.name, Password: PASSWORD });
  await expect(counter(page, "moves")).toHaveText("1");
});

test("on a club's server links work once, a new name is followed, and a quick win is held", async ({
  visitor,
  baseURL,
}) => {
  const club = await startServer("--registration", "invite", "--games", "lucas");
  try {
    const page = await visitor({ baseURL: club.url });
    await page.goto("/register");
    await expect(page.getByText("by invitation")).toBeVisible();

    await page.goto("/daily/limited");
    await expect(page.getByRole("link", { name: "Practise Limited" })).toHaveAttribute("href", "/practice/limited");

    const invite = /\/register\?invite=\S+/.exec(club.admin("invite"))?.[0] as string;
    await page.goto(`${invite}.`);
    await expect(button(page, "Create account")).toBeVisible();
    await page.goto(invite.slice(0, -3));
    await expect(page.getByRole("alert")).toContainText("This invite is wrong");
    await page.goto("/");
    await headerLink(page, "Log in").click();
    await page.getByRole("link", { name: "Create an account" }).click();
    await submit(page, "Create account", { Name: "Adda", Password: "soon forgotten" });
    await expect(page.getByRole("heading", { name: "Today’s Lucas" })).toBeVisible();

    // A page with no socket is not told of a new name, once it has asked who is logged in.
    await page.goto("/games", { waitUntil: "networkidle" });
    await expect(headerLink(page, "Adda")).toBeVisible();
    club.admin("rename", "Adda", "Ada");
    await headerLink(page, "Adda").click();
    await expect(page).toHaveURL("/players/Ada");
    await expect(page.getByRole("link", { name: "Your account" })).toBeVisible();

    // The other server is on the same host, so it shares this browser's cookies.
    await expect(await page.request.post(`${baseURL}/api/v1/auth/guest`)).toBeOK();
    await page.goto(invite);
    await expect(headerLink(page, "Ada")).toBeVisible();
    await expect(page.getByRole("alert")).toContainText("used already. You need none.");
    await expect(button(page, "Create account")).toBeHidden();

    const reset = /\/reset#\S+/.exec(club.admin("reset", "Ada"))?.[0] as string;
    await page.goto(reset);
    await expect(button(page, "Set password")).toBeVisible();
    await expectAccessible(page);
    await submit(page, "Set password", { "New password": PASSWORD });
    await expect(page).toHaveURL("/");
    await page.goto(reset);
    await expect(page.getByRole("alert")).toContainText("used already");
    await expect(button(page, "Set password")).toBeHidden();

    const invited = new URL(/\/register\?invite=\S+/.exec(club.admin("invite"))?.[0] as string, club.url);
    const data = { name: "Scout", password: PASSWORD, invite: invited.searchParams.get("invite") };
    await expect(await (await visitor({ baseURL: club.url })).request.post("/api/v1/auth/register", { data })).toBeOK();
    const line = await (await Bot.connect(club.url, "Scout", "login")).winningLine({ daily: "lucas" });
    const ada = await Bot.connect(club.url, "Ada", "login");
    const { attempt } = await ada.play({ daily: "lucas" });
    await ada.move(...gestures(line));
    await page.goto(`/play/${attempt}`);
    await expect(page.getByText("held off the board")).toBeVisible();
  } finally {
    await club.stop();
  }
});
