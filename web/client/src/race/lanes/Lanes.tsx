import type { Split } from "../../api/resources";
import { medalNames, medals, Robot } from "../../pacers/Marks";
import { DECKS } from "../../rules/cards";
import { Name } from "../../ui/Name";
import { formatClock } from "../../ui/time";
import { inRaceOrder, type Rival } from "./rivals";
import { secondsLost, signed } from "./splits";
import type { RaceState } from "./useRace";

export const progressStyle = (cards: number) => ({ "--progress": cards / DECKS });

/** A lane for the player and one for each rival, the first in the race on top. A line through them marks where the player is. */
export function Lanes({ race: { rivals, awaitsPacers, news, splits }, home }: { race: RaceState; home: number }) {
  const you: Rival = { attempt: "you", name: "You", role: "rival", home, time_ms: splits.at(-1)?.time_ms };
  const racers = inRaceOrder([you, ...rivals]);
  // They keep room for the pacers, so that nothing under the lanes moves when those arrive.
  const awaited = awaitsPacers ? medals : [];
  return (
    <div>
      <p class="lanes-heading soft">Cards home</p>
      <ol
        class="lanes"
        aria-label="Lanes"
        style={{ "--mine": home / DECKS, "--lanes": racers.length + awaited.length }}
      >
        {racers.map((racer, row) => (
          <li
            key={racer.attempt}
            class={`${news?.about === racer.attempt ? "in-news" : ""} ${racer.stopped ? "stopped" : ""}`}
            data-role={racer === you ? "you" : racer.role}
            data-medal={racer.medal}
            style={{ ...progressStyle(racer.home), "--row": row }}
          >
            {racer.medal && <Robot medal={racer.medal} />}
            <Name name={racer.medal ? medalNames[racer.medal] : racer.name} />
            <span class="soft">{note(racer)}</span>
            {racer.home < DECKS && <span class="lead soft numeric">{lead(racer.home - home)}</span>}
            <b class="numeric">{racer.home}</b>
            <i />
          </li>
        ))}
        {awaited.map((medal, i) => (
          <li key={medal} data-role="awaited" style={{ ...progressStyle(0), "--row": racers.length + i }}>
            <span class="soft">{medalNames[medal]} is on its way</span>
            <i />
          </li>
        ))}
      </ol>
    </div>
  );
}

/** Why a rival has a lane, and the time to beat. */
function note({ role, stopped, time_ms }: Rival): string {
  const why = role === "leader" || role === "median" ? role : "";
  return stopped ?? `${why} ${time_ms ? formatClock(time_ms) : ""}`.trim();
}

const lead = (cards: number) => (cards === 0 ? "" : `${Math.abs(cards)} ${cards > 0 ? "ahead" : "behind"}`);

export function SplitTimes({ splits }: { splits: Split[] }) {
  return (
    <dl class="splits numeric" aria-label="Splits against your best">
      {splits.map((split) => {
        const { home, time_ms, best_ms } = split;
        const lost = secondsLost(split);
        return (
          <div key={home}>
            <dt>{home < DECKS ? `${home} home` : "Win"}</dt>
            <dd>{time_ms === undefined ? <span class="soft">–</span> : <b>{formatClock(time_ms)}</b>}</dd>
            <dd class={lost === undefined ? "soft" : lost > 0 ? "bad" : "good"}>
              {lost === undefined ? best_ms !== undefined && `best ${formatClock(best_ms)}` : signed(lost)}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
