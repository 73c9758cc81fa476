import { account, registeredAccount } from "../account/session";
import type { Tournaments } from "../api/resources";
import { server } from "../api/server";
import type { Resource } from "../api/useResource";
import { ChallengesPanel } from "../challenge/ChallengesPanel";
import type { Matches } from "../challenge/types";
import { LeaguesPanel } from "../league/LeaguesPanel";
import type { MyLeagues } from "../league/types";
import { useLiveResource } from "../live/useLiveResource";
import { Page } from "../shell/Page";
import { Loaded } from "../ui/Loaded";
import { TournamentList } from "./TournamentList";

const answered = ({ data, error }: Resource<unknown>) => !!(data ?? error);

/** The ways to play against others, beside the daily. */
export function CompetePage() {
  const tournaments = useLiveResource<Tournaments>("/tournaments");
  const leagues = useLiveResource<MyLeagues>(registeredAccount.value && "/me/leagues");
  const challenges = useLiveResource<Matches>(account.value && "/me/challenges?limit=20");
  const past = tournaments.data?.past ?? [];
  // A panel waits for those above it, which would otherwise push it down as they fill.
  const showsLeagues = answered(tournaments);
  const showsRest =
    showsLeagues && (!registeredAccount.value || answered(leagues)) && (!account.value || answered(challenges));
  return (
    <Page title="Compete">
      <h1>Compete</h1>
      <div class="columns">
        <div class="stack">
          <section class="panel felt row spread" aria-label="Rooms">
            <div>
              <h2>Race your friends now</h2>
              <p class="soft small">
                One fresh deal for up to 50, by a link.{!server.private && " Nobody needs an account."}
              </p>
            </div>
            <a class="button primary" href="/rooms">
              Open a room
            </a>
          </section>
          <section class="panel stack" aria-label="Tournaments">
            <div class="row spread">
              <h2>Tournaments</h2>
              <a class="button compact" href="/tournaments/new">
                Host a tournament
              </a>
            </div>
            <Loaded resource={tournaments} label="Fetching the tournaments">
              {({ coming }) =>
                coming.length ? (
                  <TournamentList tournaments={coming} />
                ) : (
                  <p class="empty">
                    None is planned. A tournament is an evening of several races, with points for each.
                  </p>
                )
              }
            </Loaded>
          </section>
        </div>
        <div class="stack">
          {showsLeagues &&
            (registeredAccount.value ? (
              <Loaded resource={leagues} label="Fetching your leagues">
                {(mine) => <LeaguesPanel {...mine} />}
              </Loaded>
            ) : (
              <LeaguesPanel leagues={[]} />
            ))}
          {showsRest && (
            <>
              <ChallengesPanel matches={challenges.data?.matches ?? []} />
              <p class="soft small">
                To challenge a friend, end any game, choose “Beat&nbsp;my&nbsp;time”, and send the link.
              </p>
              {past.length > 0 && (
                <section class="panel stack" aria-label="Past tournaments">
                  <h2>Past tournaments</h2>
                  <TournamentList tournaments={past} />
                </section>
              )}
            </>
          )}
        </div>
      </div>
    </Page>
  );
}
