import type { Room } from "../api/messages";
import { Name } from "../ui/Name";
import { formatTime } from "../ui/time";

export function Podium({ room: { entries } }: { room: Room }) {
  if (entries.length === 0) return <p class="empty">Nobody played in this race.</p>;
  return (
    <ol class="podium panel felt" aria-label="Podium">
      {entries.slice(0, 3).map(({ attempt, rank, name, won, time_ms, home }) => (
        <li key={attempt} class={`medal-${rank}`}>
          <Name name={name} />
          <span class="soft small numeric">{won ? formatTime(time_ms) : `${home} home`}</span>
          <b>{rank}</b>
        </li>
      ))}
    </ol>
  );
}
