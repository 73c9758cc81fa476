import type { Board } from "../api/messages";
import type { Daily } from "../api/resources";
import { PacerBeaten } from "../pacers/Marks";
import { DailyButton } from "../race/DailyButton";
import { GradeLabel } from "../race/GradeLabel";
import { outcome } from "../race/outcome";
import { RankingNotice } from "../race/RankingNotice";
import { Stat, Stats } from "../ui/Stats";
import { ordinal } from "../ui/words";

/** A daily's grade, par and wins, with the buttons to play or practise it. */
export function DealPanel({ daily, board, today }: { daily: Daily; board?: Board; today: boolean }) {
  const { total, finishers } = board ?? daily;
  const { mine, deal } = daily;
  return (
    <section class="panel felt stack" aria-label="The deal">
      <Stats>
        <Stat label="Grade">
          <GradeLabel grade={daily.grade} />
        </Stat>
        <Stat label="Par">{daily.par}</Stat>
        <Stat label="Won">
          {finishers.toLocaleString("en")} <small>{total > 0 && `of ${total.toLocaleString("en")}`}</small>
        </Stat>
      </Stats>
      {mine && (
        <div>
          <p>
            Your game: <b>{outcome(mine)}</b>
            {!!daily.my_rank && `, ${ordinal(daily.my_rank)}`}
          </p>
          {daily.medal && (
            <p class="soft small">
              <PacerBeaten medal={daily.medal} />
            </p>
          )}
        </div>
      )}
      {mine && <RankingNotice attempt={mine} />}
      {!mine && !today && !deal && <p class="soft">This day is over. Its deal can be practised once it closes.</p>}
      <div class="actions">
        <DailyButton daily={daily} today={today} />
        {deal && (
          <a class="button primary" href={`/deal/${deal}`}>
            Practise this deal
          </a>
        )}
      </div>
    </section>
  );
}
