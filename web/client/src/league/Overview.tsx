import { useLocation } from "preact-iso/router";
import { useLiveResource } from "../live/useLiveResource";
import { Invitation } from "../race/Invitation";
import { CsvButton } from "../ui/CsvButton";
import { formatDate } from "../ui/days";
import { Loaded } from "../ui/Loaded";
import { Pager, pageQuery, usePage } from "../ui/Pager";
import { Stepper } from "../ui/Stepper";
import { DayBoard } from "./DayBoard";
import { MyDays } from "./MyDays";
import { Rows } from "./Rows";
import { TeamChoice } from "./TeamChoice";
import type { LeagueTable, SectionProps } from "./types";
import { rulesInWords, seasonDates } from "./words";

/** A season's tables, beside the league's own board of a daily. */
export function Overview(props: SectionProps) {
  const { league, path } = props;
  const asked = Number(useLocation().query.season);
  const number = Number.isInteger(asked) && asked >= 1 ? Math.min(asked, league.season.number) : league.season.number;
  const table = useLiveResource<LeagueTable>(`${path}/seasons/${number}?${pageQuery(usePage())}`);
  const alone = league.members === 1;
  return (
    <>
      {alone && <Invite {...props} featured />}
      {league.me && !league.me.team && league.teams.length > 0 && (
        <div class="notice row spread">
          You are in no team yet. <TeamChoice {...props} />
        </div>
      )}
      <Loaded resource={table} label="Adding up the season">
        {(table) => (
          <div class="columns">
            <div class="stack">
              <Players {...props} table={table} />
              {table.teams.length > 0 && <Teams {...props} table={table} />}
            </div>
            <div class="stack">
              <DayBoard {...props} table={table} />
              {table.me && table.days.length > 0 && <MyDays table={table} points={table.me.days} />}
              <Scoring {...props} table={table} />
              {!alone && <Invite {...props} />}
            </div>
          </div>
        )}
      </Loaded>
    </>
  );
}

type Props = SectionProps & { table: LeagueTable };

function Invite({ league, path, featured }: SectionProps & { featured?: boolean }) {
  if (!league.me || !league.open) return null;
  const note = "Anyone with the link can see the league, and join it with an account.";
  return <Invitation path={path} label="The league’s link" note={note} featured={featured} />;
}

function Players(props: Props) {
  const { league, path, table } = props;
  const { number, phase, entries, me, days } = table;
  const present = league.season.number;
  const link = (to: number) => to >= 1 && to <= present && (to === present ? path : `${path}?season=${to}`);
  const offPage = me && !entries.some(({ name }) => name === me.name);
  const rows = offPage ? [...entries, me].sort((a, b) => a.rank - b.rank) : entries;
  return (
    <section class="panel ranking-panel stack" aria-label="Players">
      <div>
        <Stepper what="season" previous={link(number - 1)} next={link(number + 1)}>
          Season {number} {phase === "finished" && <span class="badge">finished</span>}
          {phase === "upcoming" && <span class="badge">not begun</span>}
        </Stepper>
        <p class="league-dates soft small">{seasonDates(table)}</p>
      </div>
      <Rows of="Player" rows={rows} mine={me?.name} today={days.at(-1) === league.today} />
      <Pager total={table.total} />
      {table.voided.map(({ day, reason }) => (
        <p key={day} class="notice small">
          {formatDate(day)} was voided, and gives no points. <bdi>{reason}</bdi>
        </p>
      ))}
      <Export {...props} of="players" />
    </section>
  );
}

function Teams(props: Props) {
  const { league, table } = props;
  return (
    <section class="panel ranking-panel stack" aria-label="Teams">
      <h2>Teams</h2>
      <Rows of="Team" rows={table.teams} mine={table.me?.team} today={table.days.at(-1) === league.today} />
      <Export {...props} of="teams" />
    </section>
  );
}

function Export({ league, path, table: { number }, of }: Props & { of: "players" | "teams" }) {
  return (
    <CsvButton
      path={`${path}/seasons/${number}/csv?of=${of}`}
      name={`${league.name}, season ${number}, ${of}`}
      label={`Download CSV of the ${of}`}
    />
  );
}

function Scoring({ league, table: { number, rules, teams } }: Props) {
  return (
    <section class="panel stack small" aria-label="Rules">
      <h2>Rules</h2>
      <p>
        {rulesInWords(rules)}
        {teams.length > 0 && ` A team scores the points of its best ${rules.team_best} each day.`}
      </p>
      <p class="soft">
        A win earns 10 points, and the league’s eight fastest 10, 8, 6, 5, 4, 3, 2 and 1 more. Any other game earns 1,
        and 1 more for every 13 cards home; an assisted game earns just 1. A tie goes to more wins, and then to less
        time in them.
      </p>
      {league.next_rules && number === league.season.number && (
        <p class="notice">From next season: {rulesInWords(league.next_rules)}</p>
      )}
    </section>
  );
}
