import { isolate } from "../ui/Name";
import { timeFormat } from "../ui/time";
import type { Match, Side } from "./types";

/** The two sides of one of the user's matches. */
export const sidesOf = ({ challenger, opponent }: Match) =>
  challenger.mine ? { me: challenger, other: opponent } : { me: opponent, other: challenger };

export const isMyTurn = (match: Match) => match.outcome === "waiting" && !sidesOf(match).me.result?.over;

export const matchLink = ({ challenge, match }: Match) => `/challenges/${challenge}?match=${match}`;

/** `4:07`, or `62 cards home`. Given its `match`, a time has the decimals that tell it from the other side's. */
export function resultInWords({ result }: Side, match?: Match): string {
  if (!result) return "not played yet";
  if (result.status !== "won") return result.over ? `${result.home} cards home` : "not finished";
  const times = [match?.challenger.result, match?.opponent.result].flatMap((one) =>
    one?.status === "won" ? one.time_ms : [],
  );
  return timeFormat(times)(result.time_ms);
}

/** How a match stands, as a sentence with no full stop. */
export function verdict(match: Match): string {
  const { outcome, challenger, opponent } = match;
  const sides = [challenger, opponent];
  if (outcome === "draw") return "A draw";
  if (outcome === "uncounted")
    return `Not counted: a win is ${sides.some(({ result }) => result?.struck) ? "struck" : "held"}`;
  if (outcome === "waiting") {
    const due = sides.filter(({ result }) => !result?.over);
    return due.some(({ mine }) => mine) ? "Your turn" : `Waiting for ${isolate((due[0] ?? opponent).name)}`;
  }
  const [winner, loser] = outcome === "challenger" ? [challenger, opponent] : [opponent, challenger];
  return `${winner.mine ? "You" : isolate(winner.name)} beat ${loser.mine ? "you" : isolate(loser.name)}`;
}
