import type { AttemptDetail } from "../api/resources";
import { DECKS } from "../rules/cards";
import { Stat, Stats } from "../ui/Stats";
import { formatClock } from "../ui/time";
import { ordinal } from "../ui/words";

/** An ended attempt's time or the most cards that it had home, its moves and its rank. */
export function Score({ detail: { status, time_ms, home, moves, par, standing } }: { detail: AttemptDetail }) {
  return (
    <Stats>
      {status === "won" ? (
        <Stat label="Time">{formatClock(time_ms)}</Stat>
      ) : (
        <Stat label="Most cards home">
          {home} <small>of {DECKS}</small>
        </Stat>
      )}
      <Stat label="Moves">
        {moves} {!!par && <small>par {par}</small>}
      </Stat>
      {standing && (
        <Stat label="Rank">
          {ordinal(standing.rank)} <small>of {standing.total.toLocaleString("en")}</small>
        </Stat>
      )}
    </Stats>
  );
}
