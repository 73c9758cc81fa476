import type { Card, Rules } from "../api/messages";
import { finishMoves } from "./automatic";
import { undoCount } from "./notation";
import { dealPosition, type Position, play } from "./position";

/**
 * The deal's position, then the one after each action. An action is a single move, a gesture, or anything else
 * that a replay lists. Throws at the first that the rules forbid.
 */
export function frames(rules: Rules, deal: { piles: Card[][]; stock: Card[] }, actions: string[]): Position[] {
  const standing = [dealPosition(rules, deal)];
  const shown = [...standing];
  actions.forEach((action, i) => {
    const last = standing.at(-1) as Position;
    const undone = action === "restart" ? standing.length - 1 : undoCount(action);
    if (undone > 0 && undone < standing.length) {
      standing.length -= undone;
    } else if (!["restart", "resign", "hint"].includes(action)) {
      const next = play(rules, last, action === "finish" ? finishMoves(last).join(" ") : action);
      if (!next) throw new Error(`Move ${i + 1} (${action}) is against the rules.`);
      standing.push(next);
    }
    shown.push(standing.at(-1) as Position);
  });
  return shown;
}
