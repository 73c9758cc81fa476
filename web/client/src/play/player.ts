// Turns what the player means into actions: clicks, drops, undo and redo, and the moves that follow by themselves.

import { batch, signal } from "@preact/signals";
import type { Rules } from "../api/messages";
import { finishMoves, safeMoves } from "../rules/automatic";
import { UNSEEN } from "../rules/cards";
import { describeLine, describeRefusal } from "../rules/describe";
import { type Grip, gestureBetween, type Plan, planClick, planDrop } from "../rules/gestures";
import { MAX_GESTURE, parseMove, type Source, type Target } from "../rules/notation";
import { cardsAt, type Position, play, stockMove } from "../rules/position";
import type { Seat } from "./seat";
import type { Tally } from "./tally";

type Intent =
  /** Without `to`, the cards go where a click sends them. */
  | { kind: "move"; grip: Grip; to?: Target }
  | { kind: "line"; line: string }
  | { kind: "undo"; count: number }
  | { kind: "draw" | "redo" | "restart" | "finish" | "resign" };

export type Cue = "draw" | "move" | "home" | "back" | "refused";

interface Remark {
  text: string;
  /** The cards that could not go. */
  grip?: Grip;
}

interface Surroundings {
  settings(): { safeMoves: boolean; autoComplete: boolean };
  /** Something has happened, to be heard and read out. */
  tell(cue: Cue, words: string): void;
}

/** A click this soon after a card went home by itself was meant for that card, not for the one under it. */
const COLLISION_MS = 450;

export class Player {
  /** Why the last thing asked did not happen. */
  readonly remark = signal<Remark | undefined>(undefined);
  /** Undone gestures, the next to redo last. */
  readonly undone = signal<string[]>([]);

  /** Intents wait here, in order, while a card that they need is on its way from the server. */
  private waiting: Intent[] = [];
  private readonly sweptAt = new Map<Source, number>();
  /** A draw must end its gesture, so the safe moves after it are still to be made. */
  private sweepOwed = false;
  /** After a rollback nothing is automatic until the player acts, or a refused move would be made for ever. */
  private rebuffed = false;
  /** The earliest position known, once an undo has gone back past it. */
  private leftBlind?: Position;
  /** The `seq` after our last action. If the seat's differs, the game has changed under us. */
  private seq?: number;

  constructor(
    private readonly seat: Seat,
    private readonly around: Surroundings,
  ) {
    seat.onRollback = (text) => {
      this.waiting = [];
      this.rebuffed = true;
      this.refuse(text);
    };
  }

  intend(intent: Intent): void {
    this.rebuffed = false;
    if (!this.repeats(intent)) this.waiting.push(intent);
    this.proceed();
  }

  /** A card whose move is waiting has not stirred, so another tap on it means that card, not the one under it. */
  private repeats(intent: Intent): boolean {
    if (intent.kind !== "move") return false;
    const last = this.waiting.findLast((other) => other.kind !== "move" || other.grip.from === intent.grip.from);
    return last?.kind === "move";
  }

  /** Does all that can be done now. To be called whenever the seat or the settings may have changed. */
  proceed(): void {
    const sitting = this.seat.sitting.peek();
    if (!sitting) return;
    batch(() => {
      if (sitting.seq !== this.seq) this.undone.value = [];
      this.inferUndone();
      if (this.seq === undefined && sitting.seq === 0) this.sweepOwed = true;
      for (let next = this.waiting[0]; next && this.canSee(next); next = this.waiting[0]) {
        this.waiting.shift();
        this.remark.value = undefined;
        this.carryOut(next);
      }
      if (this.waiting.length === 0 && !this.tally.blind && !this.rebuffed) this.automate();
      this.seq = this.seat.sitting.peek()?.seq;
    });
  }

  private get tally(): Tally {
    return this.seat.sitting.peek()?.shown as Tally;
  }

  private get rules(): Rules {
    return this.seat.sitting.peek()?.state.rules as Rules;
  }

  private canSee(intent: Intent): boolean {
    const { blind, position } = this.tally;
    const usesWaste =
      (intent.kind === "move" && intent.grip.from === "waste") ||
      (intent.kind === "redo" && this.undone.peek().at(-1)?.includes("w"));
    return !blind && !(usesWaste && position.waste.at(-1) === UNSEEN);
  }

