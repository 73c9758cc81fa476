import type { Tournament } from "../api/resources";
import { ActionButton } from "./ActionButton";

/** What the host or an organiser may do to a tournament that has not finished. Others are shown nothing. */
export function HostControls({ t, withoutPlayers }: { t: Tournament; withoutPlayers?: boolean }) {
  if (!t.hosting || t.phase === "finished") return null;
  const inLobby = t.phase === "lobby";
  const stands = inLobby ? "" : "The rounds that have closed stand, and one that is running does not count. ";
  const cancel = (label: string, text: string, keep_weekly = false) => (
    <ActionButton
      t={t}
      action="cancel"
      body={{ keep_weekly }}
      class="compact danger"
      confirm={{ title: "Cancel the tournament?", text: stands + text, submit: label }}
    >
      {label}
    </ActionButton>
  );
  return (
    <section class="panel stack" aria-label="Hosting">
      <h2 class="eyebrow">Host’s controls</h2>
      <div class="actions">
        {inLobby && !t.waiting_for && (
          <ActionButton t={t} action="start" class="compact primary">
            Start now
          </ActionButton>
        )}
        {!inLobby && t.round < t.rounds.length && (
          <ActionButton t={t} action={t.paused ? "resume" : "pause"} class={t.paused ? "compact primary" : "compact"}>
            {t.paused ? "Resume" : t.phase === "pause" ? "Pause" : "Pause after this round"}
          </ActionButton>
        )}
        {!withoutPlayers && (t.total > 0 || t.removed_players) && (
          <a class="button compact" href={`/tournament/${t.tournament}/results`}>
            Manage players
          </a>
        )}
        {t.weekly && cancel("Cancel this week", "It comes back next week.", true)}
        {t.weekly
          ? cancel("Cancel for good", "It will not come back.")
          : cancel("Cancel tournament", "This cannot be undone.")}
      </div>
    </section>
  );
}
