// Keeps the session in step with the server: takes control of the attempt, sends the queue, and handles the answers.
// docs/programmers/protocol.md gives the rules that this follows.

import type { Ack, Failure, PlayRequest, Reject, State, Subscription } from "../../api/messages";
import { backoff, isTemporary } from "../../live/retry";
import { hasEnded } from "../../race/outcome";
import { refuse } from "./feedback";
import { confirm, type GameState, gameOf, predictAll, withServerView } from "./predict";
import type { SavedQueue, SessionState, Update } from "./state";
import { isStopped } from "./view";

/** The most actions left unanswered: half of what the server allows. */
const WINDOW = 32;

/** An ack that takes longer than this is late. It is also the longest that an intent waits for one. */
const OVERDUE_MS = 1000;

/** Errors that mean that this socket no longer controls the attempt, unless they answer a subscription. */
const CONTROL_ERRORS = ["superseded", "unavailable", "not_playing"];
const SUBSCRIPTIONS: Record<Subscription, true> = {
  watch: true,
  club: true,
  changes: true,
  ghosts: true,
  spectate: true,
  room: true,
  tournament: true,
};

/** Nothing that was sent on an earlier socket will be answered. */
export function onConnection({ state }: Update, connected: boolean): void {
  state.connection = connected ? "open" : "closed";
  state.questionOpen = false;
  if (!isStopped(state.phase)) state.phase = { name: "idle" };
}

export function retryNow({ state }: Update): void {
  if (state.phase.name === "retrying") state.phase = { name: "idle" };
}

/** The player wants the game here, so the request drops its `epoch` and takes the attempt whoever has moved. */
export function takeBack({ state }: Update): void {
  if (state.phase.name !== "superseded" || !state.confirmed) return;
  state.phase = { name: "idle" };
  state.request = { attempt: state.confirmed.attempt.attempt };
}

/** A background tab with nothing to send or to deal stays idle, so that it does not take the game from the tab in use. */
export function requestControl({ state, effects }: Update): void {
  const wanted = state.visible || state.queue.length > 0 || !("attempt" in state.request);
  if (state.phase.name !== "idle" || state.connection === "closed" || !wanted) return;
  state.phase = { name: "opening" };
  effects.push({ type: "send", message: { type: "play", ...state.request } });
}

export function sendQueue({ state, effects }: Update): void {
  const { phase, confirmed } = state;
  if (phase.name !== "playing" || !confirmed) return;
  const due = state.queue.slice(phase.sent, WINDOW);
  const firstSeq = confirmed.attempt.seq + phase.sent + 1;
  for (const [i, move] of due.entries()) {
    effects.push({ type: "send", message: { type: "move", seq: firstSeq + i, move } });
  }
  state.phase = { name: "playing", sent: phase.sent + due.length };
}

/** Gives the oldest unanswered action `OVERDUE_MS`, counted from when it became the oldest. */
export function watchForLateAck({ state, effects }: Update, before: SessionState): void {
  const awaited = awaitedSeq(state);
  if (awaited === undefined || awaited === awaitedSeq(before)) return;
  effects.push({ type: "startTimer", timer: "overdue", ms: OVERDUE_MS });
}

export function onOverdue({ state }: Update): void {
  state.overdue = awaitedSeq(state) !== undefined;
}

function awaitedSeq({ phase, confirmed }: SessionState): number | undefined {
  return phase.name === "playing" && phase.sent > 0 && confirmed ? confirmed.attempt.seq + 1 : undefined;
}

export function onState(current: Update, attempt: State): void {
  const { state } = current;
  if (state.phase.name !== "opening" || !answers(attempt, state.request)) return;
  const game = reconcile(current, attempt);
  state.confirmed = { attempt, game, receivedAt: current.now };
  state.request = { attempt: attempt.attempt, epoch: attempt.epoch };
  state.phase = { name: "playing", sent: 0 };
  state.overdue = false;
  state.questionOpen = false;
}