  private carryOut(intent: Intent): void {
    const { position } = this.tally;
    if (intent.kind === "move") this.move(intent.grip, intent.to);
    else if (intent.kind === "line") this.gesture([intent.line]);
    else if (intent.kind === "undo") this.goBack(intent.count);
    else if (intent.kind === "redo") this.redo();
    else if (intent.kind === "draw") this.draw(position);
    else if (this.seat.act(intent.kind)) {
      this.undone.value = [];
      this.sweepOwed = intent.kind === "restart";
      if (intent.kind === "restart") this.around.tell("back", "Back at the deal.");
    }
  }

  private draw(position: Position): void {
    const move = stockMove(position);
    if (move) this.gesture([move]);
    else
      this.refuse(
        position.passes_left > 0
          ? "The stock and the waste are empty."
          : "The stock is empty, and this is the last pass.",
      );
  }

  private move(grip: Grip, to?: Target): void {
    const { position } = this.tally;
    if (to === undefined && Date.now() - (this.sweptAt.get(grip.from) ?? 0) < COLLISION_MS) return;
    if (cardsAt(position, grip.from).length < grip.count) return;
    const plan: Plan =
      to === undefined ? planClick(this.rules, position, grip) : planDrop(this.rules, position, grip, to);
    if ("moves" in plan) this.gesture(plan.moves);
    else this.refuse(describeRefusal(this.rules, position, grip, plan, to), grip);
  }

  /** Safe moves join the gesture that allowed them, so that one undo takes back both. */
  private gesture(moves: string[]): void {
    const drawing = moves.at(-1) === "d";
    const after = play(this.rules, this.tally.position, moves.join(" "));
    const safe = after && !drawing ? this.safeFrom(after).slice(0, MAX_GESTURE - moves.length) : [];
    if (!this.make([...moves, ...safe].join(" "))) return;
    this.undone.value = [];
    this.sweepOwed = drawing;
    this.swept(safe);
  }

  private swept(moves: string[]): void {
    for (const move of moves.map(parseMove)) if (typeof move === "object") this.sweptAt.set(move.from, Date.now());
  }

  private safeFrom(position: Position): string[] {
    return this.around.settings().safeMoves ? safeMoves(this.rules, position) : [];
  }

  private make(line: string): boolean {
    const before = this.tally.position;
    if (!this.seat.act(line)) return false;
    const cue = /^[dr]$/.test(line) ? "draw" : line.includes("f") ? "home" : "move";
    this.around.tell(cue, line === "d" ? "" : describeLine(this.rules, before, line));
    return true;
  }

  private goBack(count: number): void {
    const { history, position } = this.tally;
    if (!this.seat.act(count === 1 ? "undo" : `undo ${count}`)) return;
    const gestures = history.slice(-count).map(({ gesture }) => gesture);
    this.undone.value = [...this.undone.peek(), ...gestures.reverse()];
    if (count > history.length) this.leftBlind = history[0]?.before ?? position;
    this.sweepOwed = false;
    this.sweptAt.clear();
    this.around.tell("back", "Undone.");
  }

  /** What was played before this page was loaded can be redone only if the two positions tell what it was. */
  private inferUndone(): void {
    if (!this.leftBlind || this.tally.blind) return;
    const gesture = gestureBetween(this.rules, this.tally.position, this.leftBlind);
    this.undone.value = gesture ? [...this.undone.peek(), gesture] : [];
    this.leftBlind = undefined;
  }

  private redo(): void {
    const line = this.undone.peek().at(-1);
    if (line && this.make(line)) this.undone.value = this.undone.peek().slice(0, -1);
  }

  private automate(): void {
    if (this.sweepOwed && this.tally.position.waste.at(-1) !== UNSEEN) {
      this.sweepOwed = false;
      const safe = this.safeFrom(this.tally.position);
      if (safe.length > 0 && this.make(safe.join(" "))) this.swept(safe);
    }
    if (this.around.settings().autoComplete && finishMoves(this.tally.position).length > 0) this.seat.act("finish");
  }

  private refuse(text: string, grip?: Grip): void {
    this.remark.value = { text, grip };
    this.around.tell("refused", "");
  }
}
