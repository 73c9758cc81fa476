// What an action does to a game, as far as the player can know before the server answers.

import type { Ack, Rules, TableState } from "../api/messages";
import { finishMoves } from "../rules/automatic";
import { undoCount, words } from "../rules/notation";
import { type Position, play, seenPosition } from "../rules/position";

export interface Tally {
  position: Position;
  /** The gestures that stand and the position before each, the last last. It starts where this page came in. */
  history: { before: Position; gesture: string }[];
  undos: number;
  moves: number;
  /** An undo has gone back past the history, so `position` is out of date until the server's answer. */
  blind?: boolean;
}

export function tallyOf(state: TableState): Tally {
  return { position: seenPosition(state), history: [], undos: state.undos, moves: state.moves };
}

/** Undefined if the rules forbid the action. */
export function foresee(rules: Rules, tally: Tally, action: string): Tally | undefined {
  const { position, history, undos, moves } = tally;
  if (action === "resign") return tally;
  if (action === "restart" || undoCount(action) > 0) {
    const back = undoCount(action) || undos;
    if (back > undos) return undefined;
    if (back === 0) return tally;
    const earlier = history.at(-back);
    if (!earlier) return { position, history: [], undos: undos - back, moves, blind: true };
    return { position: earlier.before, history: history.slice(0, -back), undos: undos - back, moves };
  }
  const gesture = action === "finish" ? finishMoves(position).join(" ") : action;
  const next = gesture && !tally.blind && play(rules, position, gesture);
  if (!next) return undefined;
  return {
    position: next,
    history: [...history, { before: position, gesture }],
    undos: undos + 1,
    moves: moves + words(gesture).length,
  };
}

/** The tally once the server has accepted an action. Whatever the server says overrules what was foreseen. */
export function confirm(rules: Rules, tally: Tally, action: string, answer: Ack): Tally {
  const drawn = tally.position.upcoming.length === 0 ? answer.drawn : undefined;
  const knowing = drawn ? { ...tally, position: { ...tally.position, upcoming: [drawn] } } : tally;
  const { position, history } = foresee(rules, knowing, action) ?? tally;
  return overrule({ position, history, undos: answer.undos, moves: answer.moves }, answer);
}

/** Takes the view from a message that has one, keeping what is known of the stock if it still applies. */
export function overrule(tally: Tally, answer: Ack | TableState): Tally {
  if (!answer.piles) return tally;
  const { stock, passes_left, upcoming } = tally.position;
  const same = answer.stock === stock && answer.passes_left === passes_left;
  const position = seenPosition(answer as TableState, same ? upcoming : []);
  return { position, history: tally.history, undos: answer.undos, moves: answer.moves };
}
