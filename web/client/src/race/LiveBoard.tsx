import { useState } from "preact/hooks";
import type { Order } from "../api/messages";
import { maySeeCards } from "../fairplay/sealing";
import { DailyPacers } from "../pacers/PacerList";
import { Alert } from "../ui/Alert";
import { Waiting } from "../ui/Loaded";
import { OrderChoice } from "./OrderChoice";
import { PlayingLabel } from "./PlayingLabel";
import { ProgressBars } from "./ProgressBars";
import { NOBODY_YET, Ranking } from "./Ranking";
import { useBoard } from "./useBoard";

interface Props {
  game: string;
  day: string;
  /** Lists fewer of the leaders and of those playing, and the user without their neighbours. */
  brief?: boolean;
  /** The user may see the deal's cards. The board alone cannot tell that of one whose win is held or struck. */
  mayWatch?: boolean;
  /** Leaves out the pacers and those playing now, who have lanes above it. */
  underLanes?: boolean;
}

/** The board in a narrow column: the leaders, the user among their neighbours, the pacers while few have won, and who is playing now. */
export function LiveBoard({ game, day, brief, mayWatch, underLanes }: Props) {
  const [by, setBy] = useState<Order>("time");
  const { board, rank, error } = useBoard(game, day, by);
  if (!board) return error ? <Alert message={error} /> : <Waiting label="Connecting to the live board" />;

  const [top, racers] = brief ? [5, 3] : [10, 10];
  const mine = rank?.me.attempt;
  const unsealed = maySeeCards(board.closed, mayWatch || rank?.me.ended);
  return (
    <section class="live-board stack" aria-label="Live board">
      {board.total > 0 && (
        <div class="row spread">
          <p class="eyebrow">{`${board.finishers.toLocaleString("en")} of ${board.total.toLocaleString("en")} won`}</p>
          <OrderChoice by={by} onChange={setBy} />
        </div>
      )}
      {board.total === 0 ? (
        <p class="empty">{NOBODY_YET}</p>
      ) : (
        <Ranking
          label="Leaders"
          by={board.by}
          entries={board.entries.slice(0, top)}
          around={rank?.around.filter(({ attempt }) => !brief || attempt === mine)}
          mine={mine}
          unsealed={unsealed}
        />
      )}
      {!underLanes && board.finishers < top && <DailyPacers game={game} day={day} unsealed={unsealed} />}
      {!underLanes && !!board.playing?.length && (
        <>
          <p class="eyebrow">
            <PlayingLabel anyone />
          </p>
          <ProgressBars
            entries={board.playing.slice(0, racers)}
            total={board.playing_total}
            mine={mine}
            unsealed={unsealed}
          />
        </>
      )}
    </section>
  );
}
