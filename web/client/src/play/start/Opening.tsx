import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { ensureToken } from "../../account/session";
import type { PlayRequest } from "../../api/messages";
import { useTitle } from "../../ui/useTitle";
import { BrowserSession, handOver } from "../browserSession";
import { Dealing } from "./Dealing";
import { NoGame } from "./NoGame";

interface Props {
  request: PlayRequest;
  /** Is told the code if the server refuses. */
  onRefused?(code: string): void;
}

/** Starts a game, then goes to the game's own address, so that a reload or Back resumes it and deals no other. */
export function Opening({ request, onRefused }: Props) {
  const { route } = useLocation();
  const [signInFailure, setSignInFailure] = useState<{ code: string; message: string }>();
  const [session, setSession] = useState<BrowserSession>();
  useTitle("Dealing");

  useEffect(() => {
    let wanted = true;
    /** The session, for as long as this page is responsible for it. */
    let owned: BrowserSession | undefined;

    function begin() {
      if (!wanted) return;
      owned = new BrowserSession(request);
      setSession(owned);
      owned.view.subscribe(({ table }) => {
        if (!table || !owned || !wanted) return;
        handOver(owned);
        owned = undefined;
        route(`/play/${table.attempt.attempt}`, true);
      });
    }

    ensureToken().then(begin, setSignInFailure);
    return () => {
      wanted = false;
      owned?.leave();
    };
  }, [JSON.stringify(request)]);

  const view = session?.view.value;
  const failure = view?.phase.name === "refused" ? view.phase.error : signInFailure;
  useLayoutEffect(() => {
    if (failure) onRefused?.(failure.code);
  }, [failure]);
  return failure ? (
    <NoGame failure={failure} />
  ) : (
    <Dealing doing={dealingWords(request)} retryReason={view?.retryReason} />
  );
}

function dealingWords(request: PlayRequest): string {
  if ("daily" in request) return "Dealing today’s cards";
  if (!("practice" in request)) return "Dealing the cards";
  if (!request.winnable) return "Shuffling";
  return `Dealing ${request.grade === "easy" ? "an easy game" : "a game"} that can be won`;
}
