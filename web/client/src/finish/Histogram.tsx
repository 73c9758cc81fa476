import type { Standing } from "../api/resources";
import { formatClock } from "../ui/time";
import { count } from "../ui/words";

interface Props {
  standing: Standing;
  /** The user's time, if it is among those counted. */
  mine?: number;
}

/** Fewer wins than this have no shape to show. */
const FEWEST_WINS = 3;
/** Up to this many bars, there is room for a time under each. */
const MAX_LABELLED_BARS = 6;

/** The day's winning times, with the user's bar highlighted. */
export function Histogram({ standing: { histogram, percentile }, mine }: Props) {
  const { from_ms, step_ms, counts } = histogram;
  const tallest = Math.max(0, ...counts);
  const wins = counts.reduce((sum, n) => sum + n, 0);
  const last = counts.length - 1;
  const myBin = mine === undefined ? -1 : Math.min(last, Math.floor((mine - from_ms) / step_ms));
  const start = (bin: number) => formatClock(from_ms + bin * step_ms);
  const label = (bin: number) =>
    bin === last ? `${start(bin)}+` : bin === 0 || last < MAX_LABELLED_BARS ? start(bin) : undefined;

  if (wins < FEWEST_WINS) return null;
  return (
    <figure class="histogram finish-card">
      <figcaption class="row spread">
        <span class="eyebrow">{count(wins, "winning time")}</span>
        {mine !== undefined && percentile > 0 && (
          <span>
            Ahead of <b>{percentile}%</b> of players
          </span>
        )}
      </figcaption>
      <div class="bars" role="img" aria-label={`The times of ${count(wins, "win")}, from ${start(0)} up`}>
        {counts.map((n, bin) => (
          <i
            key={bin}
            class={bin === myBin ? "mine" : undefined}
            style={{ height: `${(100 * n) / tallest}%` }}
            title={`${count(n, "win")} from ${start(bin)}`}
            data-from={label(bin)}
          />
        ))}
      </div>
    </figure>
  );
}
