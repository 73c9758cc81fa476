import type { Entry } from "../api/messages";
import type { Pacer, Today } from "../api/resources";
import { gameName, hasDaily, server } from "../api/server";
import { ClubLogo } from "../club/ClubLogo";
import { ClubNotice } from "../club/ClubNotice";
import { useLiveClub } from "../club/club";
import { DayLine } from "../club/DayLine";
import { ConnectionBadge } from "../live/ConnectionBadge";
import { OutdatedNotice } from "../live/OutdatedNotice";
import { useLive } from "../live/useLive";
import { PacerLap } from "../pacers/PacerLap";
import { PacerList } from "../pacers/PacerList";
import { GradeLabel } from "../race/GradeLabel";
import { Countdown } from "../race/NextDeal";
import { noWinYet } from "../race/outcome";
import { PlayingLabel } from "../race/PlayingLabel";
import { Podium, stepsOf } from "../race/Podium";
import { ProgressBars } from "../race/ProgressBars";
import { Ranking } from "../race/Ranking";
import { useToday } from "../race/useToday";
import { ErrorPage } from "../shell/ErrorPage";
import { NotFound } from "../shell/NotFound";
import { Alert } from "../ui/Alert";
import { Loaded, Waiting } from "../ui/Loaded";
import { winTimeFormat } from "../ui/time";
import { useTitle } from "../ui/useTitle";
import { useWakeLock } from "../ui/useWakeLock";
import { count } from "../ui/words";
import { JoinCode } from "./JoinCode";
import { LatestWin } from "./LatestWin";
import "./wall.css";

/** How many fit: racers, places under the podium, and the fewest moves. */
const [LANES, ROWS, FEWEST] = [9, 5, 3];
const DEAD_LINK = "This link to the wall no longer works. An organiser can make a new one.";
/** With up to this many people playing, there is room under them for the pacers. */
const FEW = 4;

/** The board for an unattended display: the race, its podium, and the way to join. It moves on to each new day by itself. */
export function WallPage({ game }: { game: string }) {
  const today = useToday();
  useLiveClub();
  if (!hasDaily(game)) return <NotFound />;
  if (today.error?.code === "private") return <ErrorPage heading="This club is private" why={DEAD_LINK} logIn />;
  return (
    <main class={server.notice ? "wall felt with-notice" : "wall felt"}>
      <Loaded resource={today} label="Fetching today’s race">
        {(data) => <Wall game={game} today={data} />}
      </Loaded>
      <OutdatedNotice />
    </main>
  );
}

function Wall({ game, today }: { game: string; today: Today }) {
  const daily = today.dailies.find((one) => one.game === game);
  useTitle(`${gameName(game)} wall`);
  useWakeLock();
  return (
    <>
      <header>
        <div>
          <DayLine day={today.day} />
          <h1>{gameName(game)}</h1>
        </div>
        {daily && (
          <p class="soft">
            <GradeLabel grade={daily.grade} /> · par {daily.par}
            {daily.voided && " · this day is voided"}
          </p>
        )}
        <a class="brand" href={`/board/${game}`} aria-label="The full board">
          <ClubLogo size={64} />
        </a>
        <ClubNotice />
      </header>
      {daily ? (
        <Live key={today.day} game={game} today={today} pacers={daily.pacers} />
      ) : (
        <Waiting label="The solver is proving today’s deal" />
      )}
    </>
  );
}

function Live({ game, today, pacers }: { game: string; today: Today; pacers: Pacer[] }) {
  const { board, error } = useLive({ type: "watch", daily: game, day: today.day, live: true, wins: true });
  if (error?.code === "private") return <Alert message={DEAD_LINK} />;
  if (!board) return error ? <Alert message={error.message} /> : <Waiting label="Connecting to the live board" />;
  const { playing = [], playing_total, fewest_moves = [], finishers } = board;
  const paced = playing.length <= FEW ? pacers : [];
  return (
    <>
      <div class="wall-columns daily-wall">
        <section class="wall-lanes" style={{ "--lanes": Math.max(1, playing.length + paced.length) }}>
          <h2 class="eyebrow">
            <PlayingLabel anyone={playing.length > 0} />
          </h2>
          {playing.length === 0 && <p class="soft">Nobody is at a table. Can you beat the pacers?</p>}
          <ProgressBars entries={playing.slice(0, LANES)} total={playing_total} />
          {paced.length > 0 && <PacerLap pacers={paced} />}
        </section>
        <Fastest entries={board.entries} pacers={pacers} />
        <div class="wall-side">
          <section aria-label="Join">
            <JoinCode path={`/daily/${game}`} address />
          </section>
          <FewestMoves entries={fewest_moves} finishers={finishers} />
        </div>
      </div>
      <footer>
        <p class="soft">
          {board.total === 0 ? (
            "First place is free"
          ) : (
            <>
              <b>{finishers.toLocaleString("en")}</b> of {count(board.total, "player")} won
            </>
          )}
        </p>
        <LatestWin win={board.latest_win} />
        <div class="wall-status">
          <Countdown today={today} />
          <ConnectionBadge />
        </div>
      </footer>
    </>
  );
}

const isUnassistedWin = ({ won, assisted }: Entry) => won && !assisted;

/** The podium, and under it the next games that have ended. In a small club the pacers fill the space. */
function Fastest({ entries, pacers }: { entries: Entry[]; pacers: Pacer[] }) {
  const podium = entries.filter(isUnassistedWin).slice(0, 3);
  const rest = entries.filter((entry) => entry.ended && !podium.includes(entry)).slice(0, ROWS);
  const time = winTimeFormat([...podium, ...rest]);
  return (
    <section class={rest.length === 0 ? "wall-fastest few" : "wall-fastest"} aria-label="Fastest">
      <h2 class="eyebrow">Fastest</h2>
      <Podium steps={stepsOf(podium, time)} vacant="You?" />
      {rest.length > 0 && <Ranking label="The next places" entries={rest} format={time} />}
      {rest.length <= 1 && <PacerList pacers={pacers} />}
    </section>
  );
}

function FewestMoves({ entries, finishers }: { entries: Entry[]; finishers: number }) {
  const wins = entries.filter(({ won }) => won).slice(0, FEWEST);
  return (
    <section class="wall-fewest">
      <h2 class="eyebrow">Fewest moves</h2>
      {wins.length ? (
        <Ranking label="Fewest moves" by="moves" entries={wins} />
      ) : (
        <p class="soft">{noWinYet(finishers)}.</p>
      )}
    </section>
  );
}
