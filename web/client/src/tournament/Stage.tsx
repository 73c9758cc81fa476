import type { Tournament } from "../api/resources";
import { gameName } from "../api/server";
import { Podium } from "../race/Podium";
import { formatClock } from "../ui/time";
import { useElapsed } from "../ui/useElapsed";
import { count, gradeNames } from "../ui/words";
import { formatStart } from "./words";

/** A start that is further off than this is given as a date. */
const CLOCK_FROM_MS = 3_600_000;

/** What happens next and when, large enough to be read across a room. A finished tournament has its podium. */
export function Stage({ t }: { t: Tournament }) {
  const elapsed = useElapsed(t);
  if (t.phase === "finished") return <Finish t={t} />;
  const number = t.phase === "countdown" || t.phase === "racing" ? t.round : t.round + 1;
  const { game = "", grade } = t.rounds[number - 1] ?? {};
  const { big, words, small } = timing(t, elapsed);
  return (
    <div class="tournament-stage">
      <p class="eyebrow">
        {t.phase === "pause" && "Next: "}Round {number} of {t.rounds.length}
      </p>
      <h2>
        {gameName(game)}
        {grade && <span class="soft"> · {gradeNames[grade]}</span>}
      </h2>
      {big && (
        <p class="tournament-clock numeric" role="timer">
          {big}
        </p>
      )}
      <div role="status">
        {words && <p class="tournament-words">{words}</p>}
        <p class="soft">{small}</p>
      </div>
    </div>
  );
}

function timing(t: Tournament, elapsed: number): { big?: string; words?: string; small: string } {
  // Rounded up, so that the clock shows 0:00 only when the time has come.
  const clock = (ms: number) => formatClock(ms - elapsed + 999);
  const players = `${count(t.players, "player")} entered`;
  if (t.ends_in_ms) return { big: clock(t.ends_in_ms), small: t.paused ? "left, and then the host pauses" : "left" };
  if (t.waiting_for === "deal") {
    return { words: "Proving a fresh deal", small: "The round starts as soon as the solver has found a winnable one." };
  }
  if (t.waiting_for === "players") {
    return { words: "Waiting for players", small: "The round starts when somebody enters." };
  }
  if (t.paused && t.phase === "pause") {
    return { words: "Paused by the host", small: "Play goes on when they resume it, or within the hour." };
  }
  if (!t.starts_in_ms)
    return { words: t.hosting ? "Start when you are ready" : "Waiting for the host", small: players };
  if (t.phase === "lobby" && t.starts_at && t.starts_in_ms - elapsed > CLOCK_FROM_MS) {
    return { words: formatStart(t.starts_at), small: players };
  }
  return { big: clock(t.starts_in_ms), small: "until the cards are dealt" };
}

function Finish({ t }: { t: Tournament }) {
  const steps = t.standings
    .filter(({ points }) => points > 0)
    .map(({ name, points, pacer }) => ({
      name,
      notes: [count(points, "point") + (pacer ? ", computer" : "")],
      scored: true,
    }));
  return (
    <div class="tournament-stage">
      <p class="eyebrow">{steps.length ? "The podium" : "Finished"}</p>
      {t.ending !== "completed" && <p class={steps.length ? "soft" : "tournament-words"}>{endingText(t)}</p>}
      {t.ending === "completed" && !steps.length && <p class="tournament-words">Nobody scored a point.</p>}
      {steps.length > 0 && <Podium steps={steps} />}
    </div>
  );
}

function endingText({ ending, round, rounds }: Tournament): string {
  const when = round > 0 ? ` after round ${round} of ${rounds.length}` : "";
  if (ending === "cancelled") return `It was cancelled${when}.`;
  return round > 0 ? `It ended${when}, as nobody was playing any more.` : "Nobody entered.";
}
