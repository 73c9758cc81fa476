import { useSignInLink } from "../account/next";
import { account } from "../account/session";
import { Page } from "../shell/Page";
import { Alert } from "../ui/Alert";

interface Props {
  failure: { code: string; message: string };
  /** The attempt that was asked for, which may be someone else's. */
  attempt?: string;
}

/** Says why there is no game to play here, and where to go instead. */
export function Refused({ failure, attempt }: Props) {
  const logIn = useSignInLink("/login");
  const foreign = attempt && ["unauthorized", "not_found"].includes(failure.code);
  return (
    <Page title="No game here" width="narrow">
      <h1>No game here</h1>
      <Alert
        message={foreign ? "Only its own player can play a game. This one is not yours, or is gone." : failure.message}
      />
      <p class="row">
        <a class="button primary" href="/">
          Today’s games
        </a>
        {account.value?.guest !== false && (
          <a class="button" href={logIn}>
            Log in
          </a>
        )}
        {foreign && (
          <a class="button" href={`/replay/${encodeURIComponent(attempt)}`}>
            Look for its replay
          </a>
        )}
      </p>
    </Page>
  );
}
