// The socket's messages, as docs/protocol.md describes them.

/** A rank (`A23456789TJQK`) and a suit (`CDHS`), such as `TD`. */
export type Card = string;
export type Suit = "C" | "D" | "H" | "S";
export type Status = "playing" | "stuck" | "won" | "resigned";
export type Verdict = "winnable" | "unwinnable" | "unknown";
export type Grade = "easy" | "medium" | "hard" | "expert";
export type Order = "time" | "moves";
export type AttemptKind = "daily" | "room" | "practice";

export interface Rules {
  id: string;
  name: string;
  piles: number;
  depth: number;
  build: "suit" | "alternating";
  passes: number;
  aces_home: boolean;
}

/** Everything face up. Piles and waste run from bottom to top. */
export interface View {
  piles: Card[][];
  waste: Card[];
  stock: number;
  /** The ranks that a suit's two foundations have reached, the higher first; 0 is empty. */
  foundations: Record<Suit, [number, number]>;
  /** Redeals still allowed. */
  passes_left: number;
}

export interface Entry {
  rank: number;
  name: string;
  attempt: string;
  won: boolean;
  assisted: boolean;
  /** The time of the win, or else when `home` was first reached. */
  time_ms: number;
  moves: number;
  /** The most cards ever home. */
  home: number;
  /** Won or resigned. */
  ended: boolean;
}

export interface TableState extends View {
  attempt: string;
  kind: AttemptKind;
  game: string;
  rules: Rules;
  /** Whose game it is. */
  name: string;
  day?: string;
  room?: string;
  grade?: Grade;
  /** The id that gives a friend this deal; absent while the deal is sealed. */
  deal?: string;
  seq: number;
  home: number;
  moves: number;
  /** Gestures that can be undone. */
  undos: number;
  status: Status;
  /** The clock now, or where it stopped. */
  elapsed_ms: number;
  assisted: boolean;
  /** A win kept off the board until an operator clears it. */
  held: boolean;
}

export interface State extends TableState {
  type: "state";
  /** Rises each time a socket takes control of the attempt. */
  epoch: number;
  /** The epoch of the last accepted action. Above the last `epoch` we were given, another socket has acted. */
  moved_epoch: number;
}

/** Carries the whole view after `undo`, `restart` and `finish`. */
export interface Ack extends Partial<View> {
  type: "ack";
  seq: number;
  home: number;
  status: Status;
  moves: number;
  undos: number;
  elapsed_ms: number;
  drawn?: Card;
  held?: boolean;
}

export interface Reject {
  type: "reject";
  seq: number;
  code: string;
  message: string;
}

export interface Hint {
  type: "hint";
  seq: number;
  verdict: Verdict;
  /** Absent when no move is legal. */
  move?: string;
}

export interface Outlook {
  type: "outlook";
  seq: number;
  verdict: Verdict;
  /** Gestures to undo to reach the latest position known to win; absent if none is known, or this one is. */
  back?: number;
}

export interface Board {
  type: "board";
  game: string;
  day: string;
  by: Order;
  total: number;
  finishers: number;
  closed: boolean;
  /** The top 20. */
  entries: Entry[];
  /** With `live`: how many have moved in the last two minutes, and the 20 furthest on. */
  playing_total?: number;
  playing?: Entry[];
}

/** Where the signed-in watcher stands on the watched board. */
export interface Rank {
  type: "rank";
  game: string;
  day: string;
  by: Order;
  me: Entry;
  /** Up to two entries either side, with `me` among them. */
  around: Entry[];
}

export interface Ghost {
  attempt: string;
  name: string;
  role: "leader" | "median" | "chosen" | "rival";
  /** Cards home at my elapsed time. */
  home: number;
  /** Their time, if they won. */
  time_ms?: number;
  /** Playing right now. */
  live: boolean;
}

export interface Ghosts {
  type: "ghosts";
  attempt: string;
  elapsed_ms: number;
  ghosts: Ghost[];
}

/** Another player's table. */
export interface Spectated extends TableState {
  type: "table";
}

export interface Room {
  type: "room";
  room: string;
  game: string;
  grade?: Grade;
  /** Races started so far. */
  round: number;
  phase: "lobby" | "countdown" | "racing" | "podium";
  starts_in_ms?: number;
  ends_in_ms?: number;
  members: { name: string; host: boolean; present: boolean }[];
  /** The present or last race, ordered by time. */
  entries: Entry[];
  /** Whether I am the host. */
  host: boolean;
  /** My attempt in the present or last race. `play` it once the phase is `racing`. */
  attempt?: string;
}

export interface Failure {
  type: "error";
  code: string;
  message: string;
  /** The type of the message refused; absent when the server speaks unasked. */
  for?: string;
}

export type ServerMessage =
  | { type: "welcome"; name: string; guest: boolean }
  | { type: "pong" }
  | State
  | Ack
  | Reject
  | Hint
  | Outlook
  | Board
  | Rank
  | Ghosts
  | Spectated
  | Room
  | Failure;

export type PlayRequest =
  | { daily: string; day?: string }
  | { practice: string; winnable?: boolean; grade?: Grade }
  | { deal: string }
  | { fork: string; at: number }
  | { attempt: string };

export type Subscription = "watch" | "ghosts" | "spectate" | "room";

export type ClientMessage =
  | { type: "auth"; token: string }
  | { type: "ping" }
  | ({ type: "play" } & PlayRequest)
  | { type: "move"; seq: number; move: string }
  | { type: "hint" }
  | { type: "outlook" }
  | { type: "watch"; daily: string; day?: string; by?: Order; live?: boolean }
  | { type: "ghosts"; chosen?: string }
  | { type: "spectate"; attempt: string }
  | { type: "spectate"; daily: string; day?: string }
  | { type: "room"; room: string }
  | { type: "stop"; what: Subscription };
