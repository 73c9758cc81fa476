import { useMemo } from "preact/hooks";
import type { AnalysedTurn, Analysis, Replay } from "../api/resources";
import { kindLabel, outcome } from "../race/outcome";
import { lineTimeline } from "../replay/timeline";
import { WithReplay } from "../replay/WithReplay";
import { useRoomReturnQuery } from "../rooms/roomReturn";
import { GameErrorPage } from "../shell/GameErrorPage";
import { Page } from "../shell/Page";
import { Waiting } from "../ui/Loaded";
import { Stat, Stats } from "../ui/Stats";
import { count } from "../ui/words";
import { ChanceChart } from "./ChanceChart";
import { CostlyTurn } from "./CostlyTurn";
import { Hindsight } from "./Hindsight";
import { ownGamePage } from "./ownGamePage";
import { balance, SkillAndLuck, verdict } from "./SkillAndLuck";
import { TimeSpent } from "./TimeSpent";
import { useAnalysis } from "./useAnalysis";
import { chanceBefore, signed } from "./words";
import "./coach.css";

const OwnReview = ownGamePage(Review);

export function ReviewPage({ attempt }: { attempt: string }) {
  return <WithReplay attempt={attempt} page={OwnReview} />;
}

function Review({ replay }: { replay: Replay }) {
  const { attempt, rules } = replay;
  const { progress, report, error, retry } = useAnalysis(attempt);
  const roomQuery = useRoomReturnQuery();
  if (error) return <GameErrorPage error={error} retry={retry} />;
  return (
    <Page title={`Review of ${rules.name}`}>
      <div class="heading coach-heading">
        <div>
          <h1>Review of {rules.name}</h1>
          <p class="soft">
            {kindLabel(replay)} · <span class="coach-outcome">{outcome(replay)}</span>
          </p>
        </div>
        <a class="button compact" href={`/replay/${attempt}${roomQuery}`}>
          Replay
        </a>
      </div>
      {report ? <Report replay={replay} report={report} /> : <Progress done={progress} />}
    </Page>
  );
}

function Progress({ done }: { done?: number }) {
  if (done === undefined) return <Waiting label="Asking for the coach’s report" />;
  return (
    <label class="panel stack coach-progress">
      {done > 0 ? "The coach is going over your turns…" : "Waiting for the coach…"}
      <progress value={done} />
    </label>
  );
}

function Report({ replay, report }: { replay: Replay; report: Analysis }) {
  const timeline = useMemo(() => lineTimeline(replay, replay.line), [replay]);
  const hindsight = replay.status === "resigned" && <Hindsight attempt={replay.attempt} />;
  if (report.turns.length === 1) {
    return (
      <>
        <NothingToJudge replay={replay} report={report} />
        {hindsight}
      </>
    );
  }
  const { choices, draws } = balance(report);
  return (
    <>
      <section class="panel felt stack coach-summary" aria-label="Chance of winning">
        <h2>{verdict(report, replay.status === "won")}</h2>
        <Stats>
          <Stat label="Accuracy">{report.accuracy === undefined ? "–" : `${Math.round(100 * report.accuracy)}%`}</Stat>
          <Stat label="Chance at first">{chanceBefore(report.turns[0] as AnalysedTurn)}</Stat>
          <Stat label="Choices">
            {signed(choices)} <small>points</small>
          </Stat>
          <Stat label="Draws">
            {signed(draws)} <small>points</small>
          </Stat>
        </Stats>
        <ChanceChart attempt={replay.attempt} report={report} timeline={timeline} />
      </section>
      <h2>{report.mistakes.length === 1 ? "The turn that cost the most" : "The turns that cost the most"}</h2>
      {report.mistakes.map((mistake, i) => (
        <CostlyTurn key={mistake.at} rank={i + 1} mistake={mistake} replay={replay} report={report} played={timeline} />
      ))}
      {report.mistakes.length === 0 && <p class="empty">The coach found no turn that cost as much as one point.</p>}
      <div class="coach-panels">
        <SkillAndLuck replay={replay} report={report} timeline={timeline} />
        <TimeSpent report={report} />
      </div>
      {hindsight}
      <Method report={report} />
    </>
  );
}

function NothingToJudge({ replay, report: { turns, undone } }: { replay: Replay; report: Analysis }) {
  const first = turns[0] as AnalysedTurn;
  return (
    <section class="panel stack">
      <h2>There is no move to judge</h2>
      <p>
        {undone > 0
          ? `The coach judges the moves that stand, and you took back ${count(undone, "move")}, which left none of yours. The replay shows them.`
          : "You resigned before your first move."}{" "}
        The chance of winning from there was {chanceBefore(first)}.
      </p>
      <div class="row">
        <a class="button primary" href={`/fork/${replay.attempt}/${first.at}`}>
          Try again from here
        </a>
      </div>
    </section>
  );
}

/** What the figures mean, and what the coach left out of this game. */
function Method({ report: { turns, undone, restarts, assisted } }: { report: Analysis }) {
  const inherited = turns[0]?.at ?? 0;
  return (
    <details class="soft small coach-method">
      <summary>How the coach judges</summary>
      <p>
        The chance is how often the strongest computer player would win from your position, knowing only the cards that
        had been turned. A turn is the moves up to the next draw, and is priced before that card is seen. Accuracy is
        the share of your choices that cost under two points, while the game still had a 5% chance. It leaves out those
        made after a hint, or with cards that you had already seen to come.
      </p>
      <p>
        Only the moves that stand are judged, as if you were seeing each card for the first time.{" "}
        {undone > 0
          ? `You took back ${count(undone, "move")}${restarts > 0 ? `, with ${count(restarts, "restart")}` : ""}, which cost you only time here.`
          : "You took none back."}
        {inherited > 0 && ` The first ${count(inherited, "move")} came from another game, and so went unjudged.`}
        {assisted && " The solver that you asked sees the stock, so the coach may differ from its hints."}
      </p>
    </details>
  );
}
