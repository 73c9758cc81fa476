import { useState } from "preact/hooks";
import { account } from "../account/session";
import type { Attempt, Attempts } from "../api/resources";
import { gameName } from "../api/server";
import { useLiveResource } from "../live/useLiveResource";
import { GameLinks } from "../race/GameLinks";
import { hasEnded, kindLabel, outcome } from "../race/outcome";

const SHOWN_AT_FIRST = 3;

/** The user's latest games of every kind. A visitor has none. */
export const useRecentGames = () => useLiveResource<Attempts>(account.value && "/me/attempts").data?.attempts ?? [];

export function RecentGames({ attempts }: { attempts: Attempt[] }) {
  const [all, setAll] = useState(false);
  if (attempts.length === 0) return null;
  return (
    <section class="panel stack" aria-label="Your latest games">
      <h2>Your latest games</h2>
      <ul class="listing recent-games">
        {attempts.slice(0, all ? undefined : SHOWN_AT_FIRST).map((attempt) => (
          <li key={attempt.attempt}>
            <div>
              <b>{gameName(attempt.game)}</b> <span class="soft small">· {kindLabel(attempt)}</span>
              <p class="soft small">{outcome(attempt)}</p>
            </div>
            {hasEnded(attempt) ? (
              <GameLinks attempt={attempt.attempt} won={attempt.status === "won"} raceOpen={attempt.race_open} />
            ) : (
              <a class="button compact" href={`/play/${attempt.attempt}`}>
                Resume
              </a>
            )}
          </li>
        ))}
      </ul>
      {!all && attempts.length > SHOWN_AT_FIRST && (
        <button type="button" class="button quiet compact" onClick={() => setAll(true)}>
          Show more
        </button>
      )}
    </section>
  );
}
