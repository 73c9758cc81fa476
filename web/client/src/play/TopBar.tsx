import type { State } from "../api/messages";
import { ConnectionBadge } from "../live/ConnectionBadge";
import { hasEnded } from "../race/outcome";
import { DECKS } from "../rules/cards";
import { home } from "../rules/position";
import { formatDate } from "../ui/days";
import { formatClock } from "../ui/time";
import { useElapsed } from "../ui/useElapsed";
import { gradeNames } from "../ui/words";
import { NewDeal } from "./NewDeal";
import type { AtTable } from "./Screen";
import type { Sitting } from "./seat";

export function TopBar({ sitting, roomy }: AtTable & { roomy: boolean }) {
  const { state, shown } = sitting;
  return (
    <header class="top-bar">
      <a class="way-out" href="/" aria-label="Sesame: today’s games">
        <img src="/icon.svg" alt="" width="30" height="30" />
      </a>
      <div class="billing">
        <h1>{state.rules.name}</h1>
        <p>
          <ConnectionBadge />
          <span>{billing(state)}</span>
        </p>
      </div>
      <dl class="score numeric">
        <div>
          <dt>Time</dt>
          <Clock sitting={sitting} />
        </div>
        <div>
          <dt>Moves</dt>
          <dd data-count="moves">{shown.moves}</dd>
        </div>
        <div>
          <dt>Home</dt>
          <dd data-count="home">
            {home(shown.position)}
            <small>/{DECKS}</small>
          </dd>
        </div>
      </dl>
      {roomy && state.kind === "practice" && <NewDeal game={state.game} />}
    </header>
  );
}

function billing({ kind, day, grade, assisted }: State): string {
  const what = { daily: `Daily, ${day && formatDate(day).slice(0, -5)}`, room: "Race", practice: "Practice" }[kind];
  const mark = assisted && kind !== "practice" ? "Assisted" : grade && gradeNames[grade];
  return mark ? `${what} · ${mark}` : what;
}

function Clock({ sitting: { state, clockedAt } }: { sitting: Sitting }) {
  useElapsed(null);
  return <dd data-count="time">{formatClock(state.elapsed_ms + (hasEnded(state) ? 0 : Date.now() - clockedAt))}</dd>;
}
