// Follows the race of the game on the table: its rivals, its splits, and what has just happened in it.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { State } from "../../api/messages";
import type { Split, Splits } from "../../api/resources";
import { useResource } from "../../api/useResource";
import { useChallengeGhost } from "../../challenge/atTable";
import type { ChallengeRace } from "../../challenge/types";
import { useLive } from "../../live/useLive";
import { DECKS } from "../../rules/cards";
import { describeGap, type Field, type Leads, type News, overtake, rivalsOf } from "./rivals";
import { MARKS, splitNews } from "./splits";

/** How long news takes the place of the gap. */
const NEWS_MS = 4500;

export interface RaceProps {
  attempt: State;
  /** The player's cards home now. */
  home: number;
  /** The time on the player's own clock. */
  clock(): number;
  /** The match that the game counts in. */
  challenge?: ChallengeRace;
  field?: Field;
  /** The attempt that the player has chosen to race against. */
  chosen?: string;
  choose(attempt?: string): void;
}

/** The server has ghosts only for a deal that it has proved. */
export const isProved = ({ kind, grade }: State): boolean => kind !== "practice" || !!grade;

export function useRace({ attempt, home, clock, challenge, field, chosen }: RaceProps) {
  const mine = attempt.attempt;
  const message = useLive(isProved(attempt) ? { type: "ghosts", chosen } : null).ghosts;
  // Choosing a ghost subscribes anew, and the lanes should not empty meanwhile.
  const latest = useRef(message);
  if (message?.attempt === mine) latest.current = message;
  const ghosts = latest.current?.attempt === mine ? latest.current.ghosts : [];
  const rivals = rivalsOf({ mine, home, ghosts, field, challenger: useChallengeGhost(challenge, clock) });

  const [news, setNews] = useState<News>();
  useEffect(() => {
    const timer = setTimeout(() => setNews(undefined), NEWS_MS);
    return () => clearTimeout(timer);
  }, [news]);

  const leads = useRef<Leads>({});
  useLayoutEffect(() => {
    const [now, passed] = overtake(leads.current, rivals, home);
    leads.current = now;
    // A split is the rarer news, and an overtake does not cut it short.
    if (passed) setNews((shown) => (shown && !shown.about ? shown : passed));
  });

  const splits = useSplits(attempt, home, clock, setNews);
  // Only a tournament's round can be without pacers for good.
  const awaitsPacers = isProved(attempt) && !attempt.tournament && !rivals.some(({ medal }) => medal);
  const alone = latest.current ? "No rival in this race" : "Finding your rivals";
  const gap = describeGap(rivals, home) ?? (awaitsPacers ? "The pacers are on their way" : alone);
  return { rivals, awaitsPacers, gap, splits, news };
}

export type RaceState = ReturnType<typeof useRace>;

/** The server's times, and this page's own for the marks passed since, so that a split shows at once and offline. */
function useSplits(attempt: State, home: number, clock: () => number, tell: (news: News) => void): Split[] {
  // The query is ignored. It has the times fetched again after a reconnect, when the game may have gone on elsewhere.
  const { data } = useResource<Splits>(`/attempts/${attempt.attempt}/splits?epoch=${attempt.epoch}`);
  const stored = useRef<Splits>({ splits: [] });
  if (data) stored.current = data;
  const isTimed = !stored.current.head_start;
  const [timed, setTimed] = useState<Record<number, number>>({});
  const splits = MARKS.map((mark, i): Split => ({ home: mark, time_ms: timed[mark], ...stored.current.splits[i] }));

  const before = useRef(home);
  // Marks that were passed on another device have their times from the server alone.
  useLayoutEffect(() => {
    before.current = home;
  }, [attempt.epoch]);
  useLayoutEffect(() => {
    const passed = splits.filter(
      (split) => split.time_ms === undefined && before.current < split.home && split.home <= home,
    );
    before.current = home;
    const [last, time_ms] = [passed.at(-1), clock()];
    if (!last || !isTimed) return;
    setTimed({ ...timed, ...Object.fromEntries(passed.map((split) => [split.home, time_ms])) });
    if (last.home < DECKS) tell(splitNews({ ...last, time_ms }));
  }, [home]);

  // A win's time is the server's, as in the result.
  const winMs = attempt.status === "won" && isTimed ? attempt.elapsed_ms : undefined;
  return splits.map((split) => (split.home === DECKS ? { ...split, time_ms: winMs } : split));
}
