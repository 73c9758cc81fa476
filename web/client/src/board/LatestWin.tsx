import type { Entry } from "../api/messages";
import { Name } from "../ui/Name";
import { formatClock } from "../ui/time";
import { ordinal } from "../ui/words";

/** Announces the latest win, whatever its rank. */
export function LatestWin({ win }: { win?: Entry }) {
  return (
    <p class="latest-win" role="status">
      {win && (
        <span key={win.attempt}>
          <Name name={win.name} /> came in {ordinal(win.rank)}, in {formatClock(win.time_ms)}
          {win.assisted && ", assisted"}
        </span>
      )}
    </p>
  );
}
