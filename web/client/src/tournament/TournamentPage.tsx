import { useLayoutEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { Tournament } from "../api/resources";
import { gameName } from "../api/server";
import { LiveLabel } from "../live/LiveLabel";
import { isTemporary } from "../live/retry";
import { useLive } from "../live/useLive";
import { Game } from "../play/Game";
import { Countdown } from "../race/Countdown";
import { ErrorPage } from "../shell/ErrorPage";
import { Page } from "../shell/Page";
import { Waiting } from "../ui/Loaded";
import { formatClock } from "../ui/time";
import { useElapsed } from "../ui/useElapsed";
import { count, ordinal } from "../ui/words";
import { Overview } from "./Overview";
import { RoundProgress } from "./RoundProgress";
import { setTournamentStay, tournamentStay } from "./stay";

/** Follows a tournament, and seats an entrant at the table for each round. `?latest` leads on to a weekly one's next. */
export function TournamentPage({ id }: { id: string }) {
  const { query, route } = useLocation();
  const { tournament: t, error } = useLive({ type: "tournament", tournament: id });
  const racing = t?.entered ? t.attempt : undefined;

  const [atTable, setAtTable] = useState<string>();
  useLayoutEffect(() => {
    if (racing && !t?.entry?.ended) setAtTable(racing);
  }, [racing]);

  // Only on arrival: whoever is here when it finishes stays for the podium.
  useLayoutEffect(() => {
    if (t && "latest" in query) route(`/tournament/${t.next ?? id}`, true);
  }, [!t, "latest" in query]);

  const following = t?.entered && t.phase !== "finished";
  useLayoutEffect(() => {
    // A countdown is not yet the start, since the player may leave the page during it.
    if (t && following) setTournamentStay({ tournament: id, shown: t.phase === "countdown" ? t.round - 1 : t.round });
    else if (t && tournamentStay.value?.tournament === id) setTournamentStay();
  }, [following, t?.round, t?.phase]);

  if (error && !isTemporary(error.code)) {
    const link = { href: "/compete", label: "See other tournaments" };
    return <ErrorPage heading="This tournament can’t be shown" why={error.message} link={link} />;
  }
  if (!t) {
    return (
      <Page title="Tournament">
        <Waiting label="Connecting to the tournament" />
      </Page>
    );
  }
  if (t.entered && t.phase === "countdown") {
    const game = gameName(t.rounds[t.round - 1]?.game ?? "");
    return (
      <Countdown of={t} about={`Round ${t.round} of ${t.rounds.length} · ${game} · ${count(t.players, "player")}`} />
    );
  }
  if (!atTable) return <Overview t={t} />;
  const leaveTable = () => setAtTable(undefined);
  // The last win ends the round. Stay at the table until its animation is over, and only then show the standings.
  if (atTable !== racing) return <Game key={atTable} attempt={atTable} onDone={leaveTable} />;
  const progress = (underLanes: boolean) => <BesideTable t={t} underLanes={underLanes} onLeave={leaveTable} />;
  return (
    <Game
      key={atTable}
      attempt={atTable}
      field={{ entries: t.entries }}
      aside={progress}
      result={progress(false)}
      timeLimitMs={t.round_seconds * 1000}
    />
  );
}

function BesideTable({ t, underLanes, onLeave }: { t: Tournament; underLanes: boolean; onLeave(): void }) {
  const elapsed = useElapsed(t);
  return (
    <div class="stack">
      <div class="row spread">
        <h2 class="eyebrow">
          <LiveLabel otherwise="When last connected">
            Round {t.round} of {t.rounds.length}
          </LiveLabel>
        </h2>
        <p class="soft small numeric">{formatClock((t.ends_in_ms ?? 0) - elapsed)} left</p>
      </div>
      {underLanes && !!t.entry?.moves && (
        <p>
          You are <b>{ordinal(t.entry.rank)}</b> of {count(t.racers ?? t.players, "racer")}
        </p>
      )}
      <RoundProgress t={t} withoutBars={underLanes} />
      {(t.entry?.ended ?? true) ? (
        <button type="button" class="button compact primary" onClick={onLeave}>
          See the standings
        </button>
      ) : (
        <a class="button compact" href={`/tournament/${t.tournament}/results`}>
          {t.hosting ? "Standings and host’s controls" : "Standings"}
        </a>
      )}
    </div>
  );
}
