import type { Today } from "../api/resources";
import { formatClock, formatLocalTime } from "../ui/time";
import { useElapsed } from "../ui/useElapsed";
import { untilNextDay, useToday } from "./useToday";

export function NextDeal() {
  const { data } = useToday();
  return data ? <Countdown today={data} /> : null;
}

export function Countdown({ today }: { today: Today }) {
  const left = untilNextDay(today) - useElapsed(today);
  return (
    <p class="soft small">
      Next deal in <b class="numeric">{formatClock(left)}</b>, at {formatLocalTime(today.next_at)}
    </p>
  );
}
