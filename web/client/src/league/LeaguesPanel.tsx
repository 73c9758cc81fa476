import { formatDate } from "../ui/days";
import { count, ordinal } from "../ui/words";
import type { MyLeagues as Answer } from "./types";

/** The user's leagues, with their place in each. */
export function LeaguesPanel({ leagues }: Answer) {
  return (
    <section class="panel stack" aria-label="Your leagues">
      <div class="row spread">
        <h2>Your leagues</h2>
        <a class="button compact" href="/leagues/new">
          New league
        </a>
      </div>
      <List leagues={leagues} />
    </section>
  );
}

function List({ leagues }: Answer) {
  if (leagues.length === 0)
    return <p class="empty">A league gives your friends or your office a season’s table of the dailies.</p>;
  return (
    <ul class="listing">
      {leagues.map(({ league, name, season, members, rank, points }) => (
        <li key={league}>
          <div>
            <a class="league-name" href={`/leagues/${league}`}>
              <bdi>{name}</bdi>
            </a>
            <p class="soft small">
              {season.phase === "upcoming"
                ? `Starts on ${formatDate(season.first_day)}`
                : `Season ${season.number}, until ${formatDate(season.last_day)}`}{" "}
              · <span class="nowrap">{count(members, "member")}</span>
            </p>
          </div>
          {points > 0 && (
            <p class="league-place numeric">
              <b>{ordinal(rank)}</b> <span class="soft small">{count(points, "point")}</span>
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
