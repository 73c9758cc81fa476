import { useSignInLink } from "../account/next";
import { registeredAccount } from "../account/session";
import type { Tournament } from "../api/resources";
import { count, ordinal } from "../ui/words";
import { ActionButton } from "./ActionButton";
import { resultText } from "./Results";
import { closedRounds } from "./Standings";

/** Where the user stands in a tournament, with the way in or out. */
export function OwnPlace({ t }: { t: Tournament }) {
  const logIn = useSignInLink("/login");
  if (t.removed) return <p class="notice">The host has removed you from this tournament.</p>;
  if (t.phase === "finished") return <Score t={t} />;
  const lastRound = t.phase === "racing" && t.round === t.rounds.length;
  const late = t.phase === "racing" && !t.attempt;
  if (!t.entered && lastRound && !t.attempt)
    return <p class="soft">The last round has begun, so entries are closed.</p>;
  return (
    <>
      <Score t={t} />
      {t.entered ? (
        <div class="row">
          <p>
            <b>You are in.</b> {late ? `You play from round ${t.round + 1}.` : t.phase === "lobby" && WHEN_IT_STARTS}
          </p>
          <ActionButton t={t} action="leave" confirm={t.phase === "lobby" ? undefined : LEAVING}>
            Leave
          </ActionButton>
        </div>
      ) : (
        <ActionButton t={t} action="join" class="primary large">
          {late ? `Join from round ${t.round + 1}` : "Join"}
        </ActionButton>
      )}
      {!registeredAccount.value && (
        <p class="soft small">
          You need no account. <a href={logIn}>Log in</a> to play under your own name.
        </p>
      )}
    </>
  );
}

const WHEN_IT_STARTS = "Have this page open when it starts.";

const LEAVING = {
  title: "Leave the tournament?",
  text: "Your points stay, and no round waits for you. You can join again.",
  submit: "Leave",
};

function Score({ t }: { t: Tournament }) {
  const { me } = t;
  if (!me?.results) return null;
  const last = me.results.find(({ round }) => round === closedRounds(t));
  return (
    <div>
      <p class="tournament-score">
        You {t.phase === "finished" ? "finished" : "are"} {ordinal(me.rank)} of {t.total.toLocaleString("en")},{" "}
        <span class="nowrap">with {count(me.points, "point")}.</span>
      </p>
      {last && (
        <p class="soft small">
          Round {last.round}:{" "}
          {last.hold
            ? `your win is ${last.hold === "held" ? "held for review" : "struck"}, and earns nothing.`
            : `${ordinal(last.place)} (${resultText(last)}), for ${count(last.points, "point")}.`}
        </p>
      )}
    </div>
  );
}
