import { account } from "../account/session";
import { useLiveResource } from "../live/useLiveResource";
import { Page } from "../shell/Page";
import { Loaded } from "../ui/Loaded";
import { usePage } from "../ui/Pager";
import { Stepper } from "../ui/Stepper";
import { MatchList } from "./MatchList";
import type { Matches } from "./types";

const PAGE_SIZE = 20;

export function ChallengesPage() {
  const page = usePage();
  // One more than a page tells whether there is another.
  const query = `offset=${(page - 1) * PAGE_SIZE}&limit=${PAGE_SIZE + 1}`;
  const mine = useLiveResource<Matches>(account.value && `/me/challenges?${query}`);
  const list = ({ matches }: Matches) => (
    <>
      {matches.length === 0 ? (
        <p class="empty">
          End any game, choose “Beat&nbsp;my&nbsp;time”, and send the link. Whoever takes it up appears here.
        </p>
      ) : (
        <div class="panel">
          <MatchList matches={matches.slice(0, PAGE_SIZE)} />
        </div>
      )}
      {(page > 1 || matches.length > PAGE_SIZE) && (
        <Stepper
          what="page"
          previous={page > 1 && `/challenges?page=${page - 1}`}
          next={matches.length > PAGE_SIZE && `/challenges?page=${page + 1}`}
        >
          Page {page}
        </Stepper>
      )}
    </>
  );
  return (
    <Page title="Your challenges" width="reading">
      <h1>Your challenges</h1>
      {account.value ? (
        <Loaded resource={mine} label="Fetching your challenges">
          {list}
        </Loaded>
      ) : (
        list({ matches: [] })
      )}
    </Page>
  );
}
