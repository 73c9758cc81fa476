// A stay at one table: wires a seat, its player and its adviser to the socket, the settings and the speakers.

import { effect, signal, untracked } from "@preact/signals";
import type { PlayRequest } from "../api/messages";
import { attach, connection, send } from "../live/socket";
import { describeUncovered } from "../rules/describe";
import type { Position } from "../rules/position";
import { settings } from "../settings/settings";
import { Adviser } from "./adviser";
import { Player } from "./player";
import { Seat } from "./seat";
import { sound } from "./sound";

/** The socket controls one attempt at a time, which is the first one's here. All but the last have been left. */
const visits: Visit[] = [];

export class Visit {
  readonly seat: Seat;
  readonly player: Player;
  readonly adviser: Adviser;
  /** The last few things to read out. Each has a key of its own, so that the same words twice are read twice. */
  readonly spoken = signal<{ key: number; words: string }[]>([]);

  private readonly ending = new AbortController();
  private left = false;

  constructor(request: PlayRequest) {
    this.seat = new Seat(request, send);
    this.adviser = new Adviser(this.seat, send);
    this.player = new Player(this.seat, {
      settings: () => settings.peek(),
      tell: (cue, words) => {
        sound(cue);
        this.say(words);
      },
    });

    visits.at(-1)?.leave();
    visits.push(this);

    const { signal } = this.ending;
    document.addEventListener("visibilitychange", () => this.resumeIfWanted(), { signal });
    addEventListener("beforeunload", (event) => this.hasUnsavedMoves() && event.preventDefault(), { signal });
    for (const stop of [this.listen(), this.narrate(), settings.subscribe(() => this.player.proceed())]) {
      signal.addEventListener("abort", stop);
    }
  }

  /** The visit outlives its page until the server has all of its moves. */
  leave(): void {
    this.left = true;
    if (this.hasUnsavedMoves() || this.ending.signal.aborted) return;
    this.ending.abort();
    this.seat.lost();
    visits.splice(visits.indexOf(this), 1);
    visits[0]?.resumeIfWanted();
  }

  /** Takes the game back from the tab or device that took it. */
  takeBack(): void {
    this.seat.failure.value = undefined;
    this.resumeIfWanted();
  }

  say(words: string): void {
    const before = this.spoken.peek();
    if (words) this.spoken.value = [...before.slice(-2), { key: (before.at(-1)?.key ?? 0) + 1, words }];
  }

  private listen(): () => void {
    return attach({
      opened: () => {
        this.seat.lost();
        this.resumeIfWanted();
      },
      lost: () => {
        this.seat.lost();
        this.adviser.lost();
      },
      received: (message) => {
        this.seat.received(message);
        this.player.proceed();
        this.adviser.received(message);
        if (this.left) this.leave();
      },
    });
  }

  /** A tab in the background that reconnects must not take the game from the one being played in. */
  private resumeIfWanted(): void {
    const idle = document.hidden && this.seat.sitting.peek()?.unconfirmed === 0;
    if (visits[0] === this && !idle && !this.seat.inControl && connection.peek() === "open") this.seat.resume();
  }

  private hasUnsavedMoves(): boolean {
    return !this.seat.failure.peek() && !!this.seat.sitting.peek()?.unconfirmed;
  }

  private narrate(): () => void {
    let before: Position | undefined;
    return effect(() => {
      const now = this.seat.sitting.value?.shown.position;
      untracked(() => before && now && this.say(describeUncovered(before, now)));
      before = now;
    });
  }
}

let parked: Visit | undefined;

/** Keeps a visit for the page that comes next, so that a game just begun need not be asked for again. */
export function park(visit: Visit): void {
  parked = visit;
}

export function visitTo(attempt: string): Visit {
  const visit = parked;
  parked = undefined;
  return visit?.seat.sitting.peek()?.state.attempt === attempt ? visit : new Visit({ attempt });
}
