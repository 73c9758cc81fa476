// What has happened to a player, and what waits for them, as cards for the home page.

import type { Career, Home, Today, TournamentSummary } from "../api/resources";
import { gameName } from "../api/server";
import { isMyTurn, matchLink, resultInWords, sidesOf } from "../challenge/match";
import type { Match } from "../challenge/types";
import { whenText } from "../tournament/words";
import { addDays, formatDay } from "../ui/days";
import type { IconName } from "../ui/Icon";
import { isolate } from "../ui/Name";
import { formatClock } from "../ui/time";
import { count, ordinal } from "../ui/words";

export interface NewsItem {
  icon: IconName;
  headline: string;
  detail: string;
  href: string;
  /** It is good news, or something to act on. */
  bright?: boolean;
}

const DAY_MS = 86_400_000;
const MOST_OF_A_KIND = 3;

/** What can be acted on comes first. */
export function newsOf({ career, challenges, tournaments }: Home, today: Today): NewsItem[] {
  const isSoon = ({ phase, starts_at }: TournamentSummary) =>
    phase !== "lobby" || (!!starts_at && Date.parse(starts_at) - Date.parse(today.now) < DAY_MS);
  return [
    tournaments.coming.filter(isSoon).map((t) => tournament(t, today)),
    challenges?.matches.filter(isMyTurn).map(challenge),
    career?.places.toSorted((a, b) => a.entry.rank - b.entry.rank).map((one) => place(one, today)),
    career?.overtakes.map(overtake),
  ].flatMap((items) => items?.slice(0, MOST_OF_A_KIND) ?? []);
}

function tournament(t: TournamentSummary, { now }: Today): NewsItem {
  let when = whenText(t);
  if (t.phase === "lobby" && t.starts_at) {
    const start = new Date(t.starts_at);
    const sameDay = start.toDateString() === new Date(now).toDateString();
    const day = !sameDay ? "Tomorrow" : start.getHours() >= 17 ? "Tonight" : "Today";
    when = `${day} at ${start.toLocaleTimeString(undefined, { hour: "numeric", minute: "2-digit" })}`;
  }
  return {
    icon: "calendar",
    headline: `${when}: ${isolate(t.name)}`,
    detail: t.entered
      ? `Tournament, ${count(t.players, "player")}. You are in.`
      : `A tournament of ${count(t.players, "player")} so far`,
    href: `/tournament/${t.tournament}`,
    bright: t.entered && t.phase !== "lobby",
  };
}

function challenge(match: Match): NewsItem {
  const { other } = sidesOf(match);
  return {
    icon: "play",
    headline: `Your turn against ${isolate(other.name)}`,
    detail: `A challenge at ${gameName(match.game)}${other.result?.over ? `: beat ${resultInWords(other)}` : ""}`,
    href: matchLink(match),
    bright: true,
  };
}

function place({ game, day, total, entry }: Career["places"][number], today: Today): NewsItem {
  const when = day === addDays(today.day, -1) ? "yesterday" : `on ${formatDay(day)}`;
  return {
    icon: "podium",
    headline: `You finished ${ordinal(entry.rank)} of ${total.toLocaleString("en")} ${when}`,
    detail: `${gameName(game)}, ${entry.won ? `won in ${formatClock(entry.time_ms)}` : `${entry.home} cards home`}`,
    href: `/board/${game}/${day}`,
    bright: entry.won && !entry.assisted && entry.rank <= Math.min(3, Math.ceil(total / 2)),
  };
}

function overtake({ game, day, total, entry, count: passed, names }: Career["overtakes"][number]): NewsItem {
  const named = names.slice(0, passed > names.length ? 2 : undefined).map(isolate);
  const others = passed > named.length ? [count(passed - named.length, "other")] : [];
  const who = new Intl.ListFormat("en-GB").format([...named, ...others]);
  const now = `You are now ${ordinal(entry.rank)} of ${total.toLocaleString("en")}`;
  const where = ` at ${gameName(game)}`;
  return {
    icon: "people",
    // One rival often passes in several games, and those headlines should differ. A list of names leaves no room.
    headline: `${who} passed you${passed === 1 ? where : ""}`,
    detail: passed === 1 ? now : now + where,
    href: `/board/${game}/${day}`,
  };
}
