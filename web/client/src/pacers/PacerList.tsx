import type { Daily, Pacer } from "../api/resources";
import { useResource } from "../api/useResource";
import { useKeptCurrent } from "../live/useLiveResource";
import { useRoomReturnQuery } from "../rooms/roomReturn";
import { Icon } from "../ui/Icon";
import { formatClock } from "../ui/time";
import { Robot } from "./Marks";

interface Props {
  pacers: Pacer[];
  /** The user may see the cards, so each game links to its replay. */
  unsealed?: boolean;
}

/** The results of a deal's pacers, which are the times to beat. */
export function PacerList({ pacers, unsealed }: Props) {
  const roomQuery = useRoomReturnQuery();
  if (pacers.length === 0) return null;
  return (
    <div class="pacer-list">
      <p class="eyebrow">Computer pacers</p>
      <ul aria-label="Computer pacers">
        {pacers.map(({ attempt, name, medal, won, time_ms, home, restarted }) => (
          <li key={attempt}>
            <Robot medal={medal} />
            <span class="pacer-name">
              {name} {restarted && <span class="badge">restarted</span>}
            </span>
            {won ? <span class="numeric">{formatClock(time_ms)}</span> : <span class="soft">lost, {home} home</span>}
            {unsealed && (
              <a href={`/replay/${attempt}${roomQuery}`} aria-label={`Replay the ${name}’s game`}>
                <Icon name="play" />
              </a>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** A daily's pacers, for a page that does not have the daily at hand. Once there, they never change. */
export function DailyPacers({ game, day, unsealed }: { game: string; day: string; unsealed?: boolean }) {
  const daily = useResource<Daily>(`/daily/${game}/${day}`);
  const pacers = daily.data?.pacers ?? [];
  useKeptCurrent(pacers.length === 0 ? daily : null);
  return <PacerList pacers={pacers} unsealed={unsealed} />;
}
