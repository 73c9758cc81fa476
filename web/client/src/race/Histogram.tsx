import type { AttemptDetail } from "../api/resources";
import { formatClock } from "../ui/time";
import { count } from "../ui/words";
import "./race.css";

interface Props {
  standing: NonNullable<AttemptDetail["standing"]>;
  /** The reader's time, if it is among those counted. */
  mine?: number;
}

/** The day's winning times, with the reader's bar picked out. */
export function Histogram({ standing: { histogram, percentile }, mine }: Props) {
  const { from_ms, step_ms, counts } = histogram;
  const tallest = Math.max(0, ...counts);
  const wins = counts.reduce((sum, n) => sum + n, 0);
  const last = counts.length - 1;
  const myBin = mine === undefined ? -1 : Math.min(last, Math.floor((mine - from_ms) / step_ms));
  const start = (bin: number) => formatClock(from_ms + bin * step_ms);

  return (
    <figure class="histogram">
      <figcaption>
        Ahead of <b>{Math.floor(percentile)}%</b> of the day’s players
      </figcaption>
      {wins > 1 && (
        <>
          <div class="bars" role="img" aria-label={`The times of ${count(wins, "win")}, from ${start(0)} up`}>
            {counts.map((n, bin) => (
              <i
                key={bin}
                class={bin === myBin ? "mine" : undefined}
                style={{ height: `${(100 * n) / tallest}%` }}
                title={`${count(n, "win")} from ${start(bin)}`}
              />
            ))}
          </div>
          <p class="row spread soft numeric">
            <span>{start(0)}</span>
            <span>{count(wins, "winning time")}</span>
            <span>{start(last)}+</span>
          </p>
        </>
      )}
    </figure>
  );
}
