import { useState } from "preact/hooks";
import type { Archive, Profile } from "../api/resources";
import { gameName } from "../api/server";
import { maySeeCards } from "../fairplay/sealing";
import { useLiveResource } from "../live/useLiveResource";
import { MedalDisc, medals } from "../pacers/Marks";
import { hasEnded } from "../race/outcome";
import { formatDay, monthOf } from "../ui/days";
import { formatClock } from "../ui/time";
import { Calendar } from "./Calendar";

interface Props {
  month: string;
  days: Profile["days"];
  today: string;
}

/** A month with a dot for each daily played and each day's best medal, and under it the games of the chosen day. */
export function PlayedDays({ month, days, today }: Props) {
  const [picked, choose] = useState<string>();
  const chosen = (days.find(({ day }) => day === picked) ?? days.find(({ day }) => monthOf(day) === month))?.day;
  const on = (date?: string) => days.filter(({ day }) => day === date);
  const dailies = useLiveResource<Archive>(chosen ? `/archive/${month}` : null).data?.dailies ?? [];
  const unsealed = (game: string) =>
    dailies.some(
      (daily) => daily.game === game && daily.day === chosen && maySeeCards(daily.closed, hasEnded(daily.mine)),
    );

  return (
    <>
      <Calendar month={month}>
        {(day, label) => {
          const games = on(day);
          const wins = games.filter(({ won }) => won).length;
          const best = medals.find((medal) => games.some((game) => game.medal === medal));
          if (games.length === 0) return null;
          return (
            <button
              type="button"
              class={wins ? "day won" : "day tried"}
              aria-current={day === today ? "date" : undefined}
              aria-pressed={day === chosen}
              aria-label={`${formatDay(day)}: won ${wins} of ${games.length}${best ? `, ${best} medal` : ""}`}
              onClick={() => choose(day)}
            >
              {label}
              {best && <MedalDisc medal={best} />}
              <span class="dots">
                {games.map(({ attempt, won }) => (
                  <i key={attempt} class={won ? "full" : undefined} />
                ))}
              </span>
            </button>
          );
        }}
      </Calendar>
      {chosen && (
        <>
          <h2 class="eyebrow">{formatDay(chosen)}</h2>
          <ul class="listing small played-games">
            {on(chosen).map(({ attempt, game, won, ended, assisted, time_ms, home, medal }) => (
              <li key={attempt}>
                <a href={`/board/${game}/${chosen}`}>{gameName(game)}</a>
                {assisted && <span class="badge">assisted</span>}
                {medal && <MedalDisc medal={medal} />}
                {won ? <b class="numeric">{formatClock(time_ms)}</b> : <span class="soft">{home} home</span>}
                {ended && unsealed(game) && (
                  <a class="button compact" href={`/replay/${attempt}`} aria-label={`Replay ${gameName(game)}`}>
                    Replay
                  </a>
                )}
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}
