import { useLocation } from "preact-iso/router";
import type { Room } from "../api/messages";
import { gameName } from "../api/server";
import { LeaveButton } from "./LeaveButton";
import { stay, useRoom } from "./stay";
import "./rooms.css";

/** Reminds a player on another page that they are still in a room, with the ways back and out. */
export function RoomBar() {
  const { path } = useLocation();
  const { room, error } = useRoom();
  // After a reload the tab knows its room before the server tells of it. Showing the bar at once keeps the page still.
  const id = room?.room ?? (error ? undefined : stay.value?.room);
  if (!id || path.startsWith("/room/")) return null;
  return (
    <section class="room-bar" aria-label="Your room">
      <p>
        <b>You are in a {room && gameName(room.game)} room.</b>{" "}
        {room ? whatIsNext(room) : "Connecting, to see whether its race is on…"}
      </p>
      <a class="button compact" href={`/room/${id}`}>
        Back to the room
      </a>
      {room && <LeaveButton room={room} label="Leave" />}
    </section>
  );
}

function whatIsNext({ phase, host }: Room): string {
  if (phase === "countdown" || phase === "racing") return "Its race is on.";
  return host ? "As its host, you start the next race." : "You will be entered in its next race.";
}
