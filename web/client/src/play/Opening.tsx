import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { ensureToken } from "../account/session";
import type { PlayRequest } from "../api/messages";
import { useTitle } from "../ui/useTitle";
import { Dealing } from "./Game";
import { NoGame } from "./NoGame";
import { park, Visit } from "./visit";

/** Starts a game, then gives way to its own address, so that a reload or Back resumes it and deals no other. */
export function Opening({ request }: { request: PlayRequest }) {
  const { route } = useLocation();
  const [failure, setFailure] = useState<{ code: string; message: string }>();
  const [opening, setOpening] = useState<Visit>();
  useTitle("Dealing");

  useEffect(() => {
    let wanted = true;
    let abandon: (() => void) | undefined;

    function begin() {
      if (!wanted) return;
      const visit = new Visit(request);
      setOpening(visit);
      abandon = () => visit.leave();
      visit.seat.failure.subscribe((failure) => wanted && setFailure(failure));
      visit.seat.sitting.subscribe((sitting) => {
        if (!sitting || !wanted) return;
        wanted = false;
        abandon = undefined;
        park(visit);
        route(`/play/${sitting.state.attempt}`, true);
      });
    }

    ensureToken().then(begin, setFailure);
    return () => {
      wanted = false;
      abandon?.();
    };
  }, [JSON.stringify(request)]);

  return failure ? <NoGame failure={failure} /> : <Dealing visit={opening} />;
}
