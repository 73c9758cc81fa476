import type { TournamentSummary } from "../api/resources";
import { Icon } from "../ui/Icon";
import { count } from "../ui/words";
import { FileButton } from "./FileButton";
import { whenText } from "./words";
import "./tournament.css";

const ON_HOME_PAGE = 3;

/** The next few tournaments, for the home page. It shows nothing if there are none. */
export function ComingTournaments({ coming }: { coming: TournamentSummary[] }) {
  if (coming.length === 0) return null;
  return (
    <section class="panel stack" aria-label="Tournaments">
      <div class="row spread">
        <h2>Tournaments</h2>
        <a class="small" href="/compete">
          All tournaments
        </a>
      </div>
      <TournamentList tournaments={coming.slice(0, ON_HOME_PAGE)} />
    </section>
  );
}

export function TournamentList({ tournaments }: { tournaments: TournamentSummary[] }) {
  return (
    <ul class="listing tournament-list">
      {tournaments.map((t) => (
        <Row key={t.tournament} t={t} />
      ))}
    </ul>
  );
}

function Row({ t }: { t: TournamentSummary }) {
  const finished = t.phase === "finished";
  const running = !finished && t.phase !== "lobby";
  return (
    <li>
      <div>
        <a class="tournament-name" href={`/tournament/${t.tournament}`}>
          <bdi>{t.name}</bdi>
        </a>{" "}
        {t.entered && !finished && <span class="badge">entered</span>}
        {t.ending === "cancelled" && <span class="badge">cancelled</span>}
        <p class="soft small">
          {whenText(t)}
          {t.weekly && !finished && " · weekly"}
          {!running && (
            <>
              {" "}
              · <span class="nowrap">{count(finished ? t.round : t.round_count, "round")}</span>
            </>
          )}
          {!finished && (
            <>
              {" "}
              · <span class="nowrap">{count(t.players, "player")}</span>
            </>
          )}
        </p>
      </div>
      {t.phase === "lobby" && t.starts_at && (
        <FileButton of={t} file="calendar.ics" label={`Add ${t.name} to your calendar`}>
          <Icon name="calendar" />
        </FileButton>
      )}
      <a class={`button compact ${running && t.entered ? "primary" : ""}`} href={`/tournament/${t.tournament}`}>
        {finished ? "Results" : running && t.entered ? "Play" : "Open"}
      </a>
    </li>
  );
}
