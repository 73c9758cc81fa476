import type { Room } from "../api/messages";
import { Podium, stepsOf } from "../race/Podium";

export function RoomPodium({ room: { entries } }: { room: Room }) {
  if (entries.length === 0) return <p class="empty">This race has no result on the board.</p>;
  return (
    <div class="panel felt room-podium">
      <Podium steps={stepsOf(entries)} />
    </div>
  );
}
