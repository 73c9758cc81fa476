import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { gameName, server } from "../api/server";
import { useLiveResource } from "../live/useLiveResource";
import { DailyButton } from "../race/DailyButton";
import { hasEnded } from "../race/outcome";
import { gapClass, Place, RankingHead } from "../race/Ranking";
import { CsvButton } from "../ui/CsvButton";
import { formatDay } from "../ui/days";
import { Icon } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { Name } from "../ui/Name";
import { Stepper } from "../ui/Stepper";
import { Tabs } from "../ui/Tabs";
import { winTimeFormat } from "../ui/time";
import { useQueryLink } from "../ui/useQueryLink";
import type { LeagueBoard, LeagueTable, SectionProps } from "./types";

const SHOWN_AT_FIRST = 10;
const MOST_SHOWN = 200;

/** The league's own board of one daily in a season: today's, unless the address names another. */
export function DayBoard({ league, path, dailies, table }: SectionProps & { table: LeagueTable }) {
  const { query } = useLocation();
  const link = useQueryLink();
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const { games } = table.rules;
  const game = games.find((id) => id === query.game) ?? games[0] ?? "";
  // Today is shown even if it gives no points.
  const days = table.number === league.season.number ? [...new Set([...table.days, league.today])] : table.days;
  const day = days.find((day) => day === query.day) ?? days.at(-1) ?? league.today;
  const step = (by: number) => {
    const to = days[days.indexOf(day) + by];
    return !!to && link({ day: to === days.at(-1) ? undefined : to });
  };
  const isToday = day === league.today;
  const daily = dailies.find((daily) => daily.game === game && daily.day === day);
  const board = useLiveResource<LeagueBoard>(`${path}/daily/${game}/${day}?limit=${limit}`);

  return (
    <section class="panel ranking-panel stack" aria-label="The daily">
      <Stepper what="day" previous={step(-1)} next={step(1)}>
        {isToday ? `Today’s ${gameName(game)}` : formatDay(day)}
      </Stepper>
      <Tabs
        label="Game"
        tabs={games.map((id) => ({ href: link({ game: id }), text: gameName(id), current: id === game }))}
      />
      {board.error?.status === 404 ? (
        <p class="empty">{gameName(game)} has no daily on this day.</p>
      ) : (
        <Loaded resource={board} label="Fetching the day’s board">
          {(board) => (
            <>
              <Entries board={board} />
              {board.total > limit && limit < MOST_SHOWN && (
                <button type="button" class="button quiet compact" onClick={() => setLimit(MOST_SHOWN)}>
                  Show more
                </button>
              )}
              <p class="soft small">
                {board.total > 0 && `${board.total} of ${board.members} ${board.closed ? "played" : "have started"}. `}
                {!board.counts && "This day gives no points."}
              </p>
              {board.total > 0 && (
                <CsvButton
                  path={`${path}/daily/${game}/${day}/csv`}
                  name={`${league.name}, ${gameName(game)}, ${day}`}
                />
              )}
              {league.me && daily && !hasEnded(daily.mine) && <DailyButton daily={daily} today />}
            </>
          )}
        </Loaded>
      )}
    </section>
  );
}

function Entries({ board: { entries, me, closed, counts } }: { board: LeagueBoard }) {
  if (entries.length === 0) return <p class="empty">No member {closed ? "played" : "has played yet"}.</p>;
  const unsealed = closed || (me?.ended && !server.sealed_until_close);
  const rows = me && me.rank > entries.length ? [...entries, me] : entries;
  const time = winTimeFormat(rows);
  return (
    <table class="data-table ranking" aria-label="The league’s board">
      <RankingHead>
        <th>Time</th>
        {counts && <th>Points</th>}
        {unsealed && (
          <th>
            <span class="visually-hidden">Replay</span>
          </th>
        )}
      </RankingHead>
      <tbody>
        {rows.map(({ attempt, rank, name, won, assisted, ended, time_ms, home, points }, i) => (
          <tr key={attempt} class={gapClass(rows, i)} aria-current={attempt === me?.attempt ? "true" : undefined}>
            <td class="place">
              <Place rank={rank} scored={won && !assisted} />
            </td>
            <th scope="row" class="text player-cell">
              <div>
                <Name name={name} linked />
                {assisted && <span class="badge">assisted</span>}
              </div>
            </th>
            <td class={won ? undefined : "soft"}>{won ? time(time_ms) : `${home} home`}</td>
            {counts && <td class="sort-key">{points}</td>}
            {unsealed && (
              <td class="replay-cell">
                {ended && (
                  <a href={`/replay/${attempt}`} aria-label={`Replay ${name}’s game`}>
                    <Icon name="play" />
                  </a>
                )}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
