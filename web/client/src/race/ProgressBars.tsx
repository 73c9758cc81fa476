import type { Entry } from "../api/messages";
import { sealedToAll } from "../fairplay/sealing";
import { useRoomReturnQuery } from "../rooms/roomReturn";
import { DECKS } from "../rules/cards";
import { Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import { winTimeFormat } from "../ui/time";
import "./race.css";

interface Props {
  entries: Entry[];
  /** How many there are in all, if more than are listed. */
  total?: number;
  mine?: string;
  /** The user may see the cards, so each live table can be watched. */
  unsealed?: boolean;
  /** A word for a player who has not ended and is not playing either, such as "left". */
  absence?(entry: Entry): string | undefined;
  /** Whether an entry is a pacer, which is marked and has no table to watch. */
  isComputer?(entry: Entry): boolean;
}

/** A progress bar for each player in a race. */
export function ProgressBars({ entries, total = entries.length, mine, unsealed, absence, isComputer }: Props) {
  const roomQuery = useRoomReturnQuery();
  const time = winTimeFormat(entries);
  return (
    <ol class="progress-bars" aria-label="Playing now">
      {entries.map((entry) => {
        const { attempt, name, home, won, ended, time_ms } = entry;
        const stopped = ended ? "resigned" : absence?.(entry);
        const computer = isComputer?.(entry);
        return (
          <li key={attempt} aria-current={attempt === mine ? "true" : undefined}>
            {computer ? (
              <span>
                <Name name={name} /> <span class="badge">computer</span>
              </span>
            ) : (
              <Name name={name} />
            )}
            <span class="numeric">{won ? time(time_ms) : stopped ? `${stopped} at ${home}` : home}</span>
            <progress max={DECKS} value={home} aria-label={`${name}, cards home`} />
            {unsealed && !sealedToAll(true) && !ended && !computer && attempt !== mine && (
              <a href={`/watch/${attempt}${roomQuery}`} aria-label={`Watch ${name}`}>
                <Icon name="eye" />
              </a>
            )}
          </li>
        );
      })}
      {total > entries.length && <li class="soft">and {(total - entries.length).toLocaleString("en")} more</li>}
    </ol>
  );
}
