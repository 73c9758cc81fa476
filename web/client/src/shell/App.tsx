import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { renew } from "../account/session";
import { loadServer } from "../api/server";
import { ClubGate } from "../club/ClubGate";
import { keepSendingUnsentMoves } from "../play/unsentMoves";
import { RoomStay } from "../rooms/RoomStay";
import { TournamentStay } from "../tournament/TournamentStay";
import { Loaded } from "../ui/Loaded";
import { Crashed } from "./Crashed";
import { keepFocus } from "./keepFocus";
import { Routes } from "./Routes";
import { SiteLocation } from "./SiteLocation";

/** Loads the server's settings and the signed-in player before any page is shown, so that pages can rely on both. */
export function App() {
  const [crash] = useErrorBoundary((error) => reportError(error));
  const [outcome, setOutcome] = useState({});

  function start() {
    setOutcome({});
    Promise.all([loadServer(), renew()]).then(
      (data) => setOutcome({ data }),
      (error) => setOutcome({ error }),
    );
  }
  useEffect(start, []);
  useEffect(keepSendingUnsentMoves, []);
  useEffect(keepFocus, []);

  if (crash) return <Crashed />;
  return (
    <Loaded resource={{ ...outcome, reload: start }} label="Reaching the server">
      {() => (
        <SiteLocation>
          <ClubGate>
            <Routes />
            <RoomStay />
            <TournamentStay />
          </ClubGate>
        </SiteLocation>
      )}
    </Loaded>
  );
}
