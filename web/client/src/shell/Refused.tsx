import { DeadEnd } from "./DeadEnd";

interface Props {
  error: { code: string; message: string };
  /** Tries again, for a fault that may pass. */
  retry?(): void;
}

const sealed = {
  heading: "These cards are still sealed",
  why: "Until a race closes, its cards are shown only to players whose own game of it has ended.",
  logIn: true,
};

/** The refusals that trying again will not change. Without a `why`, the server's words are shown. */
const lasting: Record<string, { heading: string; why?: string; logIn?: boolean }> = {
  sealed,
  unauthorized: sealed,
  unfinished: { heading: "This game is not over yet" },
  nobody: { heading: "There is nobody to follow" },
  not_found: { heading: "There is no such game", why: "The link may be mistyped, or the game may have been deleted." },
};

/** Stands in for a table that the server would not show. */
export function Refused({ error: { code, message }, retry }: Props) {
  return (
    <DeadEnd heading="This game cannot be shown" why={message} {...lasting[code]}>
      {retry && !lasting[code] && (
        <button type="button" class="button" onClick={retry}>
          Try again
        </button>
      )}
    </DeadEnd>
  );
}
