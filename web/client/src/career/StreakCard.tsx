import type { Career, Today } from "../api/resources";
import { hasEnded } from "../race/outcome";
import { untilNextDay } from "../race/useToday";
import { formatDay } from "../ui/days";
import { Icon } from "../ui/Icon";
import { useElapsed } from "../ui/useElapsed";
import { count } from "../ui/words";
import "./career.css";

const marks = { won: "won", voided: "voided", played: "played without a win", missed: "not played" };

/** The streak, the last seven days, and what today means for it. */
export function StreakCard({ streak, today }: { streak: Career["streak"]; today: Today }) {
  const { current, week } = streak;
  return (
    <section class="streak" aria-label="Your streak">
      <p class={current ? "streak-count lit" : "streak-count"}>
        <Icon name="flame" /> <b>{current}</b> day streak
      </p>
      <ol class="week">
        {week.map(({ day, mark }) => (
          <li key={day} data-mark={mark} title={`${formatDay(day)}: ${marks[mark]}`}>
            <i>{mark === "won" && <Icon name="check" />}</i>
            <span aria-hidden="true">{formatDay(day).slice(0, 2)}</span>
            <span class="visually-hidden">{`${formatDay(day)}: ${marks[mark]}`}</span>
          </li>
        ))}
      </ol>
      <Stake streak={streak} today={today} />
    </section>
  );
}

function Stake({ streak: { current, best, at_stake, week }, today }: { streak: Career["streak"]; today: Today }) {
  const minutes = Math.ceil((untilNextDay(today) - useElapsed(today)) / 60_000);
  const left = minutes < 120 ? count(Math.max(1, minutes), "minute") : count(Math.floor(minutes / 60), "hour");
  const mark = week.at(-1)?.mark;
  const longest = best > current ? ` Your longest is ${best}.` : "";
  if (mark === "won") return <p class="small soft">{`Today is won. Tomorrow makes it ${current + 1}.${longest}`}</p>;
  if (mark === "voided") return <p class="small soft">Today is voided, so it breaks no streak.</p>;
  if (current > 0 && !at_stake) return <p class="small soft">Only a win of yesterday’s race keeps it.</p>;
  if (today.dailies.length > 0 && today.dailies.every(({ mine }) => hasEnded(mine))) {
    return <p class="small soft">No daily is left today. Tomorrow has new ones.{longest}</p>;
  }
  if (!at_stake) return <p class="small soft">Win any daily today to start a streak.{longest}</p>;
  return (
    <p class="small">
      <b>At stake: {left} left.</b> Win any daily to make it {at_stake + 1}.
    </p>
  );
}
