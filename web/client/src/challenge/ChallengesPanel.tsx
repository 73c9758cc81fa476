import { MatchList } from "./MatchList";
import { isMyTurn } from "./match";
import type { Matches } from "./types";

const SHOWN = 3;

/** Those of the user's latest matches that wait for them, and a few others. Somebody who has none sees nothing. */
export function ChallengesPanel({ matches }: Matches) {
  if (matches.length === 0) return null;
  const toPlay = matches.filter(isMyTurn);
  const shown = [...toPlay, ...matches.filter((match) => !isMyTurn(match))].slice(0, Math.max(SHOWN, toPlay.length));
  return (
    <section class="panel stack" aria-label="Your challenges">
      <div class="row spread">
        <h2>Your challenges</h2>
        <a class="small" href="/challenges">
          All
        </a>
      </div>
      <MatchList matches={shown} />
    </section>
  );
}
