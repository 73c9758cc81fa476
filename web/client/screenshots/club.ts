// A real server with made-up players (internal/testutil/showcase), and a browser to look at it with.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "@playwright/test";
import config from "../playwright.config";

export const clientFolder = join(import.meta.dirname, "..");
const program = join(clientFolder, "screenshots/out/showcase.test");

/** Builds the client, and a server that embeds it. With nothing changed, Go builds nothing. */
export function build(): void {
  execFileSync("node", ["build.mjs"], { cwd: clientFolder, stdio: "inherit" });
  execFileSync("go", ["test", "-vet=off", "-c", "-o", program, "./internal/testutil/showcase"], {
    cwd: join(clientFolder, "../.."),
    stdio: "inherit",
  });
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch(config.use?.launchOptions);
}

export interface Club {
  /** The ids of the games and events that this club has, by their names in the showcase. */
  ids: Record<string, string>;
  /** Opens a page as a player, or as a visitor who has never been here. */
  visit(browser: Browser, player?: string, options?: BrowserContextOptions): Promise<Page>;
  /** Asks the API as a player. */
  get<T>(player: string, path: string): Promise<T>;
  /** Moves the server's clock, which otherwise stands still. */
  advance(ms: number): Promise<void>;
  /** Seals the deals until their races close. */
  seal(): Promise<void>;
  stop(): Promise<void>;
}

export async function startClub(players: number): Promise<Club> {
  const server = spawn(program, ["-players", String(players)], { stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(server, "close");
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const first = String((await lines.next()).value);
  if (!first.startsWith("{")) {
    for await (const line of lines) console.error(line);
    throw new Error(`The showcase did not start: ${first}`);
  }
  const { url, password, ...ids } = JSON.parse(first);
  const logIn = (name: string) => ({
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ name, password }),
  });
  async function command(line: string) {
    server.stdin.write(`${line}\n`);
    await lines.next();
  }
  return {
    ids,
    async get(player, path) {
      const { token } = await (await fetch(`${url}/api/v1/auth/login`, logIn(player))).json();
      return (await fetch(`${url}/api/v1${path}`, { headers: { Authorization: `Bearer ${token}` } })).json();
    },
    async visit(browser, player, options) {
      // Under this name, which leads to 127.0.0.1, pages show their links and codes as they do on a network.
      const baseURL = url.replace("127.0.0.1", "lan.test");
      const defaults = { baseURL, reducedMotion: "reduce", timezoneId: "UTC", locale: "en-GB" } as const;
      const page = await (await browser.newContext({ ...defaults, ...options })).newPage();
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => console.error(`${page.url()} threw: ${error.stack}`));
      if (!player) return page;
      await page.goto("/healthz");
      await page.evaluate(() => localStorage.setItem("sesame-settings", '{"guided":true}'));
      const ok = await page.evaluate(async (request) => (await fetch("/api/v1/auth/login", request)).ok, logIn(player));
      if (!ok) throw new Error(`${player} could not log in.`);
      return page;
    },
    advance: (ms) => command(`${Math.round(ms)}ms`),
    seal: () => command("seal"),
    async stop() {
      server.stdin.end();
      await exited;
    },
  };
}

/** Waits until the page shows no spinner and no report in the making, and has stopped growing. */
export async function settle(page: Page): Promise<void> {
  const waiting = ".waiting, .coach-progress, .finish-lesson progress, div.qr-code";
  const size = () =>
    page.evaluate(
      (selector) =>
        document.querySelector("main") && !document.querySelector(selector) ? document.querySelectorAll("*").length : 0,
      waiting,
    );
  const deadline = Date.now() + 60_000;
  for (let before = 0; Date.now() < deadline; ) {
    const now = await size();
    if (now > 0 && now === before) return;
    before = now;
    await page.waitForTimeout(400);
  }
  console.error(`${page.url()} was still waiting after a minute.`);
}
