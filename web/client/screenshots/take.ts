// Takes screenshots of every page, in clubs of several sizes. See docs/contributors/client.md, or pass --help.

import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Browser, Page } from "@playwright/test";
import { build, clientFolder, launchBrowser, settle, startClub } from "./club";
import { subjects } from "./pages";
import { makeSheets } from "./sheets";

const states = { empty: 0, one: 1, three: 3, many: 1000 };
const sizes = {
  phone: { width: 360, height: 740 },
  tablet: { width: 820, height: 1180 },
  desktop: { width: 1440, height: 900 },
  sideways: { width: 844, height: 390 },
  tv: { width: 1920, height: 1080 },
};
const themes = { light: "light", dark: "dark" } as const;

const { values: options } = parseArgs({
  options: {
    pages: { type: "string", default: "*" },
    states: { type: "string", default: "empty,three,many" },
    sizes: { type: "string", default: "phone,tablet,desktop" },
    themes: { type: "string", default: "light,dark" },
    out: { type: "string", default: join(clientFolder, "screenshots/out") },
    whole: { type: "boolean" },
    "no-build": { type: "boolean" },
    help: { type: "boolean" },
  },
});

const HELP = `npm run screenshots -- [--pages 'home,finish-*'] [--states many] [--sizes phone] [--themes dark]
  --whole     the whole length of each page, and not only its first screen
  --no-build  use the last build
  --out DIR   instead of screenshots/out

pages   ${Object.keys(subjects).join(" ")}
states  ${Object.keys(states).join(" ")}
sizes   ${Object.keys(sizes).join(" ")}`;

/** The entries that an option names. A name may end in `*`. */
function chosen<T>(option: "pages" | "states" | "sizes" | "themes", all: Record<string, T>): [string, T][] {
  const patterns = options[option].split(",");
  const matches = (pattern: string, name: string) =>
    pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
  const unknown = patterns.find((pattern) => !Object.keys(all).some((name) => matches(pattern, name)));
  if (unknown !== undefined) {
    console.error(`--${option} has no "${unknown}". It has: ${Object.keys(all).join(" ")}`);
    process.exit(2);
  }
  return Object.entries(all).filter(([name]) => patterns.some((pattern) => matches(pattern, name)));
}

if (options.help) {
  console.log(HELP);
  process.exit(0);
}
const plan = {
  pages: chosen("pages", subjects),
  states: chosen("states", states),
  sizes: chosen("sizes", sizes),
  themes: chosen("themes", themes),
};
const folder = resolve(options.out);
/** The files taken, by size. */
const taken = new Map<string, string[]>(plan.sizes.map(([size]) => [size, []]));

/** The browser's own measure of how far things moved as the page loaded. Over 0.1 counts as a page that jumps. */
const LAYOUT_SHIFT = `(() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
})()`;

/** One load serves every size and theme, which is what keeps this cheap. */
async function shoot(page: Page, name: string): Promise<void> {
  for (const [size, viewport] of plan.sizes) {
    await page.setViewportSize(viewport);
    if (plan.sizes.length > 1) await settle(page);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    if (width > viewport.width) console.log(`${name} is ${width} px wide on the ${size}`);
    for (const [theme, colorScheme] of plan.themes) {
      await page.emulateMedia({ colorScheme });
      const file = `${name}-${size}-${theme}.png`;
      await page.screenshot({ path: join(folder, file), fullPage: options.whole });
      taken.get(size)?.push(file);
    }
  }
}

async function tour(browser: Browser, state: string, players: number): Promise<void> {
  const club = await startClub(players);
  const tabs = new Map<string | undefined, Page>();
  try {
    for (const [name, { path, as = "Ada", players: needed = 0, sealed, act }] of plan.pages) {
      const address = path.replace(/\{(\w+)\}/, (whole, id) => club.ids[id] ?? whole);
      if (address.includes("{") || players < needed) continue;
      if (sealed) await club.seal();
      const player = players > 0 ? (as ?? undefined) : undefined;
      const page = tabs.get(player) ?? (await club.visit(browser, player));
      tabs.set(player, page);
      await page.setViewportSize(plan.sizes[0][1]);
      await page.goto(address);
      await settle(page);
      const shift = Number(await page.evaluate(LAYOUT_SHIFT));
      if (shift >= 0.01) console.log(`${name}-${state} moved by ${shift.toFixed(2)} as it loaded`);
      if (act) await act(page, club).then(() => settle(page));
      await shoot(page, `${name}-${state}`);
      await page.goto("about:blank");
    }
  } finally {
    await Promise.all([...tabs.values()].map((page) => page.context().close()));
    await club.stop();
  }
}

mkdirSync(folder, { recursive: true });
if (!options["no-build"]) build();
const browser = await launchBrowser();
try {
  for (const [state, players] of plan.states) await tour(browser, state, players);
  for (const [size, { width }] of plan.sizes) {
    for (const sheet of await makeSheets(browser, folder, size, width, taken.get(size) ?? [])) console.log(sheet);
  }
} finally {
  await browser.close();
}
console.log(`${[...taken.values()].flat().length} screenshots are in ${folder}`);
