import { useSignInLink } from "../account/next";
import { account } from "../account/session";
import { post } from "../api/http";
import type { Room } from "../api/messages";
import { gameName } from "../api/server";
import { FinishPanel } from "../finish/onDemand";
import { pageIsCurrent } from "../live/current";
import { GradeLabel } from "../race/GradeLabel";
import { Invitation } from "../race/Invitation";
import { OffBoardNotice } from "../race/OffBoardNotice";
import { Ranking } from "../race/Ranking";
import { Page } from "../shell/Page";
import { isOnlyLocal, siteUrl } from "../shell/site";
import { CsvButton } from "../ui/CsvButton";
import { Form } from "../ui/Form";
import { Name } from "../ui/Name";
import { QrCode } from "../ui/QrCode";
import { count } from "../ui/words";
import { LeaveButton } from "./LeaveButton";
import { RaceProgress } from "./RaceProgress";
import { RoomChoices } from "./RoomChoices";
import { RoomPodium } from "./RoomPodium";
import { isUnfinished, offBoard } from "./standing";

const titles = { lobby: "Waiting to start", countdown: "Starting", racing: "The race is on", podium: "The results" };

/** A room as seen by someone who is not at the table: before a race, during one, and after it. */
export function Lobby({ room, ending }: { room: Room; ending?: string }) {
  const { phase, game, grade, round } = room;
  return (
    <Page title={`${gameName(game)} room`}>
      <div>
        <p class="eyebrow">
          {gameName(game)} room{round > 0 && ` · race ${round}`}
        </p>
        <h1>{titles[phase]}</h1>
      </div>
      <div class="columns">
        <div class="stack">
          {phase === "podium" && ending && <EndingNotice room={room} ending={ending} />}
          {phase === "podium" && <OffBoardNotice attempt={offBoard(room)} />}
          {phase === "podium" && <RoomPodium room={room} />}
          {phase === "lobby" && <Invitation label="Room link" path={`/room/${room.room}`} featured />}
          <section class="panel stack" aria-label="The race">
            {phase === "countdown" || phase === "racing" ? (
              <>
                {!room.attempt && <p class="soft">This race began before you came. You are in the next one.</p>}
                <RaceProgress room={room} withoutLeave />
              </>
            ) : room.host ? (
              <Form
                submit={phase === "podium" ? "Rematch" : "Start the race"}
                onSubmit={(choices) => post(`/rooms/${room.room}/start`, choices)}
              >
                <RoomChoices game={game} grade={grade} />
              </Form>
            ) : (
              <p>
                <Name name={room.members.find(({ host }) => host)?.name ?? "The host"} /> will start the next race. The
                room is set to <b>{gameName(game)}</b>, {grade ? <GradeLabel grade={grade} /> : "any grade"}.
              </p>
            )}
          </section>
          {phase === "podium" && room.entries.length > 0 && (
            <div class="panel ranking-panel stack">
              <Ranking label="Results" entries={room.entries} mine={room.attempt} unsealed />
              <CsvButton path={`/rooms/${room.room}/results.csv`} name={`${gameName(game)} room, race ${round}`} />
            </div>
          )}
          {phase === "podium" && room.attempt && !isUnfinished(room) && <FinishPanel attempt={room.attempt} />}
        </div>
        <div class="stack">
          <Members room={room} />
          {phase === "lobby" && !isOnlyLocal() && (
            <div class="panel room-code">
              <QrCode url={siteUrl(`/room/${room.room}`)} label="The link to this room" />
              <p class="soft">Friends beside you can scan this to join.</p>
            </div>
          )}
          {phase !== "lobby" && <Invitation label="Room link" path={`/room/${room.room}`} />}
        </div>
      </div>
    </Page>
  );
}

function EndingNotice({ room, ending }: { room: Room; ending: string }) {
  return (
    <p class="notice" role="alert">
      <b>{ending}</b>{" "}
      {isUnfinished(room) && (
        <>
          You are ranked by the most cards that you had home, and can still{" "}
          <a href={`/play/${room.attempt}`}>play your game out</a>.
        </>
      )}
    </p>
  );
}

function Members({ room }: { room: Room }) {
  const { members } = room;
  const logIn = useSignInLink("/login");
  return (
    <section class="panel stack" aria-label="Players">
      <div class="row spread">
        <h2>{count(members.length, "player")}</h2>
        <LeaveButton room={room} label="Leave" />
      </div>
      <ul class="listing members">
        {[...members.entries()].map(([i, { name, host, present, you }]) => (
          <li key={i} class={present && pageIsCurrent.value ? "present" : "soft"}>
            <Name name={name} />
            {you && <span class="badge">you</span>}
            {host && <span class="badge">host</span>}
            {!present && <span class="badge">away</span>}
          </li>
        ))}
      </ul>
      {account.value?.guest && (
        <p class="soft small">
          <a href={logIn}>Log in</a> to race under your own name.
        </p>
      )}
    </section>
  );
}
