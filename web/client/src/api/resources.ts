// What the JSON API under /api/v1 returns, as docs/openapi.yaml describes it.
// Instants are RFC 3339 strings, a day is `2026-12-25` and a month `2026-12`.

import type { AttemptKind, Card, Entry, Grade, Order, Rules, Verdict } from "./messages";

/** Every error, as `application/problem+json`. `detail` is written for players. */
export interface Problem {
  title: string;
  status: number;
  code: string;
  detail: string;
}

/**
 * POST /auth/register {name, password, invite?} (a guest's token keeps their games),
 * /auth/login {name, password}, /auth/guest, /auth/refresh and /auth/reset {reset, password}.
 */
export interface Grant {
  token: string;
  /** Seconds. */
  expires_in: number;
  name: string;
  guest: boolean;
}

/** GET /server */
export interface Server {
  version: string;
  registration: "open" | "invite" | "closed";
  timezone: string;
  /** All five, each open to practice. */
  games: Rules[];
  /** The games that have a daily, the featured one first. */
  dailies: string[];
}

/** GET /attempts/ID, and the items of GET /me/attempts (`{attempts}`, the latest 50). Never holds a card. */
export interface Attempt {
  attempt: string;
  kind: AttemptKind;
  game: string;
  name: string;
  /** It is the caller's own. */
  mine: boolean;
  day?: string;
  room?: string;
  grade?: Grade;
  status: "playing" | "won" | "resigned";
  started_at: string;
  time_ms: number;
  moves: number;
  home: number;
  assisted: boolean;
  held: boolean;
  struck: boolean;
  /** It ended after its day or race had closed, so the end is unranked. */
  late: boolean;
}

/** GET /attempts/ID */
export interface AttemptDetail extends Attempt {
  /** The length of the solver's line. */
  par?: number;
  /** Cards home over time, as [ms, home] at each change. */
  progress: [number, number][];
  /** Present for an attempt on a board. */
  standing?: {
    rank: number;
    total: number;
    /** The share of the others ranked below, 0 to 100. */
    percentile: number;
    /** The first entry, if it is a win. */
    winner?: Entry;
    /** Unassisted wins by time: `counts[i]` from `from_ms + i * step_ms`; the last bin is open-ended. */
    histogram: { from_ms: number; step_ms: number; counts: number[] };
  };
}

/** GET /daily/GAME (today) and GET /daily/GAME/DAY */
export interface Daily {
  game: string;
  day: string;
  grade: Grade;
  par: number;
  seed_hash: string;
  ends_at: string;
  closes_at: string;
  closed: boolean;
  /** Once closed: the seed, and the id to practise the deal by. */
  seed?: string;
  deal?: string;
  total: number;
  finishers: number;
  playing: number;
  /** The first entry, if it is a win. */
  winner?: Entry;
  /** The caller's attempt and, if it is on the board, its rank by time. */
  mine?: Attempt;
  my_rank?: number;
}

/** GET /daily. In the first seconds of a new server, some of `dailies` may be missing. */
export interface Today {
  day: string;
  now: string;
  next_at: string;
  dailies: Daily[];
}

/** GET /daily/GAME/DAY/leaderboard?by=&offset=&limit= (50 by default, at most 200) */
export interface Leaderboard {
  game: string;
  day: string;
  by: Order;
  total: number;
  finishers: number;
  closed: boolean;
  offset: number;
  entries: Entry[];
  me?: Entry;
  around?: Entry[];
}

/** GET /archive/MONTH: the month's dailies up to today. */
export interface Archive {
  month: string;
  dailies: { game: string; day: string; grade: Grade; closed: boolean; deal?: string; mine?: Attempt }[];
}

/** GET /standings/MONTH?game=&offset=&limit= */
export interface Standings {
  month: string;
  total: number;
  entries: MonthEntry[];
  me?: MonthEntry;
}

interface MonthEntry {
  rank: number;
  name: string;
  wins: number;
  time_ms: number;
}

interface Streak {
  current: number;
  best: number;
}

/** GET /players/NAME */
export interface Profile {
  name: string;
  joined_at: string;
  /** Over the dailies of all games. */
  streak: Streak;
  /** The bests are of unassisted wins. */
  games: { game: string; played: number; won: number; streak: Streak; best_time_ms?: number; best_moves?: number }[];
  /** Every daily played, the latest first. `won` is a win that counts. */
  days: {
    day: string;
    game: string;
    attempt: string;
    won: boolean;
    assisted: boolean;
    time_ms: number;
    home: number;
  }[];
}

/** GET /attempts/ID/replay: 401 or 403 while sealed to the caller, 409 while unfinished. */
export interface Replay extends Attempt {
  rules: Rules;
  deal: { game: string; piles: Card[][]; stock: Card[] };
  /** The id to practise the deal by; absent while it is sealed. */
  deal_id?: string;
  /** The moves that stand. */
  line: string;
  /**
   * Everything done, in order. `move` is as the socket takes it (a gesture, `undo`, `undo N`, `restart`,
   * `finish`, `resign`), or `hint` where the attempt was marked assisted.
   */
  actions: { at_ms: number; move: string }[];
  /** The solver's winning line from the deal. */
  par_line?: string;
}

/** POST /attempts/ID/review, for the caller's own resigned attempt. */
export interface Review {
  /** After this many moves of the replay's `line` the solver still wins; -1 if it knows no such position. */
  last: number;
  /** The verdict one move later; `winnable` if the player gave up in a position that wins. */
  next: Verdict;
  /** Wins from there. */
  line: string;
}

/**
 * POST /rooms {game, grade?} and GET /rooms/ID. The host may POST /rooms/ID/start {game?, grade?} (also the
 * rematch) and /rooms/ID/end; any member may POST /rooms/ID/leave. Joining is by the socket.
 */
export interface RoomSummary {
  room: string;
  game: string;
  grade?: Grade;
  members: number;
}
