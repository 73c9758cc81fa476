import { Page } from "./Page";

export function NotFound() {
  return (
    <Page title="Not found" width="narrow">
      <h1>No such card in the deck</h1>
      <p class="soft">This page does not exist. The link may be mistyped, or what it led to may have expired.</p>
      <p>
        <a class="button primary" href="/">
          Go to today’s games
        </a>
      </p>
    </Page>
  );
}
