import { useState } from "preact/hooks";
import type { AttemptDetail, Pacer } from "../api/resources";
import { useResource } from "../api/useResource";
import { useKeptCurrent } from "../live/useLiveResource";
import { DECKS } from "../rules/cards";
import { formatClock } from "../ui/time";
import { useElapsed } from "../ui/useElapsed";
import { lapClock } from "./lap";
import { Robot } from "./Marks";

/** Replays the pacers' race over and over at its true speed, for a wall screen on which few people are playing. */
export function PacerLap({ pacers }: { pacers: Pacer[] }) {
  const [shownAt] = useState({});
  const clock = lapClock(pacers, useElapsed(shownAt));
  return (
    <div class="pacer-lap">
      <p class="eyebrow row spread">
        <span>Pacers, replayed</span> <span class="numeric">{formatClock(clock)}</span>
      </p>
      <ol class="progress-bars" aria-label="Computer pacers, replayed">
        {pacers.map((pacer) => (
          <Lane key={pacer.attempt} pacer={pacer} clock={clock} />
        ))}
      </ol>
    </div>
  );
}

function Lane({ pacer: { attempt, name, medal, won, time_ms, end_ms }, clock }: { pacer: Pacer; clock: number }) {
  const run = useResource<AttemptDetail>(`/attempts/${attempt}`);
  useKeptCurrent(run.data ? null : run);
  // The lane is drawn before its run arrives, so that it moves nothing under it.
  const home = run.data && (run.data.progress.findLast(([ms = 0]) => ms <= clock)?.[1] ?? 0);
  const ended = clock >= end_ms;
  return (
    <li data-medal={medal}>
      <span class="name">
        <Robot medal={medal} /> {name}
      </span>
      <span class="numeric">{!ended ? (home ?? "–") : won ? formatClock(time_ms) : `resigned at ${home}`}</span>
      <progress max={DECKS} value={home ?? 0} aria-label={`${name}, cards home`} />
    </li>
  );
}
