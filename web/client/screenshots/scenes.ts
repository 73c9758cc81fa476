// What it takes to bring a page into a state that no address leads to.

import type { Page } from "@playwright/test";
import type { Replay, Webhook } from "../src/api/resources";
import type { Club } from "./club";

/** Presses buttons, one after another. */
export function press(...names: (string | RegExp)[]) {
  return async (page: Page) => {
    for (const name of names) await page.getByRole("button", { name }).last().click();
  };
}

/** Starts a race with a button, and lets its countdown pass. */
export function startRace(button: string) {
  return async (page: Page, club: Club) => {
    await press(button)(page);
    await page.locator(".countdown").waitFor();
    await club.advance(6_000);
    await page.locator(".places").waitFor();
  };
}

/** The showcase proves no deals, and may have used up those of the room's own game. */
export async function startRematch(page: Page, club: Club): Promise<void> {
  await page.getByLabel("Game", { exact: true }).selectOption("Lower 48");
  await startRace("Rematch")(page, club);
}

/** Asks for a hint a few draws before the end of the game that Ada lost. */
export async function hintWhenLost(page: Page, club: Club): Promise<void> {
  const { line } = await club.get<Replay>("Ada", `/attempts/${club.ids.loss}/replay`);
  await page.goto(`/fork/${club.ids.loss}/${line.split(" ").length - 8}`);
  await press("Hint")(page);
  await page.getByText(/is lost|No win found|Hint:/).waitFor();
}

/** Loads the page again with one of the API's answers changed, for states that need something outside the club. */
function withAnswer<T>(path: string, change: (answer: T) => T) {
  return async (page: Page) => {
    await page.route(
      `**/api/v1${path}`,
      async (route) => {
        // Only the browser knows the name under which it sees the club.
        const response = await route.fetch({ url: route.request().url().replace("lan.test", "127.0.0.1") });
        await route.fulfill({ json: change(await response.json()) });
      },
      { times: 2 },
    );
    await page.reload();
  };
}

export const botWentFirst = withAnswer<{ dailies: object[] }>("/daily", (today) => ({
  ...today,
  dailies: today.dailies.map((daily) => ({ ...daily, bot_went_first: true })),
}));

const at = "2026-03-31T17:00:00Z";

export const signOnConnected = withAnswer<object>("/admin/sso", (sso) => ({
  ...sso,
  issuer: "https://login.office.test",
  client_id: "sesame",
  name: "Office",
  has_secret: true,
  mine: { has_password: true, link: { signed_on_at: at, email_domain: "office.test", groups: ["cards", "staff"] } },
}));

const webhook: Webhook = {
  id: 1,
  format: "mattermost",
  label: "#cards",
  host: "chat.office.test",
  events: ["day.opened", "day.closed", "leader.changed", "tournament.finished"],
  stopped: false,
  deliveries: [
    { id: "a", event: "leader.changed", at, status: "pending", tries: 2, outcome: "HTTP 503", next_try: at },
    { id: "b", event: "day.opened", at, status: "delivered", tries: 1, outcome: "" },
    { id: "c", event: "day.closed", at, status: "failed", tries: 8, outcome: "HTTP 500" },
    { id: "d", event: "webhook.test", at, status: "delivered", tries: 1, outcome: "" },
  ],
};

export const webhookAdded = withAnswer<object>("/admin/webhooks", (list) => ({ ...list, webhooks: [webhook] }));
