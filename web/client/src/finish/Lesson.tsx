import { useEffect, useRef, useState } from "preact/hooks";
import { serverContacts } from "../api/request";
import type { Analysis, AttemptDetail } from "../api/resources";
import { verdict } from "../coach/SkillAndLuck";
import { isUnpriced, playedTurns, usualMs } from "../coach/turns";
import { useAnalysis } from "../coach/useAnalysis";
import { duration, kinds, percent, points } from "../coach/words";
import { sealedToAll } from "../fairplay/sealing";
import { CardText } from "../ui/CardText";
import { count, sentence } from "../ui/words";

/** A turn that cost a won game less than this much of its chance is no lesson. */
const WORTH_TELLING = 0.02;

/** The coach's one main lesson. It is fetched at once if `unasked`, and otherwise by a button. */
export function Lesson({ game, unasked }: { game: AttemptDetail; unasked: boolean }) {
  const [asked, setAsked] = useState(unasked);
  const card = useRef<HTMLElement>(null);
  const sealed = sealedToAll(game.race_open);
  const answers = asked && !sealed && game.moves > 0;
  // A button that asks gives way to the answer, and would take the focus with it.
  const keepFocus = () => card.current?.focus();
  function ask() {
    keepFocus();
    setAsked(true);
  }
  return (
    <section
      ref={card}
      class={answers ? "finish-card finish-lesson answers" : "finish-card finish-lesson"}
      tabIndex={-1}
      aria-label="The coach’s lesson"
      aria-live="polite"
    >
      <h3 class="eyebrow">The coach</h3>
      {sealed ? (
        <p class="soft">The coach knows the cards, so in this club it speaks only once the race has closed.</p>
      ) : game.moves === 0 ? (
        <p class="soft">You resigned before your first move, so there is nothing to go over.</p>
      ) : asked ? (
        <Answer game={game} keepFocus={keepFocus} />
      ) : (
        <>
          <p class="soft">The coach can go over your turns, and tell you which one mattered most.</p>
          <button type="button" class="button compact" onClick={ask}>
            Ask the coach
          </button>
        </>
      )}
    </section>
  );
}

function Answer({ game, keepFocus }: { game: AttemptDetail; keepFocus(): void }) {
  const { progress, report, error, retry } = useAnalysis(game.attempt);
  useEffect(() => {
    if (error?.code === "offline") retry();
  }, [serverContacts.value]);

  function askAgain() {
    keepFocus();
    retry();
  }

  if (report) return <Advice game={game} report={report} />;
  if (error) {
    return (
      <>
        <p class="soft">{sentence(error.message)}</p>
        <button type="button" class="button compact" onClick={askAgain}>
          Ask again
        </button>
      </>
    );
  }
  return (
    <label class="soft">
      {progress ? "The coach is going over your turns…" : "Waiting for the coach to be free…"}
      <progress value={progress ?? 0} />
    </label>
  );
}

function Advice({ game: { attempt, status }, report }: { game: AttemptDetail; report: Analysis }) {
  const won = status === "won";
  const [worst] = report.mistakes;
  const { chance = 0, cost = 0 } = (worst && report.turns[worst.turn]) ?? {};
  if (report.turns.length === 1) return <p class="soft">You took back every move, so there is nothing to go over.</p>;
  if (!worst || (won && cost < WORTH_TELLING)) {
    return (
      <>
        <p class="finish-headline">{verdict(report, won)}</p>
        <p>No turn cost you much. {report.accuracy !== undefined && `Accuracy: ${points(report.accuracy)}%.`}</p>
        {won && <p class="soft">{whereTimeWent(report)}</p>}
      </>
    );
  }
  return (
    <>
      <p class="finish-headline">{kinds[worst.kind].name}</p>
      <p>
        <CardText text={worst.reason} /> {worst.doubt && "The coach is unsure of this one."}
      </p>
      <a href={`/fork/${attempt}/${worst.at}`}>Try again from move {worst.at + 1}</a>
      <p class="soft">
        {kinds[worst.kind].advice}{" "}
        {points(cost) > 0 &&
          !isUnpriced(report, worst.turn) &&
          `That turn cut your chance of winning from ${percent(chance)} to ${percent(Math.max(0, chance - cost))}.`}
      </p>
    </>
  );
}

/** With no mistake to learn from, what is left to gain is time. */
function whereTimeWent(report: Analysis): string {
  const [longest] = playedTurns(report).toSorted((a, b) => b.ms - a.ms);
  const { undone, time } = report;
  if (!longest) return "";
  if (time.undone_ms > longest.ms) {
    return `You took back ${count(undone, "move")}, which cost ${duration(time.undone_ms)}.`;
  }
  return `Your longest turn, at move ${longest.at + 1}, took ${duration(longest.ms)}. Your usual one took ${duration(usualMs(report))}.`;
}
