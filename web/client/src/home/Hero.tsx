import { registeredAccount } from "../account/session";
import type { Career, Daily, Today } from "../api/resources";
import { gameName } from "../api/server";
import { StreakCard } from "../career/StreakCard";
import { DayLine } from "../club/DayLine";
import { PacerBeaten } from "../pacers/Marks";
import { DailyButton } from "../race/DailyButton";
import { GradeLabel } from "../race/GradeLabel";
import { hasEnded, outcome } from "../race/outcome";
import { settings } from "../settings/settings";
import { count, ordinal } from "../ui/words";
import { CardFan } from "./CardFan";

interface Props {
  game: string;
  today: Today;
  career?: Career;
}

/** The home page's banner. It offers the featured daily to a registered player, and a practice game to anyone else. */
export function Hero({ game, today, career }: Props) {
  const player = registeredAccount.value;
  const hasWon = career?.milestones.some(({ attempt }) => attempt);
  const newcomer = !settings.value.guided && !hasWon;
  const streak = player && !newcomer && career?.streak;
  return (
    <section class={streak ? "hero panel felt with-streak" : "hero panel felt"}>
      <div class="stack">
        <DayLine day={today.day} />
        {player ? <Featured {...{ game, today, newcomer }} /> : <Welcome game={game} newcomer={newcomer} />}
      </div>
      {streak ? <StreakCard streak={streak} today={today} /> : <CardFan />}
    </section>
  );
}

function Welcome({ game, newcomer }: { game: string; newcomer: boolean }) {
  return (
    <>
      <h1>One deal a day. Everyone races it.</h1>
      <p class="soft">
        Two-deck solitaire with a live board.{" "}
        {newcomer
          ? "Start with an easy game, which teaches you as you play. It needs no account."
          : "Every daily deal is proved winnable, and practice needs no account."}
      </p>
      <div class="actions">
        <a class="button primary large" href={newcomer ? "/learn" : `/practice/${game}`}>
          Play {newcomer ? "an easy game" : gameName(game)} now
        </a>
        <a class="button large" href={`/daily/${game}`}>
          Join today’s race
        </a>
      </div>
    </>
  );
}

function Featured({ game, today, newcomer }: { game: string; today: Today; newcomer: boolean }) {
  const daily = today.dailies.find((one) => one.game === game);
  const learnFirst = newcomer && !daily?.mine;
  return (
    <>
      <h1>Today’s {gameName(game)}</h1>
      {daily ? <Facts daily={daily} /> : <p class="soft">The solver is proving today’s deal. It will be here soon.</p>}
      {learnFirst && <p>You get one try at it. If these games are new to you, learn on an easy deal first.</p>}
      <div class="actions">
        {learnFirst && (
          <a class="button primary large" href="/learn">
            Play an easy game first
          </a>
        )}
        {daily && <DailyButton daily={daily} today class="large" plain={learnFirst} />}
        {!learnFirst && <Onward game={game} dailies={today.dailies} done={hasEnded(daily?.mine)} />}
      </div>
    </>
  );
}

/** What the deal is like, or once it has been started, how the player stands. */
function Facts({ daily: { grade, par, total, mine, my_rank, medal } }: { daily: Daily }) {
  return mine ? (
    <p class="facts">
      <span>
        <b>{outcome(mine)}</b>
        {!!my_rank && hasEnded(mine) && `, ${ordinal(my_rank)} so far`}
      </span>
      {medal && (
        <span class="soft roomy">
          <PacerBeaten medal={medal} />
        </span>
      )}
    </p>
  ) : (
    <p class="facts soft">
      <GradeLabel grade={grade} />
      <span>Par {par}</span>
      <span>{total ? count(total, "player") : "Race the pacers"}</span>
    </p>
  );
}

/** Once the featured daily is `done`, the way to another that is not. Otherwise, to practice. */
function Onward({ game, dailies, done }: { game: string; dailies: Daily[]; done: boolean }) {
  const next = done && dailies.find(({ mine }) => !hasEnded(mine));
  return (
    <a class={done ? "button large primary" : "button large"} href={next ? `/daily/${next.game}` : `/practice/${game}`}>
      {next ? `Next: ${gameName(next.game)}` : "Practise"}
    </a>
  );
}
