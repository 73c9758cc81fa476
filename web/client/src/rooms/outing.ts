// Watching a table or a replay from a room is an outing: `?room=` keeps the player present there meanwhile.

import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { account } from "../account/session";
import type { Room } from "../api/messages";
import { useLive } from "../live/useLive";

/** The query that links to tables and replays carry on a room's page, and on an outing from it. */
export function useOutingQuery(): string {
  const { path, query } = useLocation();
  const room = /^\/room\/(.+)/.exec(path)?.[1] ?? query.room;
  return room ? `?${new URLSearchParams({ room })}` : "";
}

/** The room that the player came from, if any. They are taken back when it enters one of `phases`. */
export function useOuting(...phases: Room["phase"][]): Room | undefined {
  const { query, route } = useLocation();
  const { room } = useLive(query.room && account.value ? { type: "room", room: query.room } : null);
  const called = room && phases.includes(room.phase);
  useEffect(() => {
    if (called) route(`/room/${room.room}`, true);
  }, [called]);
  return room;
}
