import { useLocation } from "preact-iso/router";
import type { Board, Only, Order, Rank } from "../api/messages";
import type { Daily, Leaderboard } from "../api/resources";
import { gameName, rulesOf, server } from "../api/server";
import { VoidedNotice } from "../club/VoidedNotice";
import { maySeeCards, SEALED_TO_ALL, sealedToAll } from "../fairplay/sealing";
import { pageIsCurrent } from "../live/current";
import { useLiveResource } from "../live/useLiveResource";
import { PacerList } from "../pacers/PacerList";
import { FirstTryMark } from "../race/FirstTryMark";
import { OrderChoice } from "../race/OrderChoice";
import { hasEnded } from "../race/outcome";
import { PlayingLabel } from "../race/PlayingLabel";
import { ProgressBars } from "../race/ProgressBars";
import { NOBODY_YET, Ranking } from "../race/Ranking";
import { useBoard } from "../race/useBoard";
import { useToday } from "../race/useToday";
import { NotFound } from "../shell/NotFound";
import { Page } from "../shell/Page";
import { Alert } from "../ui/Alert";
import { CsvButton } from "../ui/CsvButton";
import { addDays, formatDay, formatMonth, isDay, monthOf } from "../ui/days";
import { Icon } from "../ui/Icon";
import { Loaded, Waiting } from "../ui/Loaded";
import { Pager, pageQuery, usePage } from "../ui/Pager";
import { Segmented } from "../ui/Segmented";
import { Stepper } from "../ui/Stepper";
import { Tabs } from "../ui/Tabs";
import { useQueryLink } from "../ui/useQueryLink";
import { DealPanel } from "./DealPanel";
import { SeedPanel } from "./SeedPanel";
import "./board.css";

const MOST_PLAYING = 10;

const views = [
  [undefined, "Everyone"],
  ["first_try", "First try"],
  ["bots", "Bots"],
] as const;

