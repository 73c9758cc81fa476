import type { Attempt, Daily } from "../api/resources";
import { gameName, hasDaily } from "../api/server";
import { blurbs } from "../learn/blurbs";
import { GameIcon } from "../learn/GameIcon";
import { MedalDisc } from "../pacers/Marks";
import { DailyButton } from "../race/DailyButton";
import { GradeLabel } from "../race/GradeLabel";
import { hasEnded, noWinYet, outcome } from "../race/outcome";
import { Icon } from "../ui/Icon";
import { formatClock } from "../ui/time";
import { ordinal } from "../ui/words";

export function GameRow({ game, daily }: { game: string; daily?: Daily }) {
  const won = daily?.mine?.status === "won";
  return (
    <li>
      <div class="about">
        <GameIcon game={game} />
        {hasEnded(daily?.mine) && (
          <span class={won ? "played won" : "played"}>
            <Icon name={won ? "check" : "close"} />
          </span>
        )}
        <div>
          <h3>
            <a href={`/games/${game}`}>{gameName(game)}</a>
          </h3>{" "}
          {!!daily?.my_rank && (
            <span class="small">
              <b>{ordinal(daily.my_rank)}</b> <span class="soft roomy">of {daily.total.toLocaleString("en")}</span>
            </span>
          )}
          {!daily?.mine && (
            <span class={daily ? "soft small roomy tagline" : "soft small tagline"}>{blurbs[game]?.tagline}</span>
          )}
          <p class="facts small">{daily ? <Standing daily={daily} /> : hasDaily(game) && "Proving today’s deal…"}</p>
        </div>
      </div>
      <a class="button compact quiet" href={`/practice/${game}`} aria-label={`Practise ${gameName(game)}`}>
        Practise
      </a>
      {daily && (
        <DailyButton daily={daily} today class={hasEnded(daily.mine) ? "compact" : "compact to-play"} plain short />
      )}
    </li>
  );
}

function Standing({ daily }: { daily: Daily }) {
  const { game, grade, mine, medal } = daily;
  return (
    <>
      {!mine && <GradeLabel grade={grade} />}
      <a href={`/board/${game}`}>{mine ? result(mine) : target(daily)}</a>
      {mine?.assisted && mine.status === "won" && <span class="soft">assisted</span>}
      {medal && <MedalDisc medal={medal} />}
    </>
  );
}

/** Short enough for one line on a phone. */
const result = (mine: Attempt) => (mine.status === "resigned" ? `Resigned, ${mine.home} home` : outcome(mine));

/** What there is to beat: the fastest person, or the best pacer until somebody wins unassisted. */
function target({ winner, pacers: [best], total, finishers }: Daily): string {
  if (winner && !winner.assisted) return `Beat ${formatClock(winner.time_ms)}`;
  if (best?.won) return `Beat ${formatClock(best.time_ms)}`;
  return total ? noWinYet(finishers) : "Be the first";
}
