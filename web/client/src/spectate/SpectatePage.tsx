import type { Room, SpectatedTable } from "../api/messages";
import { pageIsCurrent } from "../live/current";
import { LiveLabel } from "../live/LiveLabel";
import { isTemporary } from "../live/retry";
import { askAgain } from "../live/subscriptions";
import { useLive } from "../live/useLive";
import { useKeptCurrent } from "../live/useLiveResource";
import { LiveBoard } from "../race/LiveBoard";
import { hasEnded, unranked } from "../race/outcome";
import { RaceProgress } from "../rooms/RaceProgress";
import { useRoomReturn, useRoomReturnQuery } from "../rooms/roomReturn";
import { DECKS } from "../rules/cards";
import { GameErrorPage } from "../shell/GameErrorPage";
import { exitLink, ViewerLayout } from "../shell/ViewerLayout";
import { Table } from "../table/Table";
import { Waiting } from "../ui/Loaded";
import { Name } from "../ui/Name";
import { Stat, Stats } from "../ui/Stats";
import { formatClock } from "../ui/time";
import { useElapsed } from "../ui/useElapsed";
import "./spectate.css";

const spectating = { reload: () => askAgain("spectate") };

/** One player's table, or with `game` that of whoever leads among those playing. */
export function SpectatePage({ attempt, game = "", day }: { attempt?: string; game?: string; day?: string }) {
  const { table, error } = useLive(attempt ? { type: "spectate", attempt } : { type: "spectate", daily: game, day });
  const room = useRoomReturn("podium", "countdown");
  const refused = error && !isTemporary(error.code);
  // A refusal can end: the user's own game does, the day closes, or somebody starts to play.
  useKeptCurrent(refused ? spectating : null);
  if (table && !refused) return <SpectatorView table={table} room={room} following={!attempt} />;
  if (!error) return <Waiting label="Finding the table to watch" />;
  return <GameErrorPage error={!attempt && error.code === "not_found" ? { ...error, code: "nobody" } : error} />;
}

function SpectatorView({ table, room, following }: { table: SpectatedTable; room?: Room; following: boolean }) {
  const { attempt, name, kind, game, day, rules, home, moves } = table;
  const ended = hasEnded(table);
  const daily = kind === "daily" && day;
  const exit = exitLink({ ...table, room: room?.room });
  const heading = (
    <>
      <Name name={name} bot={table.bot} /> · {rules.name}
    </>
  );
  const roomQuery = useRoomReturnQuery();
  return (
    <ViewerLayout
      title={`Watching ${name}`}
      heading={ended || table.idle ? heading : <LiveLabel>{heading}</LiveLabel>}
      exit={exit}
      table={<Table key={attempt} view={table} rules={rules} />}
      controls={
        <div class="row spread spectator-stats">
          <Stats>
            <Stat label="Time">{ended ? formatClock(table.elapsed_ms) : <Clock table={table} />}</Stat>
            <Stat label="Home">
              {home} <small>of {DECKS}</small>
            </Stat>
            <Stat label="Moves">{moves}</Stat>
          </Stats>
        </div>
      }
    >
      <div class="stack">
        <p role="status">
          <b>
            <Name name={name} />
          </b>{" "}
          {describe(table, pageIsCurrent.value)}
          {table.assisted && ", assisted"}.{following && " The view moves to whoever is furthest on."}
        </p>
        <div class="actions">
          {ended && (
            <a class="button compact primary" href={`/replay/${attempt}${roomQuery}`}>
              Watch the replay
            </a>
          )}
          {daily && !following && (
            <a class="button compact" href={`/follow/${game}/${day}`}>
              Follow the leader
            </a>
          )}
          <a class="button compact" href={exit.href}>
            {exit.label}
          </a>
        </div>
      </div>
      {daily && <LiveBoard game={game} day={day} brief mayWatch />}
      {room && <RaceProgress room={room} />}
    </ViewerLayout>
  );
}

function describe(table: SpectatedTable, current: boolean): string {
  if (table.status === "won") return `has won${unranked(table)}`;
  if (table.status === "resigned") return "has resigned";
  if (!current) return "had got this far when the connection was lost";
  if (table.idle) return "has not moved for some minutes";
  return table.status === "stuck" ? "is stuck for now" : "is playing";
}

function Clock({ table }: { table: SpectatedTable }) {
  return <>{formatClock(table.elapsed_ms + useElapsed(table))}</>;
}
