import { useEffect } from "preact/hooks";
import type { Standings } from "../api/resources";
import { gameName } from "../api/server";
import { VoidedNotice } from "../club/VoidedNotice";
import { useLiveResource } from "../live/useLiveResource";
import { gapClass, Place, RankingHead } from "../race/Ranking";
import { CsvButton } from "../ui/CsvButton";
import { Loaded } from "../ui/Loaded";
import { Name } from "../ui/Name";
import { Pager, pageQuery, usePage } from "../ui/Pager";
import { timeFormat } from "../ui/time";
import { MonthPage } from "./MonthPage";

export function StandingsPage({ month }: { month?: string }) {
  return (
    <MonthPage title="Standings" base="/standings" month={month}>
      {(month, game) => <Month month={month} game={game} />}
    </MonthPage>
  );
}

function Month({ month, game }: { month: string; game: string }) {
  const standings = useLiveResource<Standings>(`/standings/${month}?${pageQuery(usePage())}${game && `&game=${game}`}`);
  // The server counts a big table only now and then, and says so if this one is out of date.
  const { data: table, reload } = standings;
  useEffect(() => {
    if (!table?.recount_in_ms) return;
    const timer = setTimeout(reload, table.recount_in_ms);
    return () => clearTimeout(timer);
  }, [table, reload]);

  return (
    <>
      <Loaded resource={standings} label="Adding up the month">
        {(data) =>
          data.total === 0 ? (
            <p class="empty">{game ? `No ${gameName(game)} daily` : "No daily"} has an unassisted win in this month.</p>
          ) : (
            <div class="panel ranking-panel stack">
              <Rows standings={data} />
              <Pager total={data.total} />
              <CsvButton path={`/standings/${month}/csv${game && `?game=${game}`}`} name={`Standings, ${month}`} />
            </div>
          )
        }
      </Loaded>
      {table && (
        <>
          <VoidedNotice days={table.voided} />
          <p class="soft">Standings count the month’s unassisted daily wins. A tie goes to the lower total time.</p>
        </>
      )}
    </>
  );
}

function Rows({ standings: { entries, me } }: { standings: Standings }) {
  const offPage = me && !entries.some(({ rank }) => rank === me.rank);
  const rows = offPage ? [...entries, me].sort((a, b) => a.rank - b.rank) : entries;
  const time = timeFormat(rows.map(({ time_ms }) => time_ms));
  return (
    <table class="data-table ranking" aria-label="Standings">
      <RankingHead>
        <th>Wins</th>
        <th>Total time</th>
      </RankingHead>
      <tbody>
        {rows.map(({ rank, name, wins, time_ms }, i) => (
          <tr key={rank} class={gapClass(rows, i)} aria-current={rank === me?.rank ? "true" : undefined}>
            <td class="place">
              <Place rank={rank} scored />
            </td>
            <th scope="row" class="text player-cell">
              <div>
                <Name name={name} linked />
              </div>
            </th>
            <td>
              <b>{wins}</b>
            </td>
            <td class="total-time">{time(time_ms)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
