import { useEffect } from "preact/hooks";
import { account, ensureToken } from "../account/session";
import { useLive } from "../live/useLive";
import { Game } from "../play/Game";
import { Page } from "../shell/Page";
import { Waiting } from "../ui/Loaded";
import { useTask } from "../ui/useTask";
import { sentence } from "../ui/words";
import { Countdown } from "./Countdown";
import { Lobby } from "./Lobby";
import { RaceProgress } from "./RaceProgress";
import "./rooms.css";

export function RoomPage({ id }: { id: string }) {
  const player = account.value;
  const signIn = useTask();
  useEffect(() => void signIn.run(ensureToken), [player]);
  const { room, error } = useLive(player && { type: "room", room: id });

  if (!room || error?.code === "not_found") return <Door problem={signIn.error ?? error?.message} />;
  if (room.phase === "countdown") return <Countdown room={room} />;
  if (room.phase !== "racing" || !room.attempt) return <Lobby room={room} />;
  const progress = <RaceProgress room={room} />;
  return <Game key={room.attempt} attempt={room.attempt} aside={progress} result={progress} />;
}

function Door({ problem }: { problem?: string }) {
  return (
    <Page title="Room" width="narrow">
      {problem ? (
        <>
          <h1>You can’t join this room</h1>
          <p class="soft" role="alert">
            {sentence(problem)}
          </p>
          <a class="button primary" href="/rooms">
            Make a new room
          </a>
        </>
      ) : (
        <Waiting label="Joining the room" />
      )}
    </Page>
  );
}
