// What the finish says of a game's place, the streak and the personal best.

import type { AttemptDetail, Finish, Pacer } from "../api/resources";
import { gap, verdict } from "../pacers/verdict";
import { formatClock } from "../ui/time";
import { ordinal } from "../ui/words";

/** How a game did against the pacers. For a loss, that is what can truly be said in its favour. */
export function bannerLine({ game, rivals }: Finish): string {
  const { status, pacers, home, time_ms, par, assisted, head_start } = game;
  if (status === "won") return pacers.length > 0 ? verdict(game) : "";
  if (!par) return "This was any shuffle, so there may have been no way to win it.";
  if (pacers.length > 0 && !pacers.some(({ won }) => won)) return "A tough deal: no pacer won it either.";
  const homeThen = (progress: number[][]) => progress.findLast(([ms = 0]) => ms <= time_ms)?.[1] ?? 0;
  const behind = rivals.find(({ medal, progress }) => medal && homeThen(progress) < home);
  if (behind && !assisted && !head_start) return `At ${formatClock(time_ms)} you were ahead of the ${behind.name}.`;
  return "Not this time. The deal can be won, though it takes some luck too.";
}

export interface Tile {
  value: string;
  /** Smaller words after the value. */
  unit?: string;
  note: string;
  /** It is news to be glad of. */
  bright?: boolean;
}

export function placeTile(game: AttemptDetail): Tile {
  const { standing, pacers } = game;
  if (game.struck) return { value: "Struck", note: "Off the board" };
  if (game.held) return { value: "Held", note: "Until an organiser has looked" };
  if (standing) {
    const bright = standing.rank === 1 && game.status === "won" && !game.assisted && !game.late;
    const unit = `of ${standing.total.toLocaleString("en")}`;
    return { value: ordinal(standing.rank), unit, note: placeNote(game, bright), bright };
  }
  if (pacers.length === 0 || game.assisted || game.head_start) return { value: "–", note: "Practice is not ranked" };
  const rank = 1 + pacers.filter((pacer) => !isAhead(game, pacer)).length;
  return { value: ordinal(rank), unit: `of ${pacers.length + 1}`, note: "Against the pacers", bright: rank === 1 };
}

const isAhead = ({ home, time_ms }: AttemptDetail, pacer: Pacer) =>
  home > pacer.home || (home === pacer.home && time_ms < pacer.time_ms);

function placeNote({ standing, status, late, assisted, race_open, time_ms }: AttemptDetail, first: boolean): string {
  const winner = standing?.winner;
  if (late) return "As you stood at the close";
  if (!race_open) return "Final";
  if (first) return "Yours is the time to beat";
  if (status !== "won" || assisted || !winner) return "So far";
  return `${gap(winner.time_ms, time_ms).replace("under", "Under")} off the lead`;
}

export function streakTile({ streak, streak_grew, next_daily }: Finish): Tile {
  const { current, at_stake, best, week } = streak;
  const today = week.at(-1)?.mark;
  const tile = { value: String(current), unit: current === 1 ? "day" : "days" };
  if (streak_grew) {
    const note = current === 1 ? "Come back tomorrow for 2" : current === best ? "Your longest" : "Kept for today";
    return { ...tile, note, bright: true };
  }
  if (today === "won" || (today === "voided" && current > 0)) return { ...tile, note: "Safe for today" };
  if (at_stake > 0) return { ...tile, note: next_daily ? "Win a daily today to keep it" : "No daily is left today" };
  if (current > 0) return { ...tile, note: "Only a win of yesterday’s race keeps it" };
  return { ...tile, note: next_daily ? "A daily win starts one" : "Start one tomorrow" };
}

export function bestTile({ game, personal_best, other_best_ms: other }: Finish): Tile {
  if (personal_best) {
    const note = other === undefined ? "Your first in this game" : `New, by ${gap(game.time_ms, other)}`;
    return { value: formatClock(game.time_ms), note, bright: true };
  }
  const won = game.status === "won";
  const value = other === undefined ? "–" : formatClock(other);
  if (!won) return { value, note: other === undefined ? "Your first win sets it" : "Time to beat" };
  if (other !== undefined && game.time_ms > other)
    return { value, note: `This was ${gap(other, game.time_ms)} slower` };
  return { value, note: game.time_ms === other ? "You matched it" : whyNoBest(game) };
}

function whyNoBest({ assisted, held, struck, late, head_start }: AttemptDetail): string {
  if (assisted) return "A win with help sets none";
  if (held || struck) return `A ${held ? "held" : "struck"} win sets none`;
  if (late) return "A win after the close sets none";
  return head_start ? "A head start sets none" : "A deal played before sets none";
}
