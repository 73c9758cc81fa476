import { useState } from "preact/hooks";
import type { Leaderboard } from "../../api/resources";
import { useLiveResource } from "../../live/useLiveResource";
import { Dialog } from "../../ui/Dialog";
import { Loaded } from "../../ui/Loaded";
import { Name } from "../../ui/Name";
import { winTimeFormat } from "../../ui/time";

interface Props {
  game: string;
  day: string;
  chosen?: string;
  onChoose(attempt?: string): void;
  onClose(): void;
}

const PAGE = 50;

export function GhostChoice({ game, day, chosen, onChoose, onClose }: Props) {
  const [offset, setOffset] = useState(0);
  const board = useLiveResource<Leaderboard>(`/daily/${game}/${day}/leaderboard?offset=${offset}&limit=${PAGE}`);
  const format = winTimeFormat(board.data?.entries ?? []);

  return (
    <Dialog title="Race a ghost" onClose={onClose}>
      <p class="soft">A ghost shows how many cards a finisher had home at your time. Your clock is still running.</p>
      <Loaded resource={board} label="Fetching the board">
        {({ entries, finishers }) => (
          <div class="ghost-choice">
            {finishers === 0 && <p class="empty">No person has won this deal yet.</p>}
            {offset > 0 && (
              <button type="button" class="button compact" onClick={() => setOffset(offset - PAGE)}>
                Faster finishers
              </button>
            )}
            {entries
              .filter(({ won }) => won)
              .map(({ attempt, rank, name, time_ms }) => (
                <button
                  key={attempt}
                  type="button"
                  class="button quiet"
                  aria-pressed={attempt === chosen}
                  onClick={() => {
                    onChoose(attempt === chosen ? undefined : attempt);
                    onClose();
                  }}
                >
                  <span class="soft numeric">{rank}</span>
                  <Name name={name} />
                  <span class="numeric">{format(time_ms)}</span>
                </button>
              ))}
            {offset + PAGE < finishers && (
              <button type="button" class="button compact" onClick={() => setOffset(offset + PAGE)}>
                Slower finishers
              </button>
            )}
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
