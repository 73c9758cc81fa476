import { gameName } from "../api/server";
import { Name } from "../ui/Name";
import { isMyTurn, matchLink, resultInWords, verdict } from "./match";
import type { Match, Side } from "./types";

export function MatchList({ matches, linked = true }: { matches: Match[]; linked?: boolean }) {
  return (
    <ul class="listing">
      {matches.map((match) => {
        const toPlay = (match.challenger.mine || match.opponent.mine) && isMyTurn(match);
        return (
          <li key={match.match}>
            <div class="challenge-line">
              <b>{verdict(match)}</b> <span class="soft small">· {gameName(match.game)}</span>
              <p class="soft small">
                <Result side={match.challenger} match={match} /> · <Result side={match.opponent} match={match} />
              </p>
            </div>
            {linked && (
              <a class={toPlay ? "button compact primary" : "button compact"} href={matchLink(match)}>
                {toPlay ? "Play" : "See"}
              </a>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Result({ side, match }: { side: Side; match: Match }) {
  return (
    <>
      {side.mine ? "You" : <Name name={side.name} />}: {resultInWords(side, match)}
    </>
  );
}
