import { useLocation } from "preact-iso/router";
import { account } from "../account/session";
import { useFollowRename } from "../account/useFollowRename";
import type { Profile } from "../api/resources";
import { gameName } from "../api/server";
import { HeadToHead } from "../challenge/HeadToHead";
import { Trend } from "../coach/Trend";
import { useLiveResource } from "../live/useLiveResource";
import { MedalCounts } from "../pacers/MedalCounts";
import { useToday } from "../race/useToday";
import { NotFound } from "../shell/NotFound";
import { Page } from "../shell/Page";
import { formatDate, isMonth, monthOf } from "../ui/days";
import { Icon } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { Name } from "../ui/Name";
import { Stat, Stats } from "../ui/Stats";
import { formatClock } from "../ui/time";
import { useQueryLink } from "../ui/useQueryLink";
import { MonthStepper } from "./MonthStepper";
import { PlayedDays } from "./PlayedDays";
import { RecentGames, useRecentGames } from "./RecentGames";

export function ProfilePage({ name }: { name: string }) {
  const profile = useLiveResource<Profile>(`/players/${encodeURIComponent(name)}`);
  const today = useToday();
  useFollowRename(name, profile.data?.name);
  if (profile.error?.status === 404) return <NotFound />;
  return (
    <Page title={profile.data?.name ?? name}>
      <Loaded resource={profile} label="Fetching the player’s results">
        {(data) => (
          <Loaded resource={today} label="Fetching the player’s results">
            {({ day }) => <Player profile={data} today={day} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function Player({ profile, today }: { profile: Profile; today: string }) {
  const { name, owner, joined_at, streak, games, days } = profile;
  const asked = useLocation().query.month ?? "";
  const link = useQueryLink();
  const month = isMonth(asked) ? asked : monthOf(today);
  const mine = account.value?.name === name;
  const recent = useRecentGames();
  const sum = (field: "played" | "won") => games.reduce((total, game) => total + game[field], 0);

  return (
    <>
      <div class="heading">
        <div>
          <h1>
            <Name name={name} bot={!!owner} />
          </h1>
          <p class="soft">
            {owner ? (
              <>
                Made by <Name name={owner} linked /> on
              </>
            ) : (
              "Joined"
            )}{" "}
            {formatDate(joined_at)}
          </p>
        </div>
        {mine && (
          <a class="button" href="/account">
            Your account
          </a>
        )}
      </div>
      <div class="columns profile">
        <div class="stack">
          <div class="panel felt totals stack">
            <Stats>
              {!owner && (
                <>
                  <Stat label="Streak">
                    <Icon name="flame" /> {streak.current}
                  </Stat>
                  <Stat label="Best streak">{streak.best}</Stat>
                </>
              )}
              <Stat label="Dailies won">{sum("won")}</Stat>
              <Stat label="Win rate">{winRate(sum("won"), sum("played"))}</Stat>
            </Stats>
            <MedalCounts days={days} />
          </div>
          <Bests games={games} streaks={!owner} />
        </div>
        <section class="panel stack" aria-label="Calendar of dailies">
          <MonthStepper
            month={month}
            first={monthOf(days.at(-1)?.day ?? today)}
            last={monthOf(today)}
            link={(other) => link({ month: other })}
          />
          <PlayedDays key={name + month} month={month} days={days} today={today} />
        </section>
        {/* These come in answers of their own, so they stand last. */}
        <div class="stack">
          <HeadToHead name={name} />
          {mine && <RecentGames attempts={recent} />}
          {mine && recent.length > 0 && <Trend />}
        </div>
      </div>
    </>
  );
}

const winRate = (won: number, played: number) => (played ? `${Math.round((100 * won) / played)}%` : "–");

function Bests({ games, streaks }: { games: Profile["games"]; streaks: boolean }) {
  const tried = games.filter(({ played }) => played > 0);
  if (tried.length === 0) return <p class="empty">No daily result is on a board.</p>;
  return (
    <div class="panel">
      <table class="data-table bests" aria-label="Dailies by game">
        <thead>
          <tr>
            <th class="text">Game</th>
            <th>Won</th>
            {streaks && <th>Streak</th>}
            <th>Best time</th>
            <th>Fewest moves</th>
          </tr>
        </thead>
        <tbody>
          {tried.map(({ game, played, won, streak, best_time_ms, best_moves }) => (
            <tr key={game}>
              <th scope="row" class="text">
                {gameName(game)}
              </th>
              <td>
                {winRate(won, played)}{" "}
                <small>
                  {won} of {played}
                </small>
              </td>
              {streaks && (
                <td>
                  {streak.current} <small>best {streak.best}</small>
                </td>
              )}
              <td>{best_time_ms ? formatClock(best_time_ms) : "–"}</td>
              <td>{best_moves || "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
