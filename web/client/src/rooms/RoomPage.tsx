import { useEffect } from "preact/hooks";
import { account, ensureToken } from "../account/session";
import { useLive } from "../live/useLive";
import { Game } from "../play/Game";
import { DeadEnd } from "../shell/DeadEnd";
import { Page } from "../shell/Page";
import { Waiting } from "../ui/Loaded";
import { useTask } from "../ui/useTask";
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
  if (problem) {
    return (
      <DeadEnd heading="You can’t join this room" why={problem} way={{ href: "/rooms", label: "Make a new room" }} />
    );
  }
  return (
    <Page title="Room">
      <Waiting label="Joining the room" />
    </Page>
  );
}
