import type { ComponentChildren } from "preact";
import { useSignInLink } from "../account/next";
import { account } from "../account/session";
import type { State } from "../api/messages";
import type { Finish } from "../api/resources";
import { gameName, server } from "../api/server";
import { type Resource, useResource } from "../api/useResource";
import { verdict as matchVerdict, resultInWords, sidesOf } from "../challenge/match";
import type { Match } from "../challenge/types";
import { sealedToAll } from "../fairplay/sealing";
import { connection, silent } from "../live/socket";
import { useKeptCurrent } from "../live/useLiveResource";
import { GameLinks } from "../race/GameLinks";
import { NextDeal } from "../race/NextDeal";
import { RankingNotice } from "../race/RankingNotice";
import { Loaded } from "../ui/Loaded";
import { Name } from "../ui/Name";
import { Banner } from "./Banner";
import { Histogram } from "./Histogram";
import { Lesson } from "./Lesson";
import { MilestonesReached } from "./MilestonesReached";
import { nextStep } from "./nextStep";
import { RaceChart } from "./RaceChart";
import { ShareButton } from "./ShareButton";
import { Tiles } from "./Tiles";
import "./finish.css";

/** Places change as others finish, and a win may be held a moment after it is stored. */
function useFinish(attempt: string): Resource<Finish> {
  const finish = useResource<Finish>(`/attempts/${attempt}/finish`);
  useKeptCurrent(finish);
  return finish;
}

/** The inside of the dialog. Its banner needs no server, and the rest comes in one answer. */
export function FinishScreen({ state, race }: { state: State; race?: ComponentChildren }) {
  const finish = useFinish(state.attempt);
  const { data } = finish;
  // With no daily left today, the wait for tomorrow's is the news, and comes early.
  const nextDeal = state.kind === "daily" && (
    <div class="finish-next-deal">
      <NextDeal />
    </div>
  );
  return (
    <section class="finish-screen" aria-label="Result">
      <div class="finish-scroll">
        <Banner state={state} finish={data} />
        <div class="finish-body">
          {data?.challenge.match && <MatchResult match={data.challenge.match} />}
          {data && !race && <RankingNotice attempt={data.game} />}
          <Loaded resource={finish} label="Working out your place">
            {(data) => <Tiles finish={data} />}
          </Loaded>
          {data && !data.next_daily && nextDeal}
          {race && (data || finish.error) && (
            <div class="finish-card finish-race">
              {race}
              <p class="soft small">The results come when the race is over.</p>
            </div>
          )}
          {data && <Details finish={data} />}
          {data?.next_daily && nextDeal}
        </div>
      </div>
      <footer>
        <div class="finish-links">{data && <Links finish={data} />}</div>
        {data ? (
          <Footer finish={data} racing={!!race} />
        ) : (
          <a class="button" href="/">
            Today’s games
          </a>
        )}
      </footer>
    </section>
  );
}

export function OwnResult({ attempt }: { attempt: string }) {
  const finish = useFinish(attempt);
  return (
    <section class="finish-panel" aria-label="Your game">
      <Loaded resource={finish} label="Fetching your result">
        {(data) => (
          <>
            <Banner finish={data} />
            <div class="finish-body">
              {data.challenge.match && <MatchResult match={data.challenge.match} />}
              <Tiles finish={data} />
              <Details finish={data} />
            </div>
            <footer>
              <div class="finish-links">
                <Links finish={data} />
              </div>
              <ShareButton finish={data} />
            </footer>
          </>
        )}
      </Loaded>
    </section>
  );
}

/** The coach's lesson comes late and in any length, so it stands after all that it could push off a small screen. */
function Details({ finish }: { finish: Finish }) {
  const { game, milestones } = finish;
  const counted = game.status === "won" && !game.assisted && !game.late;
  return (
    <>
      {milestones.length > 0 && <MilestonesReached milestones={milestones} />}
      <div class={`finish-pair ${sealedToAll(game.race_open) ? "sealed" : ""} ${game.status === "won" ? "" : "lost"}`}>
        <RaceChart finish={finish} />
        <div>
          <Lesson game={game} unasked={!finish.coach_busy && game.kind !== "room"} />
          {game.kind === "daily" && game.standing && (
            <Histogram standing={game.standing} mine={counted ? game.time_ms : undefined} />
          )}
        </div>
      </div>
      <GuestNote />
    </>
  );
}

function MatchResult({ match }: { match: Match }) {
  const { me, other } = sidesOf(match);
  return (
    <p class="finish-card finish-match" role="status">
      <span>
        The challenge: <b>{matchVerdict(match)}</b>
      </span>{" "}
      {other.result?.over && (
        <span class="soft numeric">
          You: {resultInWords(me, match)} · <Name name={other.name} />: {resultInWords(other, match)}
        </span>
      )}
    </p>
  );
}

function Links({ finish: { game } }: { finish: Finish }) {
  return (
    <GameLinks attempt={game.attempt} won={game.status === "won"} raceOpen={game.race_open}>
      {game.kind === "daily" && <a href={`/board/${game.game}/${game.day}`}>Board</a>}
    </GameLinks>
  );
}

function GuestNote() {
  const register = useSignInLink("/register");
  if (!account.value?.guest || server.registration !== "open") return null;
  return (
    <p class="soft small">
      You are playing as a guest. <a href={register}>Make an account</a> to keep your games and to race the dailies.
    </p>
  );
}

function Footer({ finish, racing }: { finish: Finish; racing: boolean }) {
  const mayRace = !account.value?.guest || server.registration === "open";
  const step = racing ? undefined : nextStep(finish, { mayRace, sealed: server.sealed_until_close, gameName });
  return (
    <>
      <ShareButton finish={finish} />
      {step &&
        (connection.value === "lost" || silent.value ? (
          <button type="button" class="button finish-next" disabled>
            No connection
          </button>
        ) : (
          <a class="button primary finish-next" href={step.href}>
            {step.label}
          </a>
        ))}
    </>
  );
}
