import type { Page } from "@playwright/test";
import type { Club } from "./club";
import { botWentFirst, hintWhenLost, press, signOnConnected, startRace, startRematch, webhookAdded } from "./scenes";

export interface Subject {
  /** `{name}` stands for one of the showcase's ids. A club that lacks it skips the page. */
  path: string;
  /** Who looks, if not Ada. Null is a visitor. In the empty club everybody is one. */
  as?: string | null;
  /** The fewest players that it needs. */
  players?: number;
  /** From here on, the club seals its deals until their races close. */
  sealed?: boolean;
  /** What to do once it has loaded. */
  act?(page: Page, club: Club): Promise<void>;
}

const finish = (page: Page) => page.getByRole("dialog").waitFor();

/** Those that start a game, join something or seal the deals come last, so that they change no other picture. */
export const subjects: Record<string, Subject> = {
  home: { path: "/" },
  "home-visitor": { path: "/", as: null, players: 1 },
  "home-at-stake": { path: "/", as: "Carmen", players: 3 },
  "finish-win": { path: "/play/{win}", act: finish },
  "finish-loss": { path: "/play/{loss}", act: finish },
  "finish-assisted": { path: "/play/{assisted}", act: finish },
  "finish-held": { path: "/play/{held}", as: "Bo", act: finish },
  "finish-practice": { path: "/play/{practice}", act: finish },
  "finish-late": { path: "/play/{late}", as: "Bo", act: finish },
  "finish-challenge": { path: "/play/{match}", as: "Carmen", act: finish },
  "finish-racing": { path: "/room/{racing}", as: "Dmitri", act: finish },
  share: { path: "/play/{win}", act: (page) => page.getByRole("button", { name: "Share" }).click() },
  wall: { path: "/wall/lower-48", as: null },
  board: { path: "/board/lower-48" },
  "board-closed": { path: "/board/lower-48/2026-03-30" },
  "daily-start": { path: "/daily/forty-and-eight" },
  "daily-bot-first": { path: "/daily/forty-and-eight", players: 1, act: botWentFirst },
  watch: { path: "/watch/{live}" },
  replay: { path: "/replay/{win}" },
  review: { path: "/review/{loss}" },
  hindsight: { path: "/review/{loss}/hindsight" },
  profile: { path: "/players/Ada", players: 1 },
  archive: { path: "/archive" },
  standings: { path: "/standings" },
  compete: { path: "/compete" },
  "tournament-new": { path: "/tournaments/new" },
  "tournament-lobby": { path: "/tournament/{lobby}" },
  "tournament-lobby-wall": { path: "/tournament/{lobby}/wall", as: null },
  "tournament-podium": { path: "/tournament/{tournament}" },
  "tournament-podium-wall": { path: "/tournament/{tournament}/wall", as: null },
  "tournament-results": { path: "/tournament/{tournament}/results" },
  "league-new": { path: "/leagues/new" },
  league: { path: "/leagues/{league}" },
  "league-members": { path: "/leagues/{league}/members" },
  "league-champions": { path: "/leagues/{league}/champions" },
  "league-settings": { path: "/leagues/{league}/settings" },
  challenges: { path: "/challenges" },
  challenge: { path: "/challenges/{challenge}" },
  games: { path: "/games" },
  rules: { path: "/games/lucas" },
  race: { path: "/race" },
  login: { path: "/login", as: null },
  register: { path: "/register", as: null },
  account: { path: "/account", players: 1 },
  admin: { path: "/admin", players: 1 },
  ...Object.fromEntries(
    ["invites", "club", "dailies", "sign-on", "fair-play", "webhooks", "health", "log"].map((id) => [
      `admin-${id}`,
      { path: `/admin/${id}`, players: 1 },
    ]),
  ),
  "admin-player": { path: "/admin", players: 3, act: press(/^Manage /) },
  "admin-sign-on-connected": { path: "/admin/sign-on", players: 1, act: signOnConnected },
  "admin-webhooks-form": { path: "/admin/webhooks", players: 1, act: press("Add a webhook") },
  "admin-webhooks-list": { path: "/admin/webhooks", players: 1, act: webhookAdded },
  "not-found": { path: "/nowhere" },
  "room-new": { path: "/rooms" },
  "room-podium": { path: "/room/{room}" },
  "room-lobby": { path: "/rooms", act: (page) => page.getByRole("button", { name: "Make a room" }).click() },
  "table-daily": { path: "/play/{live}", as: "Carmen" },
  table: { path: "/practice/lucas" },
  ...Object.fromEntries(
    ["forty-and-eight", "forty-thieves", "limited"].map((game) => [`table-${game}`, { path: `/practice/${game}` }]),
  ),
  "table-lost": { path: "/play/{loss}", act: hintWhenLost },
  "table-waste": { path: "/play/{live}", as: "Carmen", act: press("Look through the waste") },
  "dialog-menu": { path: "/play/{live}", as: "Carmen", act: press("Menu") },
  "dialog-settings": { path: "/play/{live}", as: "Carmen", act: press("Menu", "Settings") },
  "dialog-keys": { path: "/play/{live}", as: "Carmen", act: press("Menu", "Keys") },
  "dialog-resign": { path: "/play/{live}", as: "Carmen", act: press("Menu", "Resign") },
  "dialog-hint": { path: "/play/{live}", as: "Carmen", act: press("Hint") },
  // These need a narrow screen as the first size.
  "dialog-race": { path: "/play/{live}", as: "Carmen", act: press(/ahead of|behind|Level with/) },
  "dialog-board": { path: "/play/{live}", as: "Carmen", act: press("Board") },
  "dialog-new": { path: "/practice/lucas", act: press("New") },
  learn: { path: "/learn", as: null },
  "finish-sealed": { path: "/play/{loss}", sealed: true, act: finish },
  "board-sealed": { path: "/board/lower-48", sealed: true },
  // These move the clock. The tournament is last, since its start opens a dialog on every entrant's pages.
  "table-room": { path: "/room/{room}", act: startRematch },
  "table-tournament": { path: "/tournament/{lobby}", as: "Bo", act: startRace("Start now") },
};
