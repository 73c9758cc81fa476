import type { Status } from "../api/messages";
import type { Attempt } from "../api/resources";
import { DECKS } from "../rules/cards";
import { formatDate } from "../ui/days";
import { formatClock } from "../ui/time";

/** How an attempt stands, in a few words. Its cards home are the most that it ever had, which a restart does not lower. */
export function outcome(attempt: Pick<Attempt, "status" | "time_ms" | "home" | "held" | "struck" | "late">): string {
  const { status, time_ms, home } = attempt;
  if (status === "won") return `Won in ${formatClock(time_ms)}${unranked(attempt)}`;
  return status === "resigned" ? `Resigned, best ${home} home` : `Best ${home} of ${DECKS} home`;
}

/** Why a win is not on its board, as words to put after it. A plain win has none. */
export function unranked({ held, struck, late }: { held?: boolean; struck?: boolean; late?: boolean }): string {
  if (struck) return ", struck from the board";
  if (held) return ", held for review";
  return late ? ", after the close" : "";
}

/** For a board with no win at its top. It may still have assisted wins, which rank below every unassisted game. */
export const noWinYet = (finishers: number) => (finishers ? "No unassisted win yet" : "No win yet");

export const hasEnded = (attempt?: { status: Status }) => attempt?.status === "won" || attempt?.status === "resigned";

/** The kind of an attempt, in words: a daily with its date, a room's race, a tournament's round, practice or a pacer's run. */
export function kindLabel({
  kind,
  day,
  pacer,
  tournament,
}: Pick<Attempt, "kind" | "day" | "pacer" | "tournament">): string {
  if (tournament) return "Tournament round";
  if (pacer) return "Computer pacer";
  if (kind === "daily" && day) return `Daily, ${formatDate(day)}`;
  return kind === "room" ? "Room race" : "Practice";
}
