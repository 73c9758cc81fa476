import type { Finish, Medal } from "../api/resources";
import { sidesOf } from "../challenge/match";
import { sealedToAll } from "../fairplay/sealing";
import { useRoomReturnQuery } from "../rooms/roomReturn";
import { DECKS } from "../rules/cards";
import { Name } from "../ui/Name";
import { formatClock } from "../ui/time";

interface Line {
  name: string;
  /** Chooses its colour. */
  role: "you" | "person" | Medal;
  /** Pairs of milliseconds and cards home. */
  progress: number[][];
  /** When it stops, if that is after its last change. */
  endMs?: number;
  replay?: string;
}

const WIDTH = 300;
/** The chart goes on past the player's own end by about this much at most, so that a slow rival does not squeeze it. */
const OVERRUN = 1.5;
const SHORTEST_MS = 10_000;

const endOf = ({ progress, endMs = 0 }: Line) => Math.max(endMs, progress.at(-1)?.[0] ?? 0);

/** Rounds the chart's length up, so that its middle and its end are round times. */
function roundSpan(ms: number): number {
  const step = ms > 240_000 ? 120_000 : 10_000;
  return Math.ceil(ms / step) * step;
}

/** Cards home over time: the player against the best other person and the pacers. */
export function RaceChart({ finish }: { finish: Finish }) {
  const roomQuery = useRoomReturnQuery();
  const { game } = finish;
  const mine: Line = { name: "You", role: "you", progress: game.progress, endMs: game.elapsed_ms };
  const lines = [mine, ...rivalsOf(finish)];
  const span = roundSpan(Math.max(SHORTEST_MS, Math.min(OVERRUN * endOf(mine), Math.max(...lines.map(endOf)))));
  const x = (ms = 0) => ((WIDTH * ms) / span).toFixed(1);
  const path = (line: Line) => {
    const steps = line.progress.filter(([ms = 0]) => ms <= span).map(([ms, home = 0]) => `H${x(ms)}V${DECKS - home}`);
    return `M0 ${DECKS - (line.progress[0]?.[1] ?? 0)}${steps.join("")}H${x(Math.min(span, endOf(line)))}`;
  };

  return (
    <section class="finish-card finish-chart" aria-label="The race">
      <div class="row">
        <h3 class="eyebrow">The race</h3>
        <p class="finish-axis">Cards home</p>
      </div>
      <svg viewBox={`-5 -6 ${WIDTH + 10} ${DECKS + 12}`} preserveAspectRatio="none" aria-hidden="true">
        <path class="grid" d={[0, 26, 52, 78, DECKS].map((y) => `M0 ${y}H${WIDTH}`).join("")} />
        {lines.map((line) => <path key={line.role} data-line={line.role} d={path(line)} />).reverse()}
        <path class="end" data-line="you" d={`M${x(endOf(mine))} ${DECKS - (mine.progress.at(-1)?.[1] ?? 0)}h0`} />
      </svg>
      <p class="finish-axis finish-scale numeric" aria-hidden="true">
        <span>{DECKS}</span>
        <span>{DECKS / 2}</span>
      </p>
      <p class="finish-axis row spread numeric" aria-hidden="true">
        {[0, span / 2, span].map((ms) => (
          <span key={ms}>{formatClock(ms)}</span>
        ))}
      </p>
      <ol class="finish-legend">
        {lines.toSorted(byResult).map((line) => (
          <li key={line.role} data-line={line.role}>
            {line.replay && !sealedToAll(game.race_open) ? (
              <a class="name" href={`/replay/${line.replay}${roomQuery}`} aria-label={`Replay the ${line.name}’s game`}>
                {line.name}
              </a>
            ) : (
              <Name name={line.name} />
            )}
            <b class="numeric">{result(line)}</b>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** In a challenge, the person to show is the opponent. */
function rivalsOf({ game, rivals, challenge: { match, ghost } }: Finish): Line[] {
  const lines = rivals.map(({ name, medal, progress }): Line => {
    const pacer = game.pacers.find((one) => one.medal === medal);
    return { name, role: medal ?? "person", progress, endMs: pacer?.end_ms, replay: pacer?.attempt };
  });
  if (!match || !ghost) return lines;
  const opponent: Line = { name: sidesOf(match).other.name, role: "person", progress: ghost };
  return [opponent, ...lines.filter(({ role }) => role !== "person")];
}

const mostHome = ({ progress }: Line) => Math.max(0, ...progress.map(([, home = 0]) => home));
const lastChange = ({ progress }: Line) => progress.at(-1)?.[0] ?? 0;
const byResult = (a: Line, b: Line) => mostHome(b) - mostHome(a) || lastChange(a) - lastChange(b);
const result = (line: Line) => (mostHome(line) === DECKS ? formatClock(lastChange(line)) : `${mostHome(line)} home`);
