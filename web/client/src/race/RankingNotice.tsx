import type { Attempt } from "../api/resources";
import { whyHeld } from "../fairplay/words";

/** Says why an attempt does not stand on its board where its time would put it. */
export function RankingNotice({ attempt }: { attempt: Attempt }) {
  const text = explain(attempt);
  return text ? <p class="notice small">{text}</p> : null;
}

function explain({ kind, struck, held, late, assisted, time_ms }: Attempt): string | undefined {
  if (kind === "practice") return undefined;
  if (struck) return "An organiser has struck this result from the board.";
  if (held) return whyHeld(time_ms);
  if (late) return "This game ended after its race had closed. It is kept, but its ending is not ranked.";
  if (!assisted) return undefined;
  const help = kind === "daily" ? "the solver or a bot" : "the solver";
  return `This game had help from ${help}, so it ranks after all unassisted ones.`;
}
