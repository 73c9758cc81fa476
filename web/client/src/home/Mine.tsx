import type { Home } from "../api/resources";
import { Milestones } from "../career/Milestones";
import { ChallengesPanel } from "../challenge/ChallengesPanel";
import { matchLink } from "../challenge/match";
import { RecentGames } from "../history/RecentGames";
import { LeaguesPanel } from "../league/LeaguesPanel";
import { ComingTournaments } from "../tournament/TournamentList";
import type { NewsItem } from "./news";

/** The panels at the end of the home page. What the news has told already is left out. */
export function Mine({
  home: { career, attempts, challenges, leagues, tournaments },
  news,
}: {
  home: Home;
  news: NewsItem[];
}) {
  const untold = (href: string) => !news.some((item) => item.href === href);
  return (
    <div class="stack home-mine">
      {career && <Milestones milestones={career.milestones} />}
      <ComingTournaments coming={tournaments.coming.filter(({ tournament }) => untold(`/tournament/${tournament}`))} />
      {challenges && <ChallengesPanel matches={challenges.matches.filter((match) => untold(matchLink(match)))} />}
      {!!leagues?.leagues.length && <LeaguesPanel leagues={leagues.leagues} />}
      {attempts && <RecentGames attempts={attempts.attempts} />}
    </div>
  );
}
