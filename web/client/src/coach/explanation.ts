import type { Review } from "../api/resources";
import { words } from "../rules/notation";

/** What a review found, and the cause of the loss if the solver gave one. */
export function explanation({ last, next, line, cause }: Review): string {
  const why = cause ? ` ${cause}` : "";
  if (last < 0) {
    return next === "unwinnable"
      ? `This deal is proved lost from the start.${why} No move of yours was to blame.`
      : "It knows no win from any position in your game, the deal included. That does not prove that there is none.";
  }
  const win = `${words(line).length} more moves`;
  if (next === "winnable") return `The solver wins from the position that you gave up, in ${win}.`;
  const after =
    next === "unwinnable"
      ? `After it the game is proved lost.${why}`
      : "That move may have been fine. After it the solver found no win and no proof of a loss: it is only not settled.";
  return `${after} Before it the solver, which knows the stock, wins in ${win}.`;
}
