import type { ComponentChildren } from "preact";
import type { Tournament, TournamentStanding } from "../api/resources";
import { Place, RankingHead } from "../race/Ranking";
import { Name } from "../ui/Name";
import { count } from "../ui/words";

/** How many rounds count towards the standings. */
export const closedRounds = ({ phase, round }: Tournament) =>
  phase === "countdown" || phase === "racing" ? round - 1 : round;

/** Pacers all have the number 0. */
export const lineKey = ({ player, pacer }: TournamentStanding) => `${player} ${pacer}`;

/** The points so far with what the last round changed, or before any has closed, who has entered. */
export function Standings({ t, lines = t.standings }: { t: Tournament; lines?: TournamentStanding[] }) {
  const { me } = t;
  if (t.total === 0) return <p class="empty">Nobody has entered{t.phase !== "finished" && " yet"}.</p>;
  const further = me && lines === t.standings && me.rank > lines.length ? me : undefined;
  const rows = further ? [...lines, further] : lines;
  const isMine = (line: TournamentStanding) => (line.player === me?.player ? "true" : undefined);
  if (closedRounds(t) === 0) {
    return (
      <ul class="tournament-entrants" aria-label="Players">
        {rows.map((line) => (
          <li key={lineKey(line)} aria-current={isMine(line)}>
            <Name name={line.name} />
            {!!line.pacer && <span class="soft">&nbsp;(computer)</span>}
          </li>
        ))}
        {t.total > rows.length && <li class="soft">and {(t.total - rows.length).toLocaleString("en")} more</li>}
      </ul>
    );
  }
  return (
    <table class="data-table ranking tournament-standings" aria-label="Standings">
      <RankingHead>
        <th>Round {closedRounds(t)}</th>
        <th>Points</th>
      </RankingHead>
      <tbody>
        {rows.map((line) => (
          <tr key={lineKey(line)} class={line === further ? "after-gap" : undefined} aria-current={isMine(line)}>
            <PlayerCells line={line}>
              <Climb by={line.climbed} />
            </PlayerCells>
            <td class="soft">{line.gained ? `+${line.gained}` : "–"}</td>
            <td class="sort-key">{line.points}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A line's rank and name. */
export function PlayerCells({ line, children }: { line: TournamentStanding; children?: ComponentChildren }) {
  return (
    <>
      <td class="place">
        <Place rank={line.rank} scored={line.points > 0} />
      </td>
      <th scope="row" class="text player-cell">
        <div class={line.pacer ? "tournament-pacer" : undefined}>
          <Name name={line.name} />
          {!!line.pacer && <span class="badge">computer</span>}
          {line.left && <span class="badge">left</span>}
          {children}
        </div>
      </th>
    </>
  );
}

function Climb({ by }: { by: number }) {
  if (by === 0) return null;
  const way = by > 0 ? "up" : "down";
  return (
    <span class={`tournament-climb ${way}`} role="img" aria-label={`${way} ${count(Math.abs(by), "place")}`}>
      {Math.abs(by)}
    </span>
  );
}
