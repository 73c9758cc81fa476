// One attempt, kept in step with the server: actions show at once, and are queued until they are acknowledged.

import { batch, signal } from "@preact/signals";
import type { Ack, ClientMessage, Failure, PlayRequest, Reject, ServerMessage, State } from "../api/messages";
import { backoff, isPassing } from "../live/pace";
import { hasEnded } from "../race/outcome";
import { confirm, foresee, overrule, type Tally, tallyOf } from "./tally";

/** Half of what the server allows to be unanswered. */
const WINDOW = 32;

export interface Sitting {
  /** The last `state`, with its status and marks kept up to date. Its view and counts are not. */
  state: State;
  /** When `state.elapsed_ms` was true, by this device's clock. */
  clockedAt: number;
  /** The game with every queued action made. */
  shown: Tally;
  /** The number that the last queued action has, or will have. */
  seq: number;
  unconfirmed: number;
  /** Actions are queued, and cannot be sent just now. */
  stalled: boolean;
}

export class Seat {
  readonly sitting = signal<Sitting | undefined>(undefined);
  /** Why there is no playing: `superseded`, or the refusal of `play`. */
  readonly failure = signal<Failure | undefined>(undefined);
  /** Why `play` is being asked again. */
  readonly holdUp = signal<string | undefined>(undefined);
  /** Whether the server is taking this seat's moves. */
  inControl = false;
  /** Told when moves that were shown have been taken back. */
  onRollback?: (why: string) => void;

  private state?: State;
  private clockedAt = 0;
  private confirmed?: Tally;
  private queue: string[] = [];
  private sent = 0;
  private asking = false;
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private request: PlayRequest,
    private readonly send: (message: ClientMessage) => void,
  ) {}

  /** Queues an action, unless the rules forbid it or the game is over. */
  act(action: string): boolean {
    const sitting = this.sitting.peek();
    if (!sitting || this.over() || !foresee(sitting.state.rules, sitting.shown, action)) return false;
    this.queue.push(action);
    this.flush();
    return true;
  }

  private over(): boolean {
    return hasEnded(this.state) || this.queue.includes("resign") || !!this.failure.peek();
  }

  /** Asks for control. It does nothing until any `failure` has been cleared, which is for the player to ask. */
  resume(): void {
    if (this.asking || this.failure.peek()) return;
    this.lost();
    this.asking = true;
    this.send({ type: "play", ...this.request });
  }

  /** Nothing that was sent will be answered. */
  lost(): void {
    clearTimeout(this.timer);
    this.inControl = this.asking = false;
    this.sent = 0;
  }

  markAssisted(): void {
    if (this.state) this.state = { ...this.state, assisted: true };
    this.flush();
  }

  received(message: ServerMessage): void {
    if (message.type === "state" && this.asking && this.answers(message)) this.seated(message);
    else if (message.type === "ack" && this.inControl) this.acked(message);
    else if (message.type === "reject" && this.inControl) this.rejected(message);
    else if (message.type === "error") this.failed(message);
  }

  /** The socket may still be answering the page before this one. */
  private answers(state: State): boolean {
    if ("attempt" in this.request) return state.attempt === this.request.attempt;
    if ("daily" in this.request) return state.kind === "daily" && state.game === this.request.daily;
    return state.kind === "practice" && state.seq === 0;
  }

  private seated(state: State): void {
    const landed = state.seq - (this.state?.seq ?? 0);
    const foreign = !this.state || state.moved_epoch > this.state.epoch || landed < 0 || landed > this.queue.length;
    if (foreign || !this.confirmed) {
      if (this.queue.splice(0).length > 0)
        this.onRollback?.("This game went on elsewhere, so your last moves here were dropped.");
      this.confirmed = tallyOf(state);
    } else {
      const foreseen = this.queue
        .splice(0, landed)
        .reduce((t, action) => foresee(state.rules, t, action) ?? t, this.confirmed);
      this.confirmed = overrule(foreseen, state);
    }
    this.request = { attempt: state.attempt };
    this.state = state;
    this.clockedAt = Date.now();
    this.asking = false;
    this.inControl = true;
    this.flush();
  }

  private acked(ack: Ack): void {
    const [action] = this.queue;
    if (!this.state || !this.confirmed || !action || ack.seq !== this.state.seq + 1) return;
    this.queue.shift();
    this.sent--;
    this.failures = 0;
    this.confirmed = confirm(this.state.rules, this.confirmed, action, ack);
    this.state = { ...this.state, seq: ack.seq, status: ack.status, held: ack.held ?? false };
    // While the clock runs it is left alone, or it would stutter with the network.
    if (hasEnded(ack)) this.state.elapsed_ms = ack.elapsed_ms;
    this.flush();
  }

  /** The moves sent after a refused one are refused too. A fresh `state` marks the end of those answers. */
  private rejected(reject: Reject): void {
    this.queue = [];
    this.resume();
    batch(() => {
      this.flush();
      this.onRollback?.(`That move was taken back: ${reject.message}.`);
    });
  }

  private failed(error: Failure): void {
    const aboutPlay = error.for === "play" && this.asking;
    const aboutControl = ["superseded", "unavailable", "not_playing"].includes(error.code) || error.for === "move";
    if (!aboutPlay && !(aboutControl && this.inControl && !isSubscription(error.for))) return;
    this.lost();
    this.holdUp.value = error.message;
    if (error.code === "superseded" || (aboutPlay && !isPassing(error.code))) this.failure.value = error;
    else this.timer = setTimeout(() => this.resume(), backoff(this.failures++));
    this.flush();
  }

  /** Sends what may be sent, and shows the game as it will be. */
  private flush(): void {
    const { state, confirmed, clockedAt, queue } = this;
    if (!state || !confirmed) return;
    for (; this.inControl && this.sent < Math.min(WINDOW, queue.length); this.sent++) {
      this.send({ type: "move", seq: state.seq + this.sent + 1, move: queue[this.sent] as string });
    }
    const shown = { ...queue.reduce((tally, action) => foresee(state.rules, tally, action) ?? tally, confirmed) };
    const stalled = !this.inControl && queue.length > 0;
    // An ack that changes nothing should not redraw the cards.
    const before = this.sitting.peek()?.shown.position;
    if (before && JSON.stringify(before) === JSON.stringify(shown.position)) shown.position = before;
    this.sitting.value = { state, clockedAt, shown, seq: state.seq + queue.length, unconfirmed: queue.length, stalled };
  }
}

const isSubscription = (type?: string) => ["watch", "ghosts", "spectate", "room"].includes(type ?? "");
