import type { Room } from "../api/messages";
import { Podium, stepsOf } from "../race/Podium";
import { ordinal } from "../ui/words";

export function RoomPodium({ room: { entries, attempt } }: { room: Room }) {
  if (entries.length === 0) return <p class="empty">This race has no result on the board.</p>;
  const mine = entries.find((entry) => entry.attempt === attempt);
  return (
    <div class="panel felt room-podium">
      {mine && (
        <p>
          You finished {ordinal(mine.rank)} of {entries.length}.
        </p>
      )}
      <Podium steps={stepsOf(entries)} />
    </div>
  );
}
