import type { Tournament } from "../api/resources";
import { JoinCode } from "../board/JoinCode";
import { ClubLogo } from "../club/ClubLogo";
import { useLiveClub } from "../club/club";
import { ConnectionBadge } from "../live/ConnectionBadge";
import { OutdatedNotice } from "../live/OutdatedNotice";
import { useLive } from "../live/useLive";
import { siteUrl } from "../shell/site";
import { Alert } from "../ui/Alert";
import { Waiting } from "../ui/Loaded";
import { useElapsed } from "../ui/useElapsed";
import { useTitle } from "../ui/useTitle";
import { useWakeLock } from "../ui/useWakeLock";
import { count } from "../ui/words";
import { RoundProgress } from "./RoundProgress";
import { Stage } from "./Stage";
import { closedRounds, Standings } from "./Standings";
import "../board/wall.css";

const ROWS = 10;
const RACERS = 8;
/** Standings that do not fit take turns, each part for this long. A new phase begins with the leaders. */
const TURN_MS = 10_000;

/** A whole evening for an unattended display: who has entered, each round, each pause, and the podium. */
export function TournamentWall({ id }: { id: string }) {
  const { tournament: t, error } = useLive({ type: "tournament", tournament: id });
  useTitle(t ? `${t.name} wall` : "Wall");
  useWakeLock();
  useLiveClub();
  return (
    <main class="wall felt tournament-wall">
      {t ? (
        <Wall key={t.phase} t={t} />
      ) : error ? (
        <Alert message={error.message} />
      ) : (
        <Waiting label="Connecting to the tournament" />
      )}
      <OutdatedNotice />
    </main>
  );
}

function Wall({ t }: { t: Tournament }) {
  // The display may be logged in as the host or a player, whom it must not single out.
  const anyone = { ...t, me: undefined, attempt: undefined, entry: undefined, hosting: false };
  const rounds = closedRounds(t);
  const open = t.phase !== "finished" && !(t.phase === "racing" && t.round === t.rounds.length);
  const page = `/tournament/${t.tournament}`;
  const leadersTurn = Math.floor(useElapsed(null) / TURN_MS) % 2 === 0;
  const lines = rounds === 0 ? t.standings : leadersTurn ? t.standings.slice(0, ROWS) : t.standings.slice(-ROWS);
  return (
    <>
      <header>
        <h1>
          <bdi>{t.name}</bdi>
        </h1>
        <a class="brand" href={page}>
          <ClubLogo size={64} />
          <span>
            <small class="soft">{open ? "Join at" : "Results at"}</small>{" "}
            {siteUrl(t.listed ? "/compete" : page).replace(/^https?:\/\//, "")}
          </span>
        </a>
      </header>
      <div class="wall-columns">
        <section class={t.phase === "racing" ? "racing" : "tournament-hero"}>
          <Stage t={anyone} />
          {t.phase === "racing" && <RoundProgress t={anyone} most={RACERS} />}
          {(t.phase === "lobby" || t.phase === "pause") && <JoinCode path={page} openToGuests />}
        </section>
        <section style={{ "--entrants": Math.max(1, t.players), "--rows": Math.max(1, lines.length) }}>
          <h2 class="eyebrow">
            {rounds === 0 ? "Players" : t.phase === "finished" ? "Final standings" : `Standings after round ${rounds}`}
          </h2>
          <Standings t={anyone} lines={lines} />
        </section>
      </div>
      <footer>
        <p class="soft small">
          {count(t.players, "player")} · 1 point for playing, 1 for each player beaten, 3 more for an unassisted win
        </p>
        <ConnectionBadge />
      </footer>
    </>
  );
}