export function BoardPage({ game = server.dailies[0] ?? "", day }: { game?: string; day?: string }) {
  const today = useToday();
  if (!rulesOf(game) || (day && !isDay(day))) return <NotFound />;
  const tabs = [...new Set([...server.dailies, game])].map((id) => ({
    href: day ? `/board/${id}/${day}` : `/board/${id}`,
    text: gameName(id),
    current: id === game,
  }));

  return (
    <Page title={`${gameName(game)} board`}>
      <Loaded resource={today} label="Fetching today’s games">
        {({ day: now }) => {
          const shown = day ?? now;
          return (
            <>
              <div class={tabs.length > 1 ? "board-top with-tabs" : "board-top"}>
                <h1>{gameName(game)}</h1>
                <Stepper
                  what="day"
                  previous={`/board/${game}/${addDays(shown, -1)}`}
                  next={shown < now && `/board/${game}/${addDays(shown, 1)}`}
                >
                  {formatDay(shown)}
                </Stepper>
                <Tabs label="Games" tabs={tabs} />
              </div>
              <DayBoard key={game + shown} game={game} day={shown} today={shown === now} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

function DayBoard({ game, day, today }: { game: string; day: string; today: boolean }) {
  const { query, route } = useLocation();
  const link = useQueryLink();
  const by: Order = query.by === "moves" ? "moves" : "time";
  const only: Only | undefined = views.find(([view]) => view === query.only)?.[0];
  const daily = useLiveResource<Daily>(`/daily/${game}/${day}`);
  const { board, rank, error } = useBoard(game, day, by, only);
  const whole = board?.only ? undefined : board;

  if (daily.error?.status === 404) return <p class="empty">There is no {gameName(game)} daily for this day.</p>;
  return (
    <Loaded resource={daily} label="Fetching the day’s race">
      {(data) => {
        const closed = data.closed || !!board?.closed;
        const unsealed = maySeeCards(closed, hasEnded(data.mine) || rank?.me.ended);
        return (
          <>
            <VoidedNotice days={[data.voided]} />
            <div class="columns day-board">
              <DealPanel daily={data} board={whole} today={today} />
              <section class="panel ranking-panel stack" aria-label="Board">
                <div class="board-controls">
                  <h2>{closed ? "Final board" : pageIsCurrent.value ? "Live board" : "Board"}</h2>
                  <OrderChoice
                    by={by}
                    onChange={(order) =>
                      route(link({ by: order === "moves" ? order : undefined, page: undefined }), true)
                    }
                  />
                  <Segmented
                    label="Results"
                    options={views}
                    value={only}
                    onChange={(view) => route(link({ only: view, page: undefined }), true)}
                  />
                </div>
                {only && <Explanation only={only} />}
                <Alert message={error} />
                {board ? (
                  <Entries board={board} rank={rank} unsealed={unsealed} />
                ) : (
                  !error && <Waiting label="Connecting to the live board" />
                )}
                {board && (
                  <>
                    <PacerList pacers={data.pacers} unsealed={unsealed} />
                    {sealedToAll(!closed) && <p class="soft small">{SEALED_TO_ALL}</p>}
                    <div class="row spread">
                      <a class="small" href={`/standings/${monthOf(day)}`}>
                        Standings for {formatMonth(monthOf(day))}
                      </a>
                      {board.total > 0 && <Download board={board} />}
                    </div>
                  </>
                )}
              </section>
              <div class="stack">
                {whole && !whole.closed && <PlayingNow board={whole} mine={rank?.me.attempt} unsealed={unsealed} />}
                {(board || error) && <SeedPanel daily={data} />}
              </div>
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

function Explanation({ only }: { only: Only }) {
  return only === "bots" ? (
    <p class="soft small">
      Programs, ranked among themselves. <a href="/account">Make one</a>
    </p>
  ) : (
    <p class="soft small">
      <FirstTryMark /> Won with no undo, restart or hint
    </p>
  );
}

const boardPath = ({ game, day, by, only }: Board, ending = "") =>
  `/daily/${game}/${day}/leaderboard${ending}?by=${by}${only ? `&only=${only}` : ""}`;

function Download({ board }: { board: Board }) {
  const name = [gameName(board.game), board.day, board.only].filter(Boolean).join(", ");
  return <CsvButton path={boardPath(board, ".csv")} name={name} />;
}

/** One page of the board. The first comes over the socket, and the others are fetched. */
function Entries({ board, rank, unsealed }: { board: Board; rank?: Rank; unsealed: boolean }) {
  const { only, total } = board;
  const page = usePage();
  const later = useLiveResource<Leaderboard>(page > 1 ? `${boardPath(board)}&${pageQuery(page)}` : null);

  if (total === 0 && only === "bots") {
    return <p class="empty">{board.closed ? "No bot played this deal." : "No bot has started yet."}</p>;
  }
  if (total === 0 && only) {
    return <p class="empty">{board.closed ? "Nobody won at the first try." : "No win at the first try yet."}</p>;
  }
  if (total === 0) {
    return <p class="empty">{board.closed ? "Nobody played this deal." : NOBODY_YET}</p>;
  }
  return (
    <>
      <Loaded resource={page > 1 ? later : { ...later, data: board as Board | Leaderboard }} label="Fetching the board">
        {({ entries }) => (
          <Ranking
            label="Ranking"
            by={board.by}
            entries={entries}
            mine={rank?.me.attempt}
            around={rank?.around}
            unsealed={unsealed}
            profiles
          />
        )}
      </Loaded>
      <Pager total={total} />
    </>
  );
}

function PlayingNow({ board, mine, unsealed }: { board: Board; mine?: string; unsealed: boolean }) {
  const { game, day, playing = [], playing_total } = board;
  return (
    <section class="panel stack" aria-label="Playing now">
      <h2 class="eyebrow">
        <PlayingLabel anyone={playing.length > 0} />
      </h2>
      {playing.length ? (
        <ProgressBars entries={playing.slice(0, MOST_PLAYING)} total={playing_total} mine={mine} unsealed={unsealed} />
      ) : (
        <p class="soft">{pageIsCurrent.value ? "Nobody is at the table just now." : "Nobody was at the table."}</p>
      )}
      {playing.length > 0 && !unsealed && !sealedToAll(true) && (
        <p class="soft small">Once your own game ends, you can watch theirs.</p>
      )}
      <div class="actions">
        {playing.length > 0 && unsealed && (
          <a class="button compact" href={`/follow/${game}/${day}`}>
            <Icon name="eye" /> Follow the leader
          </a>
        )}
        <a class="button compact" href={`/wall/${game}`}>
          <Icon name="screen" /> Wall screen
        </a>
      </div>
    </section>
  );
}
