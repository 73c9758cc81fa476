import type { ComponentChildren } from "preact";
import { BeatMyTime } from "../challenge/BeatMyTime";
import { SEALED_TO_ALL, sealedToAll } from "../fairplay/sealing";
import { useRoomReturnQuery } from "../rooms/roomReturn";
import "./race.css";

interface Props {
  attempt: string;
  won: boolean;
  /** Its deal is of a daily or a race that has not closed. */
  raceOpen?: boolean;
  /** More links for the same row. */
  children?: ComponentChildren;
}

/** What can be done with one of the player's own games that has ended. */
export function GameLinks({ attempt, won, raceOpen = false, children }: Props) {
  const roomQuery = useRoomReturnQuery();
  return (
    <div class="game-links">
      {sealedToAll(raceOpen) ? (
        <span class="soft" title={SEALED_TO_ALL}>
          Replay sealed until the close
        </span>
      ) : (
        <>
          <a href={`/review/${attempt}${roomQuery}`}>Review</a>
          <a href={`/replay/${attempt}${roomQuery}`}>Replay</a>
        </>
      )}
      <BeatMyTime attempt={attempt} won={won} />
      {children}
    </div>
  );
}
