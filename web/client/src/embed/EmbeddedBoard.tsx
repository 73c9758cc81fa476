import { useEffect, useState } from "preact/hooks";
import type { Today } from "../api/resources";
import { clubName, gameName, hasDaily, loadServer, server } from "../api/server";
import { useClubLooks, useLiveClub } from "../club/club";
import { pageIsCurrent } from "../live/current";
import { useLive } from "../live/useLive";
import { NOBODY_YET, Ranking } from "../race/Ranking";
import { useToday } from "../race/useToday";
import { SiteLocation } from "../shell/SiteLocation";
import { Alert } from "../ui/Alert";
import { formatDay } from "../ui/days";
import { Loaded, Waiting } from "../ui/Loaded";
import { useTitle } from "../ui/useTitle";
import "./embed.css";

const ROWS = 5;

/**
 * Today's board, for a frame in another site. It stands in for the whole App: it has no routes and nothing to press
 * but a link to a new tab, so the site around it cannot lead a player into doing anything here.
 */
export function EmbeddedBoard({ game }: { game: string }) {
  const [outcome, setOutcome] = useState({});
  function start() {
    loadServer().then(
      () => setOutcome({ data: true }),
      (error) => setOutcome({ error }),
    );
  }
  useEffect(start, []);
  return (
    <main class="embedded">
      <Loaded resource={{ ...outcome, reload: start }}>
        {() => (
          <SiteLocation>
            <Club game={game} />
          </SiteLocation>
        )}
      </Loaded>
    </main>
  );
}

function Club({ game }: { game: string }) {
  const today = useToday();
  useLiveClub();
  useClubLooks();
  useTitle(`${gameName(game)} board`);
  if (server.private) return <p class="empty">This club is private.</p>;
  if (!hasDaily(game)) return <p class="empty">{gameName(game)} has no daily here.</p>;
  return (
    <Loaded resource={today} label="Fetching today’s race">
      {(data) => <Day key={data.day} game={game} today={data} />}
    </Loaded>
  );
}

function Day({ game, today: { day, dailies } }: { game: string; today: Today }) {
  return (
    <>
      <header>
        <div>
          <h1>{gameName(game)}</h1>
          <p class="soft small">
            <bdi>{clubName()}</bdi> · {formatDay(day)}
          </p>
        </div>
        <a class="button primary compact" href={`/board/${game}`} target="_blank" rel="noopener">
          Join in
        </a>
      </header>
      {dailies.some((daily) => daily.game === game) ? (
        <Leaders game={game} day={day} />
      ) : (
        <Waiting label="The solver is proving today’s deal" />
      )}
    </>
  );
}

function Leaders({ game, day }: { game: string; day: string }) {
  const { board, error } = useLive({ type: "watch", daily: game, day });
  if (!board) return error ? <Alert message={error.message} /> : <Waiting label="Connecting to the live board" />;
  if (board.total === 0) return <p class="empty">{NOBODY_YET}</p>;
  return (
    <>
      <Ranking label="Leaders" entries={board.entries.slice(0, ROWS)} />
      <p class="soft small">
        {board.finishers.toLocaleString("en")} of {board.total.toLocaleString("en")} won ·{" "}
        {pageIsCurrent.value ? "live" : "reconnecting"}
      </p>
    </>
  );
}
