import { useEffect, useMemo, useState } from "preact/hooks";
import { post } from "../api/http";
import type { ApiError } from "../api/request";
import type { Replay, Review } from "../api/resources";
import { occasion } from "../race/outcome";
import { useOuting, useOutingQuery } from "../rooms/outing";
import { words } from "../rules/notation";
import { Page } from "../shell/Page";
import { Refused } from "../shell/Refused";
import { exitOf, Stage } from "../shell/Stage";
import { Waiting } from "../ui/Loaded";
import { Segmented } from "../ui/Segmented";
import { Frame } from "./Frame";
import { caption, lineReel } from "./reel";
import { KeyHelp, Transport } from "./Transport";
import { usePlayback } from "./usePlayback";
import { WithReplay } from "./WithReplay";

export function ReviewPage({ attempt }: { attempt: string }) {
  return <WithReplay attempt={attempt} page={Asking} />;
}

function Asking({ replay }: { replay: Replay }) {
  const [{ review, error }, setAnswer] = useState<{ review?: Review; error?: ApiError }>({});
  function ask() {
    setAnswer({});
    post<Review>(`/attempts/${replay.attempt}/review`).then(
      (review) => setAnswer({ review }),
      (error) => setAnswer({ error }),
    );
  }
  useEffect(ask, []);
  useOuting("countdown");

  if (review) return <Reviewed replay={replay} review={review} />;
  if (error) return <Refused error={error} retry={ask} />;
  return (
    <Page title="Review" width="narrow">
      <h1>Reviewing your game</h1>
      <p class="soft">The solver is looking for the last position that it can still win. This can take some seconds.</p>
      <Waiting />
    </Page>
  );
}

const lines = [
  [false, "Your moves"],
  [true, "The solver’s win"],
] as const;

function Reviewed({ replay, review }: { replay: Replay; review: Review }) {
  const { attempt, rules } = replay;
  const outing = useOutingQuery();
  const known = review.last >= 0;
  const turn = Math.max(0, review.last);
  const [solved, setSolved] = useState(false);
  const played = useMemo(() => lineReel(replay, replay.line), [replay]);
  const reel = useMemo(
    () => (solved ? lineReel(replay, [...played.moves.slice(0, turn), review.line].join(" ")) : played),
    [played, solved],
  );
  const playback = usePlayback(reel, turn);
  const { frame } = playback;
  const slip = known && review.next !== "winnable" && turn < played.moves.length;

  return (
    <Stage
      title={`Review of ${rules.name}`}
      heading={`Review · ${rules.name}`}
      exit={exitOf(replay)}
      table={<Frame reel={reel} frame={frame} hint={known && frame === turn ? reel.moves[turn] : undefined} />}
      controls={<Transport reel={reel} playback={playback} mark={known ? turn : undefined} />}
    >
      <section class="stack">
        <div>
          <p class="eyebrow">{occasion(replay)}</p>
          <h2>{headline(review)}</h2>
        </div>
        {slip && (
          <p>
            <b>Move {turn + 1}:</b> {caption(replay, played, turn + 1)}
          </p>
        )}
        <p class="soft">{explanation(review)}</p>
        <div class="actions">
          <a class="button primary" href={`/fork/${attempt}/${turn}`}>
            {turn > 0 ? `Play on from move ${turn}` : "Play it again"}
          </a>
          <a class="button" href={`/replay/${attempt}${outing}`}>
            Replay
          </a>
        </div>
      </section>
      {known && (
        <section class="stack">
          <Segmented label="Line" options={lines} value={solved} onChange={setSolved} />
          <p class="caption-line soft small" aria-live={playback.playing ? "off" : "polite"}>
            {frame === turn ? "The last position known to win." : caption(replay, reel, frame)}
            {frame === turn && reel.moves[turn] && ` The cards show ${solved ? "the solver’s" : "your"} next move.`}
          </p>
          {frame !== turn && (
            <button type="button" class="button compact" onClick={() => playback.seek(turn)}>
              Back to the last winning position
            </button>
          )}
        </section>
      )}
      <KeyHelp />
    </Stage>
  );
}

function headline({ last, next }: Review): string {
  if (last < 0) return "The solver found no win either";
  if (next === "winnable") return "You could still have won";
  return last === 0 ? "The deal could be won" : `You could win up to move ${last}`;
}

function explanation({ last, next, line }: Review): string {
  if (last < 0) {
    return next === "unwinnable"
      ? "This deal is proved lost from the start. No move of yours was to blame."
      : "It knows no win from any position in your game, the deal included. That does not prove that there is none.";
  }
  const win = `${words(line).length} more moves`;
  if (next === "winnable") return `The solver wins from the position that you gave up, in ${win}.`;
  const after =
    next === "unwinnable"
      ? "After it the game is proved lost."
      : "After it the solver finds no win, but the game is not proved lost: it is only not settled.";
  return `${after} Before it the solver, which knows the stock, wins in ${win}.`;
}
