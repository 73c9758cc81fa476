import { useSignInLink } from "../account/next";
import { account } from "../account/session";
import { sentence } from "../ui/words";
import { Page } from "./Page";

interface Props {
  error: { code: string; message: string };
  /** Tries again, for a fault that may pass. */
  retry?(): void;
}

const headings: Record<string, string> = {
  sealed: "These cards are still sealed",
  unauthorized: "These cards are still sealed",
  unfinished: "This game is not over yet",
  nobody: "There is nobody to follow",
  not_found: "There is no such game",
};

/** Stands in for a table that the server would not show. */
export function Refused({ error: { code, message }, retry }: Props) {
  const logIn = useSignInLink("/login");
  const sealed = code === "sealed" || code === "unauthorized";
  const heading = headings[code] ?? "This game cannot be shown";
  return (
    <Page title={heading} width="narrow">
      <h1>{heading}</h1>
      <p class="soft" role="alert">
        {sealed
          ? "Until a race closes, its cards are shown only to players whose own game of it has ended."
          : sentence(message)}
      </p>
      <div class="actions">
        <a class="button primary" href="/">
          Go to today’s games
        </a>
        {sealed && (account.value?.guest ?? true) && (
          <a class="button" href={logIn}>
            Log in
          </a>
        )}
        {retry && !headings[code] && (
          <button type="button" class="button" onClick={retry}>
            Try again
          </button>
        )}
      </div>
    </Page>
  );
}
