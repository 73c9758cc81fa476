import type { ComponentChildren } from "preact";
import { useLocation } from "preact-iso/router";
import { post } from "../api/http";
import type { Replay } from "../api/resources";
import { useResource } from "../api/useResource";
import { useKeptCurrent } from "../live/useLiveResource";
import { hasEnded } from "../race/outcome";
import { SideBySide } from "../replay/SideBySide";
import { Loaded } from "../ui/Loaded";
import { Name } from "../ui/Name";
import { TaskButton } from "../ui/TaskButton";
import { count } from "../ui/words";
import { Marks } from "./Marks";
import { resultInWords, verdict } from "./match";
import type { Challenge, Match, Side } from "./types";

/** A match for somebody whose own game is over: who won, and the two games side by side. */
export function Comparison({ match, about }: { match: Match; about: ComponentChildren }) {
  const { challenger, opponent, outcome } = match;
  const mine = challenger.mine || opponent.mine;
  return (
    <>
      <section class="panel felt stack challenge-card" aria-label="Match">
        {about}
        <h1 aria-live="polite">{verdict(match)}</h1>
        <div class="challenge-sides">
          <Score side={challenger} match={match} />
          <Score side={opponent} match={match} />
        </div>
        {mine && outcome !== "waiting" && <ReturnMatch match={match} />}
      </section>
      {hasEnded(challenger.result) && hasEnded(opponent.result) && <Games left={challenger} right={opponent} />}
    </>
  );
}

const label = ({ mine, name }: Side) => (mine ? "You" : <Name name={name} />);

function Score({ side, match }: { side: Side; match: Match }) {
  return (
    <div>
      <p class="soft">{label(side)}</p>
      <p class="challenge-result numeric">{resultInWords(side, match)}</p>
      {side.result?.over && <p class="soft small">{count(side.result.moves, "move")}</p>}
      <Marks side={side} />
    </div>
  );
}

function ReturnMatch({ match }: { match: Match }) {
  const { route } = useLocation();
  async function ask() {
    const { challenge } = await post<Challenge>(`/challenges/${match.challenge}/return`, { match: match.match });
    route(`/challenges/${challenge}`);
  }
  return (
    <div class="row">
      {match.return ? (
        <a class="button primary" href={`/challenges/${match.return}`}>
          Go to the return match
        </a>
      ) : (
        <TaskButton class="primary" task={ask}>
          Ask for a return match
        </TaskButton>
      )}
    </div>
  );
}

function useReplay({ attempt }: Side) {
  const replay = useResource<Replay>(attempt ? `/attempts/${attempt}/replay` : null);
  useKeptCurrent(replay.error ? replay : null); // a sealed one appears when its race closes
  return replay;
}

function Games({ left, right }: { left: Side; right: Side }) {
  const [first, second] = [useReplay(left), useReplay(right)];
  if (first.error?.code === "sealed" || second.error?.code === "sealed")
    return <p class="empty">The two games can be compared once this race has closed.</p>;
  return (
    <Loaded resource={first} label="Fetching both games">
      {(a) => (
        <Loaded resource={second} label="Fetching both games">
          {(b) => <SideBySide left={{ label: label(left), replay: a }} right={{ label: label(right), replay: b }} />}
        </Loaded>
      )}
    </Loaded>
  );
}
