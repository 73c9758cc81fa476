import type { AttemptDetail, Finish } from "../api/resources";
import { outcome } from "../race/outcome";
import { DECKS } from "../rules/cards";
import { formatDate } from "../ui/days";
import { count, ordinal } from "../ui/words";

const BLOCKS = "▁▂▃▄▅▆▇█";
const WIDTH = 12;

/** A result to paste to friends. It names no card and no move, and does not link to the replay. */
export function shareText(finish: Finish, site: { club: string; game: string; url: string }): string {
  const { game, day, kind, moves, standing, assisted, medal, pacers, late } = finish.game;
  const daily = kind === "daily" && day;
  const joined = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");
  return [
    joined(site.club, site.game, daily ? formatDate(day) : kind === "room" ? "race" : kind),
    joined(outcome(finish.game), count(moves, "move"), assisted && "assisted"),
    sparkline(finish.game) +
      (standing && !late ? ` ${ordinal(standing.rank)} of ${standing.total.toLocaleString("en")}` : ""),
    joined(
      medal && `🏅 beat the ${pacers.find((pacer) => pacer.medal === medal)?.name}`,
      finish.streak_grew && finish.streak.current > 1 && `🔥 ${finish.streak.current} days`,
      finish.personal_best && finish.other_best_ms !== undefined && "personal best",
    ),
    daily ? `${site.url}/board/${game}/${day}` : site.url,
  ]
    .filter(Boolean)
    .join("\n");
}

/** Cards home at even steps of the attempt's time. */
function sparkline({ progress, time_ms }: AttemptDetail): string {
  return Array.from({ length: WIDTH }, (_, i) => {
    const home = progress.findLast(([ms]) => ms * WIDTH <= time_ms * (i + 1))?.[1] ?? 0;
    return BLOCKS[Math.floor((home / DECKS) * (BLOCKS.length - 1))];
  }).join("");
}
