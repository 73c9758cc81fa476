// Who a player is racing, and how they stand against them, in words.

import type { Entry, Ghost } from "../../api/messages";
import { DECKS } from "../../rules/cards";
import { count } from "../../ui/words";

/** A person or a pacer, as they stand at the player's own time. */
export interface Rival extends Omit<Ghost, "live"> {
  /** Why they have stopped short of a win, or are not playing now. */
  stopped?: string;
}

/** The racers of a room or a round, who all started together. */
export interface Field {
  entries: Entry[];
  /** A word for one who has not ended and is not playing either, such as "left". */
  absence?(entry: Entry): string | undefined;
}

/** How many people have lanes. A daily has fewer, because its board stands under them. */
const MAX_PEOPLE = { field: 7, daily: 4 };

interface Sources {
  /** The player's attempt, and its cards home. */
  mine: string;
  home: number;
  ghosts: Ghost[];
  challenger?: Ghost;
  field?: Field;
}

/** The pacers, then the people. Of a crowd there is room for the one in front, and those nearest to the player. */
export function rivalsOf({ mine, home, ghosts, challenger, field }: Sources): Rival[] {
  const pacers = ghosts
    .filter(({ role }) => role === "pacer")
    .map((ghost) => ({ ...ghost, stopped: ghost.resigned ? "resigned" : undefined }));
  const racers = field?.entries.map((entry) => racerOf(entry, field)) ?? ghosts;
  const others = racers.filter(
    ({ attempt, name }) => attempt !== mine && name !== challenger?.name && !pacers.some((p) => p.attempt === attempt),
  );
  const people: Rival[] = challenger ? [challenger, ...others] : others;
  const most = Math.max(...people.map((rival) => rival.home));
  const inFront = people.find((rival) => rival.home === most);
  const distance = (rival: Rival) => (rival === inFront || rival.role !== "rival" ? -1 : Math.abs(rival.home - home));
  const shown = people.sort((a, b) => distance(a) - distance(b)).slice(0, field ? MAX_PEOPLE.field : MAX_PEOPLE.daily);
  return [...pacers, ...shown.sort((a, b) => a.role.localeCompare(b.role) || a.name.localeCompare(b.name))];
}

function racerOf(entry: Entry, { absence }: Field): Rival {
  const { attempt, name, home, won, ended, time_ms } = entry;
  if (won) return { attempt, name, home, role: "rival", time_ms };
  return { attempt, name, home, role: "rival", stopped: ended ? "resigned" : absence?.(entry) };
}

/** Most cards home first, and winners by their time. Those who are level keep their order. */
export function inRaceOrder<T extends Pick<Rival, "home" | "time_ms">>(racers: T[]): T[] {
  const winTime = ({ home, time_ms }: T) => (home === DECKS ? (time_ms ?? Number.MAX_SAFE_INTEGER) : 0);
  return racers.toSorted((a, b) => b.home - a.home || winTime(a) - winTime(b));
}

/** "Silver" for the Silver pacer. The marks around a name isolate it, as <bdi> does. */
export const shortName = ({ medal, name }: Rival): string =>
  medal ? name.replace(/ pacer$/, "") : `\u2068${name}\u2069`;

/**
 * The gap to the rival who matters most: one that the player chose, or else the nearest. One who has won, or who
 * stopped and has been passed, counts only if there is nobody else.
 */
export function describeGap(rivals: Rival[], home: number): string | undefined {
  const settled = (rival: Rival) => rival.home === DECKS || (!!rival.stopped && rival.home < home);
  // The quarter makes one who is ahead matter more than one who is as far behind.
  const distance = (rival: Rival) => Math.abs(rival.home - home - 0.25) + (settled(rival) ? DECKS : 0);
  const [nearest] = [...rivals].sort((a, b) => distance(a) - distance(b));
  const rival = rivals.find((one) => one.role === "chosen" && !settled(one)) ?? nearest;
  if (!rival) return undefined;
  const name = shortName(rival);
  if (rival.home === DECKS) return `${name} has finished${home === DECKS ? " too" : ""}`;
  if (rival.home === home) return `Level with ${name}`;
  return `${count(Math.abs(rival.home - home), "card")} ${rival.home < home ? "ahead of" : "behind"} ${name}`;
}

/** For each rival's attempt, whether the player was ahead the last time that the two were not level. */
export type Leads = Record<string, boolean | undefined>;

export interface News {
  text: string;
  good: boolean;
  /** The attempt of the rival that it is about. */
  about?: string;
}

/** The leads now, and an overtake if one has changed sides. Drawing level is none, and nor is the first lead. */
export function overtake(before: Leads, rivals: Rival[], home: number): [Leads, News?] {
  const leads: Leads = {};
  for (const { attempt, home: theirs } of rivals) leads[attempt] = theirs === home ? before[attempt] : home > theirs;
  const passed = rivals.filter(({ attempt }) => before[attempt] !== undefined && before[attempt] !== leads[attempt]);
  const rival = passed.find(({ medal }) => !medal) ?? passed[0];
  if (!rival) return [leads];
  const [good, name] = [home > rival.home, shortName(rival)];
  return [leads, { text: good ? `You passed ${name}` : `${name} passed you`, good, about: rival.attempt }];
}
