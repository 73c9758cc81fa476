import { useMemo } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { AttemptDetail, Replay } from "../api/resources";
import { BeatMyTime } from "../challenge/BeatMyTime";
import { ReportButton } from "../fairplay/ReportButton";
import { useLiveResource } from "../live/useLiveResource";
import { PacerNotice } from "../pacers/PacerNotice";
import { kindLabel } from "../race/outcome";
import { RankingNotice } from "../race/RankingNotice";
import { useRoomReturn, useRoomReturnQuery } from "../rooms/roomReturn";
import { home } from "../rules/position";
import { GameErrorPage } from "../shell/GameErrorPage";
import { siteUrl } from "../shell/site";
import { exitLink, ViewerLayout } from "../shell/ViewerLayout";
import { CopyButton } from "../ui/CopyButton";
import { Name } from "../ui/Name";
import { Segmented } from "../ui/Segmented";
import { Stat, Stats } from "../ui/Stats";
import { useQueryLink } from "../ui/useQueryLink";
import { Comparison, lineSeries } from "./Comparison";
import { Frame } from "./Frame";
import { KeyHelp, PlaybackControls } from "./PlaybackControls";
import { ProgressChart } from "./ProgressChart";
import { Score } from "./Score";
import { caption, lineTimeline, playedTimeline } from "./timeline";
import { usePlayback } from "./usePlayback";
import { WithReplay } from "./WithReplay";

export function ReplayPage({ attempt }: { attempt: string }) {
  return <WithReplay attempt={attempt} page={ReplayViewer} />;
}

const versions = [
  ["", "As played"],
  ["clean", "Clean line"],
  ["par", "Solver’s line"],
] as const;

function ReplayViewer({ replay }: { replay: Replay }) {
  const { attempt, rules, line, par_line, deal_id } = replay;
  const { query, route, path } = useLocation();
  const room = useRoomReturn("countdown");
  const roomQuery = useRoomReturnQuery();
  const link = useQueryLink();
  const { data: detail, error } = useLiveResource<AttemptDetail>(`/attempts/${attempt}`);
  const { name } = detail ?? replay;

  const offered = par_line ? versions : versions.slice(0, 2);
  const version = offered.find(([id]) => id === query.line)?.[0] ?? "";
  const timeline = useMemo(
    () => (version ? lineTimeline(replay, (version === "par" && par_line) || line) : playedTimeline(replay)),
    [replay, version],
  );
  const playback = usePlayback(timeline);
  const { frame } = playback;
  const position = timeline.frames[frame];
  const cardsHome = position ? home(position) : 0;
  const lines = useMemo(() => {
    const clean = [lineSeries("Clean line", lineTimeline(replay, line))];
    const solver = par_line ? [lineSeries("Solver’s line", lineTimeline(replay, par_line))] : [];
    return version === "par" ? [...solver, ...clean] : [...clean, ...solver];
  }, [replay, version]);

  // Its player has been banned or deleted while the page was open.
  if (error?.code === "not_found") return <GameErrorPage error={error} />;
  return (
    <ViewerLayout
      title={`${name}’s ${rules.name}`}
      heading={
        <>
          {version === "par" ? "The solver" : <Name name={name} bot={replay.bot} />} · {rules.name}
        </>
      }
      exit={exitLink({ ...replay, room: room?.room ?? replay.room })}
      table={<Frame timeline={timeline} frame={frame} />}
      controls={<PlaybackControls timeline={timeline} playback={playback} />}
    >
      <div class="stack">
        <Segmented label="Line" options={offered} value={version} onChange={(id) => route(link({ line: id }), true)} />
        <p class="caption-line soft small" aria-live={playback.playing ? "off" : "polite"}>
          {caption(replay, timeline, frame)}
        </p>
      </div>
      <section class="stack" aria-label="Result">
        <div>
          <p class="eyebrow">{kindLabel(replay)}</p>
          {version === "par" ? (
            <h2>The solver won</h2>
          ) : (
            <h2>
              <Name name={name} linked={replay.kind === "daily"} bot={replay.bot} /> {replay.status}
            </h2>
          )}
        </div>
        {version === "par" ? (
          <Stats>
            <Stat label="Moves">{timeline.moves.length}</Stat>
          </Stats>
        ) : (
          <>
            {detail && <Score detail={detail} />}
            <RankingNotice attempt={detail ?? replay} />
            {detail && <PacerNotice detail={detail} />}
          </>
        )}
      </section>
      {version ? (
        <ProgressChart axis="moves" series={lines} at={frame} home={cardsHome} />
      ) : (
        detail && <Comparison detail={detail} at={playback.ms} home={cardsHome} />
      )}
      <div class="actions">
        {replay.mine && (
          <a class="button compact primary" href={`/review/${attempt}${roomQuery}`}>
            Review
          </a>
        )}
        {version === "clean" && !(frame === playback.last && replay.status === "won") ? (
          <a class="button compact" href={`/fork/${attempt}/${frame}`}>
            Play on from here
          </a>
        ) : (
          <a class="button compact" href={deal_id ? `/deal/${deal_id}` : `/fork/${attempt}/0`}>
            Practise this deal
          </a>
        )}
        {replay.mine && <BeatMyTime class="button compact" attempt={attempt} won={replay.status === "won"} />}
        <CopyButton class="button compact" label="Copy link" text={siteUrl(path) + (version && `?line=${version}`)} />
        {version !== "par" && <ReportButton game={detail ?? replay} />}
      </div>
      <KeyHelp />
    </ViewerLayout>
  );
}
