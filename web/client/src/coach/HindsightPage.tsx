import { useEffect, useMemo, useState } from "preact/hooks";
import { post } from "../api/http";
import type { ApiError } from "../api/request";
import type { Replay, Review } from "../api/resources";
import { kindLabel } from "../race/outcome";
import { Frame } from "../replay/Frame";
import { KeyHelp, PlaybackControls } from "../replay/PlaybackControls";
import { caption, lineTimeline } from "../replay/timeline";
import { usePlayback } from "../replay/usePlayback";
import { WithReplay } from "../replay/WithReplay";
import { useRoomReturnQuery } from "../rooms/roomReturn";
import { ErrorPage } from "../shell/ErrorPage";
import { GameErrorPage } from "../shell/GameErrorPage";
import { Page } from "../shell/Page";
import { ViewerLayout } from "../shell/ViewerLayout";
import { Waiting } from "../ui/Loaded";
import { Segmented } from "../ui/Segmented";
import { explanation } from "./explanation";
import { headline, hindsights } from "./Hindsight";
import { ownGamePage } from "./ownGamePage";

const OwnHindsight = ownGamePage(Search);

/** Where a resigned game could last be won, by the solver, which sees the stock. */
export function HindsightPage({ attempt }: { attempt: string }) {
  return <WithReplay attempt={attempt} page={OwnHindsight} />;
}

function Search({ replay }: { replay: Replay }) {
  const { attempt } = replay;
  const won = replay.status === "won";
  const [{ review, error }, setAnswer] = useState<{ review?: Review; error?: ApiError }>({
    review: hindsights.get(attempt),
  });
  function ask() {
    if (review || won) return;
    setAnswer({});
    post<Review>(`/attempts/${attempt}/review`).then(
      (review) => {
        hindsights.set(attempt, review);
        setAnswer({ review });
      },
      (error) => setAnswer({ error }),
    );
  }
  useEffect(ask, []);

  if (won) {
    const link = { href: `/review/${attempt}`, label: "Read the review" };
    return <ErrorPage heading="You won this game" why="So there is no lost win to look for." link={link} />;
  }
  if (review) return <Viewer replay={replay} review={review} />;
  if (error) return <GameErrorPage error={error} retry={ask} />;
  return (
    <Page title="In hindsight" width="narrow">
      <h1>In hindsight</h1>
      <Waiting label="The solver is looking for the last position that it can still win. This can take some seconds" />
    </Page>
  );
}

const lines = [
  [false, "Your moves"],
  [true, "The solver’s win"],
] as const;

function Viewer({ replay, review }: { replay: Replay; review: Review }) {
  const { attempt, rules } = replay;
  const roomQuery = useRoomReturnQuery();
  const known = review.last >= 0;
  const lastWinnable = Math.max(0, review.last);
  const [solved, setSolved] = useState(false);
  const played = useMemo(() => lineTimeline(replay, replay.line), [replay]);
  const timeline = useMemo(
    () => (solved ? lineTimeline(replay, [...played.moves.slice(0, lastWinnable), review.line].join(" ")) : played),
    [played, solved],
  );
  const playback = usePlayback(timeline, lastWinnable);
  const { frame } = playback;
  const hasNextMove = known && review.next !== "winnable" && lastWinnable < played.moves.length;

  return (
    <ViewerLayout
      title={`${rules.name} in hindsight`}
      heading={`In hindsight · ${rules.name}`}
      exit={{ href: `/review/${attempt}${roomQuery}`, label: "Back to the review" }}
      table={
        <Frame
          timeline={timeline}
          frame={frame}
          hint={known && frame === lastWinnable ? timeline.moves[lastWinnable] : undefined}
        />
      }
      controls={<PlaybackControls timeline={timeline} playback={playback} mark={known ? lastWinnable : undefined} />}
    >
      <section class="stack">
        <div>
          <h2>{headline(review)}</h2>
          <p class="soft small">{kindLabel(replay)}</p>
        </div>
        {hasNextMove && (
          <p>
            <b>{nextMoveLabel(review)}</b> {caption(replay, played, lastWinnable + 1)}
          </p>
        )}
        <p class="soft">{explanation(review)}</p>
        <div class="actions">
          <a class="button primary" href={`/fork/${attempt}/${lastWinnable}`}>
            {lastWinnable > 0 ? `Play on from move ${lastWinnable}` : "Play it again"}
          </a>
          <a class="button" href={`/replay/${attempt}${roomQuery}`}>
            Replay
          </a>
        </div>
      </section>
      {known && (
        <section class="stack">
          <Segmented label="Line" options={lines} value={solved} onChange={setSolved} />
          <p class="caption-line soft small" aria-live={playback.playing ? "off" : "polite"}>
            {frame === lastWinnable ? "The last position known to win." : caption(replay, timeline, frame)}
            {frame === lastWinnable &&
              timeline.moves[lastWinnable] &&
              ` The cards show ${solved ? "the solver’s" : "your"} next move.`}
          </p>
          {frame !== lastWinnable && (
            <button type="button" class="button compact" onClick={() => playback.seek(lastWinnable)}>
              Back to the last known win
            </button>
          )}
        </section>
      )}
      <KeyHelp />
    </ViewerLayout>
  );
}

/** Introduces the player's move after the last known win. Only a proof blames it. */
function nextMoveLabel({ last, next }: Review): string {
  return next === "unwinnable" ? `Lost here, at move ${last + 1}:` : `You went on with move ${last + 1}:`;
}
