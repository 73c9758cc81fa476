import type { Tournament, TournamentResult, TournamentStanding } from "../api/resources";
import { gameName } from "../api/server";
import { useLiveResource } from "../live/useLiveResource";
import { RankingHead } from "../race/Ranking";
import { Page } from "../shell/Page";
import { Loaded } from "../ui/Loaded";
import { Name } from "../ui/Name";
import { Pager, pageQuery, usePage } from "../ui/Pager";
import { formatClock, winTimeFormat } from "../ui/time";
import { ActionButton } from "./ActionButton";
import { FileButton } from "./FileButton";
import { PointsRule } from "./Format";
import { HostControls } from "./HostControls";
import { closedRounds, lineKey, PlayerCells } from "./Standings";
import { whenText } from "./words";

const ROUNDS_IN_NARROW_PAGE = 4;

/** One page of a tournament's standings, with every game. */
export const useResults = (id: string) => useLiveResource<Tournament>(`/tournaments/${id}?${pageQuery(usePage())}`);

/** Every player and every game so far. It is also where the host removes a player. */
export function ResultsPage({ id }: { id: string }) {
  const results = useResults(id);
  const few = results.data && results.data.rounds.length <= ROUNDS_IN_NARROW_PAGE;
  return (
    <Page title={results.data ? `${results.data.name}: results` : "Results"} width={few ? "reading" : undefined}>
      <Loaded resource={results} label="Fetching the results">
        {(t) => (
          <>
            <div class="heading">
              <div>
                <p class="eyebrow">{whenText(t)}</p>
                <h1>
                  <bdi>{t.name}</bdi>
                </h1>
              </div>
              <a class="button compact" href={`/tournament/${id}`}>
                Back to the tournament
              </a>
            </div>
            <Results t={t} />
            <RemovedPlayers t={t} />
            <HostControls t={t} withoutPlayers />
            <PointsRule />
          </>
        )}
      </Loaded>
    </Page>
  );
}

export function Results({ t }: { t: Tournament }) {
  const rounds = [...t.rounds.slice(0, closedRounds(t)).entries()];
  const resultIn = (line: TournamentStanding, i: number) => line.results?.find(({ round }) => round === i + 1);
  const times = rounds.map(([i]) => winTimeFormat(t.standings.flatMap((line) => resultIn(line, i) ?? [])));
  const mayRemove = t.hosting && t.phase !== "finished";
  if (t.total === 0) return <p class="empty">There is nobody in the standings.</p>;
  return (
    <section class="panel stack" aria-label="Results">
      <div class="row spread">
        <h2>{rounds.length ? "Round by round" : "Players"}</h2>
        <FileButton of={t} file="results.csv">
          Download CSV
        </FileButton>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: many rounds scroll, and the keyboard must reach them */}
      <div class="tournament-results" tabIndex={0}>
        <table class="data-table ranking" aria-label="Results">
          <RankingHead>
            <th>Points</th>
            {mayRemove && <th aria-label="Remove" />}
            {rounds.map(([i, { game }]) => (
              <th key={i}>
                Round {i + 1} <small>{gameName(game)}</small>
              </th>
            ))}
          </RankingHead>
          <tbody>
            {t.standings.map((line) => (
              <tr key={lineKey(line)} aria-current={line.player === t.me?.player ? "true" : undefined}>
                <PlayerCells line={line} />
                <td class="sort-key">{line.points}</td>
                {mayRemove && <td>{!line.pacer && <RemoveButton t={t} line={line} />}</td>}
                {rounds.map(([i]) => (
                  <td key={i}>
                    <GameLink line={line} result={resultIn(line, i)} time={times[i]} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rounds.length > 1 && <p class="soft small tournament-scroll-hint">Swipe the table to see every round.</p>}
      <Pager total={t.total} />
    </section>
  );
}

/** How a game went, in a word or two. */
export function resultText({ hold, won, time_ms, home, assisted }: TournamentResult, time = formatClock): string {
  return hold ?? (won ? time(time_ms) : `${home} home`) + (assisted ? ", assisted" : "");
}

interface GameLinkProps {
  line: TournamentStanding;
  result?: TournamentResult;
  /** How the times of its round are written. */
  time?(ms: number): string;
}

function GameLink({ line, result, time }: GameLinkProps) {
  if (!result) return <span class="soft">–</span>;
  // A game that has not ended has no replay, so its link shows the table as it was left.
  const page = result.ended || line.pacer ? "replay" : "watch";
  return (
    <a href={`/${page}/${result.attempt}`}>
      <b>{result.points}</b> <small>{resultText(result, time)}</small>
    </a>
  );
}

function RemoveButton({ t, line: { player, name } }: { t: Tournament; line: TournamentStanding }) {
  const text = (
    <>
      <Name name={name} /> leaves the standings, and everyone’s points are counted without their games. You can undo it
      until the tournament ends.
    </>
  );
  return (
    <ActionButton
      t={t}
      action="remove"
      body={{ player }}
      label={`Remove ${name}`}
      confirm={{ title: "Remove this player?", text, submit: "Remove" }}
    >
      Remove
    </ActionButton>
  );
}

function RemovedPlayers({ t }: { t: Tournament }) {
  if (!t.removed_players || t.phase === "finished") return null;
  return (
    <section class="panel stack" aria-label="Removed players">
      <h2>Removed</h2>
      <ul class="listing">
        {t.removed_players.map(({ player, name }) => (
          <li key={player}>
            <Name name={name} />
            <ActionButton t={t} action="readmit" body={{ player }} label={`Let ${name} back in`}>
              Let back in
            </ActionButton>
          </li>
        ))}
      </ul>
    </section>
  );
}
