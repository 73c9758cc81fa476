import type { ComponentChildren } from "preact";
import type { Entry, Order } from "../api/messages";
import { useRoomReturnQuery } from "../rooms/roomReturn";
import { Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import { timeFormat, winTimeFormat } from "../ui/time";
import { FirstTryMark } from "./FirstTryMark";
import "./race.css";

/** What an open board says in place of its rows. */
export const NOBODY_YET = "Nobody has started\u00a0yet. First\u00a0place is free.";

interface Props {
  label: string;
  entries: Entry[];
  by?: Order;
  /** The user's attempt, and the entries around it, which are shown wherever on the board they are. */
  mine?: string;
  around?: Entry[];
  /** The user may see the cards, so ended attempts link to their replays. */
  unsealed?: boolean;
  /** Names link to profiles. */
  profiles?: boolean;
  /** How to write a time, if others stand beside these. */
  format?(ms: number): string;
}

export function Ranking({ label, entries, by = "time", mine, around = [], unsealed, profiles, format }: Props) {
  const roomQuery = useRoomReturnQuery();
  const rows = withNeighbours(entries, around);
  const time = format ?? winTimeFormat(rows);
  // Time ranks two unfinished games only if they have as many cards home.
  const reachedAt = ({ home }: Entry) => timeFormat(rows.filter((row) => row.home === home).map((row) => row.time_ms));
  return (
    <table class="data-table ranking" aria-label={label}>
      <RankingHead stars={rows.some(({ first_try }) => first_try)}>
        <th>Time</th>
        <th>Moves</th>
        {unsealed && (
          <th>
            <span class="visually-hidden">Replay</span>
          </th>
        )}
      </RankingHead>
      <tbody>
        {rows.map((entry, i) => (
          <tr key={entry.attempt} class={gapClass(rows, i)} aria-current={entry.attempt === mine ? "true" : undefined}>
            <td class="place">
              <Place rank={entry.rank} scored={entry.won && !entry.assisted} />
            </td>
            <th scope="row" class="text player-cell">
              <div>
                <Name name={entry.name} linked={profiles} bot={entry.bot} />
                {entry.assisted && <span class="badge">assisted</span>}
                {entry.first_try && <FirstTryMark />}
              </div>
            </th>
            <td class={entry.won && by === "time" ? "sort-key" : undefined}>
              {entry.won ? time(entry.time_ms) : <Unfinished entry={entry} time={reachedAt(entry)} />}
            </td>
            <td class={entry.won && by === "moves" ? "sort-key" : undefined}>{entry.moves}</td>
            {unsealed && (
              <td class="replay-cell">
                {entry.ended && (
                  <a href={`/replay/${entry.attempt}${roomQuery}`} aria-label={`Replay ${entry.name}’s game`}>
                    <Icon name="play" />
                  </a>
                )}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Marks a row whose rank does not follow on from the one above, as the user's own may not. */
export function gapClass(rows: { rank: number }[], i: number): string | undefined {
  const [above, row] = [rows[i - 1], rows[i]];
  return above && row && row.rank > above.rank + 1 ? "after-gap" : undefined;
}

/** The headings of rank and player, then those given. With `stars`, it also says what a star after a name means. */
export function RankingHead({ stars, children }: { stars?: boolean; children: ComponentChildren }) {
  return (
    <thead>
      <tr>
        <th class="place" aria-label="Rank">
          #
        </th>
        <th class="text">
          <span class="player-heading">Player</span>
          {stars && (
            <span class="star-key" aria-hidden="true">
              <FirstTryMark /> first try
            </span>
          )}
        </th>
        {children}
      </tr>
    </thead>
  );
}

/** A rank. The first three stand out if they have `scored`, though not in the colours of medals, which are the pacers'. */
export function Place({ rank, scored }: { rank: number; scored: boolean }) {
  return <span class={scored && rank <= 3 ? `top-place top-${rank}` : undefined}>{rank}</span>;
}

function Unfinished({ entry, time }: { entry: Entry; time(ms: number): string }) {
  return (
    <span class="soft">
      {entry.home} home{entry.time_ms > 0 && <span class="reached-at"> at {time(entry.time_ms)}</span>}
    </span>
  );
}

/**
 * Adds the user's neighbours before or after the entries, never among them: the two lists come in separate
 * messages, and their ranks may briefly disagree.
 */
function withNeighbours(entries: Entry[], around: Entry[]): Entry[] {
  const others = around.filter(({ attempt }) => !entries.some((entry) => entry.attempt === attempt));
  const first = entries[0]?.rank ?? 0;
  const last = entries.at(-1)?.rank ?? 0;
  return [...others.filter(({ rank }) => rank < first), ...entries, ...others.filter(({ rank }) => rank > last)];
}