/** The socket outlives pages, so a `state` may answer the request of the page before this one. */
function answers(state: State, request: PlayRequest): boolean {
  if ("attempt" in request) return state.attempt === request.attempt;
  if ("daily" in request) return state.kind === "daily" && state.game === request.daily;
  return state.kind === "practice" && state.seq === 0;
}

/** Returns the game that the server has, and leaves in the queue only what is still to be sent. */
function reconcile(current: Update, attempt: State): GameState {
  const { state } = current;
  const known = lastKnown(current, attempt.attempt);
  if (!known) {
    state.safeMovesDue = attempt.seq === 0;
    return gameOf(attempt);
  }

  const { epoch, seq, game, queue } = known;
  const stored = attempt.seq - seq;
  const movedElsewhere = attempt.moved_epoch > epoch || stored < 0 || stored > queue.length;
  if (movedElsewhere) {
    if (queue.length > 0) rollBack(current, "This game went on elsewhere, and that has replaced your last moves here.");
    state.redoStack = [];
    return gameOf(attempt);
  }

  state.queue = queue.slice(stored);
  return withServerView(predictAll(attempt.rules, game, queue.slice(0, stored)), attempt);
}

/** What this session knew before the server's `state`. A new session takes up what an earlier one saved. */
function lastKnown({ state: { confirmed, queue }, savedQueue }: Update, attempt: string): SavedQueue | undefined {
  if (!confirmed) return savedQueue(attempt);
  return { epoch: confirmed.attempt.epoch, seq: confirmed.attempt.seq, game: confirmed.game, queue };
}

export function onAck({ state }: Update, ack: Ack): void {
  const { phase, confirmed } = state;
  const [action, ...rest] = state.queue;
  if (phase.name !== "playing" || !confirmed || !action || ack.seq !== confirmed.attempt.seq + 1) return;

  const attempt = { ...confirmed.attempt, seq: ack.seq, status: ack.status, held: ack.held ?? false };
  // A running clock is left alone, or it would stutter with the network.
  if (hasEnded(ack)) attempt.elapsed_ms = ack.elapsed_ms;
  state.confirmed = { ...confirmed, attempt, game: confirm(attempt.rules, confirmed.game, action, ack) };
  state.queue = rest;
  state.phase = { name: "playing", sent: phase.sent - 1 };
  state.overdue = false;
  state.failures = 0;
}

/** The actions sent after a rejected one are rejected too. Opening the attempt again skips those answers. */
export function onReject(current: Update, reject: Reject): void {
  if (current.state.phase.name !== "playing") return;
  current.state.phase = { name: "idle" };
  rollBack(current, `That move was taken back: ${reject.message}.`);
}

export function onError(current: Update, error: Failure): void {
  const { state } = current;
  const playRefused = state.phase.name === "opening" && error.for === "play";
  const controlLost = state.phase.name === "playing" && endsControl(error);
  if (!playRefused && !controlLost) return;

  if (error.code === "superseded") {
    state.phase = { name: "superseded" };
  } else if (playRefused && !isTemporary(error.code)) {
    state.phase = { name: "refused", error };
  } else {
    // A server that is proving a deal is not in trouble, and a long pause would outlast the proof.
    const failures = error.code === "not_ready" ? Math.min(state.failures, 2) : state.failures;
    current.effects.push({ type: "startTimer", timer: "retry", ms: backoff(failures, current.random) });
    state.phase = { name: "retrying" };
    state.retryReason = error.message;
    state.failures++;
  }
}

function endsControl(error: Failure): boolean {
  if (error.for && error.for in SUBSCRIPTIONS) return false;
  return error.for === "move" || CONTROL_ERRORS.includes(error.code);
}

/** Takes back all that is shown but not confirmed. */
function rollBack(current: Update, text: string): void {
  const { state } = current;
  state.queue = [];
  state.waiting = [];
  state.redoStack = [];
  state.undoneFrom = undefined;
  state.automationPaused = true;
  refuse(current, { text });
}
