import { useMemo } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { AttemptDetail, Replay } from "../api/resources";
import { useResource } from "../api/useResource";
import { Marks } from "../race/Marks";
import { occasion } from "../race/outcome";
import { Score } from "../race/Score";
import { useOuting, useOutingQuery } from "../rooms/outing";
import { exitOf, Stage } from "../shell/Stage";
import { CopyButton } from "../ui/CopyButton";
import { Name } from "../ui/Name";
import { Segmented } from "../ui/Segmented";
import { useQueryLink } from "../ui/useQueryLink";
import { Comparison } from "./Comparison";
import { Frame } from "./Frame";
import { caption, lineReel, playedReel } from "./reel";
import { KeyHelp, Transport } from "./Transport";
import { usePlayback } from "./usePlayback";
import { WithReplay } from "./WithReplay";

export function ReplayPage({ attempt }: { attempt: string }) {
  return <WithReplay attempt={attempt} page={Viewer} />;
}

const versions = [
  ["", "As played"],
  ["clean", "Clean line"],
  ["par", "Solver’s line"],
] as const;

function Viewer({ replay }: { replay: Replay }) {
  const { attempt, name, rules, line, par_line, deal_id } = replay;
  const { query, route, path } = useLocation();
  const room = useOuting("countdown");
  const outing = useOutingQuery();
  const link = useQueryLink();
  const detail = useResource<AttemptDetail>(`/attempts/${attempt}`).data;

  const offered = par_line ? versions : versions.slice(0, 2);
  const version = offered.find(([id]) => id === query.line)?.[0] ?? "";
  const reel = useMemo(
    () => (version ? lineReel(replay, (version === "par" && par_line) || line) : playedReel(replay)),
    [replay, version],
  );
  const playback = usePlayback(reel);
  const { frame } = playback;

  return (
    <Stage
      title={`${name}’s ${rules.name}`}
      heading={
        <>
          {version === "par" ? "The solver" : <Name name={name} />} · {rules.name}
        </>
      }
      exit={exitOf({ ...replay, room: room?.room ?? replay.room })}
      table={<Frame reel={reel} frame={frame} />}
      controls={<Transport reel={reel} playback={playback} />}
    >
      <div class="stack">
        <Segmented label="Line" options={offered} value={version} onChange={(id) => route(link({ line: id }), true)} />
        <p class="caption-line soft small" aria-live={playback.playing ? "off" : "polite"}>
          {caption(replay, reel, frame)}
        </p>
      </div>
      <section class="stack">
        <div>
          <p class="eyebrow">{occasion(replay)}</p>
          <h2>
            <Name name={name} linked={replay.kind === "daily"} /> {replay.status}
          </h2>
        </div>
        {detail && <Score detail={detail} />}
        <Marks attempt={replay} />
      </section>
      {detail && <Comparison detail={detail} at={reel.timed ? playback.ms : undefined} />}
      <div class="actions">
        {replay.mine && replay.status === "resigned" && (
          <a class="button compact primary" href={`/review/${attempt}${outing}`}>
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
        <CopyButton
          class="button compact"
          label="Copy link"
          text={location.origin + path + (version && `?line=${version}`)}
        />
      </div>
      <KeyHelp />
    </Stage>
  );
}
