import { Place } from "../race/Ranking";
import { Name } from "../ui/Name";
import type { LeagueRow } from "./types";

interface Props {
  of: "Player" | "Team";
  rows: LeagueRow[];
  /** The name in the user's row. */
  mine?: string;
  /** The table's last day is today. */
  today: boolean;
}

/** A season's table. */
export function Rows({ of, rows, mine, today }: Props) {
  return (
    <table class="data-table ranking" aria-label={`${of}s’ table`}>
      <thead>
        <tr>
          <th class="place" aria-label="Rank">
            #
          </th>
          <th class="text">{of}</th>
          <th class="league-detail">Days</th>
          <th>Wins</th>
          {today && <th>Today</th>}
          <th>Points</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ rank, name, team, left, played, wins, latest, points }, i) => (
          // Names repeat: deleted players share one, and a new team may take that of a disbanded one.
          <tr key={`${i} ${name}`} aria-current={name === mine ? "true" : undefined}>
            <td class="place">{points > 0 ? <Place rank={rank} scored /> : "–"}</td>
            <th scope="row" class="text player-cell">
              <div>
                {of === "Team" ? <bdi class="name">{name}</bdi> : <Name name={name} linked />}
                {team && <bdi class="badge league-team">{team}</bdi>}
                {left && <span class="badge">{of === "Team" ? "disbanded" : "left"}</span>}
              </div>
            </th>
            <td class="league-detail">{played}</td>
            <td>{wins}</td>
            {today && <td class="soft">{latest > 0 && `+${latest}`}</td>}
            <td class="sort-key">{points.toLocaleString("en")}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
