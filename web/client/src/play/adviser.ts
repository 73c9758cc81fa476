// Questions to the solver. One is open at a time, and an answer shows only in the position that it is for.

import { computed, signal } from "@preact/signals";
import type { ClientMessage, Hint, Outlook, ServerMessage } from "../api/messages";
import type { Seat } from "./seat";

export type Question = "hint" | "outlook";

export type Advice =
  | Hint
  | Outlook
  | { type: "thinking"; seq: number; question: Question }
  | { type: "unanswered"; seq: number; message: string };

export class Adviser {
  private readonly latest = signal<Advice | undefined>(undefined);
  private open = false;

  readonly advice = computed(() => {
    const advice = this.latest.value;
    return advice?.seq === this.seat.sitting.value?.seq ? advice : undefined;
  });

  constructor(
    private readonly seat: Seat,
    private readonly send: (message: ClientMessage) => void,
  ) {}

  ask(question: Question): void {
    const seq = this.seat.sitting.peek()?.seq;
    if (seq === undefined) return;
    this.latest.value = { type: "thinking", seq, question };
    this.press();
  }

  dismiss(): void {
    this.latest.value = undefined;
  }

  lost(): void {
    this.open = false;
  }

  /** Comes after the seat has seen the message. */
  received(message: ServerMessage): void {
    const waiting = this.advice.peek();
    if (message.type === "hint" || message.type === "outlook") {
      this.open = false;
      this.seat.markAssisted();
      const wanted = waiting?.type === "thinking" && waiting.question === message.type && waiting.seq === message.seq;
      if (wanted) this.latest.value = message;
    } else if (message.type === "error" && (message.for === "hint" || message.for === "outlook")) {
      this.open = false;
      if (waiting?.type === "thinking")
        this.latest.value = { type: "unanswered", seq: waiting.seq, message: message.message };
    } else if (message.type === "state") {
      this.open = false;
    }
    this.press();
  }

  /** Sends the waiting question once the server has the position that it is about. */
  private press(): void {
    const advice = this.advice.peek();
    if (advice?.type !== "thinking" || this.open) return;
    if (!this.seat.inControl || this.seat.sitting.peek()?.unconfirmed) return;
    this.open = true;
    this.send({ type: advice.question });
  }
}
