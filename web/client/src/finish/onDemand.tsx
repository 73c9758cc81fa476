// The finish is no part of the first load. Its code is fetched while the game is played, so that it is there even if
// the network is gone by the end.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { TableView } from "../play/machine/view";
import { home } from "../rules/position";
import { Dialog } from "../ui/Dialog";
import { Waiting } from "../ui/Loaded";
import { formatClock } from "../ui/time";

const code = signal<typeof import("./Finish") | "failed">();

/** Fetches the finish's code once it is `wanted`. */
export function useFinishCode(wanted = true): void {
  useEffect(() => {
    if (!wanted) return;
    import("./Finish")
      .catch(() => "failed" as const)
      .then((loaded) => {
        code.value = loaded;
      });
  }, [wanted]);
}

interface Props {
  table: TableView;
  /** The progress of a race that is still running. */
  race?: ComponentChildren;
  onClose(): void;
}

/** The screen at the end of a game. */
export function FinishDialog({ table: { attempt, shown }, race, onClose }: Props) {
  useFinishCode();
  const loaded = code.value;
  const { status, elapsed_ms } = attempt;
  const state = { ...attempt, moves: shown.moves, home: home(shown.position) };
  const won = status === "won";
  return (
    <Dialog title={won ? "You won" : "You resigned"} class="finish" onClose={onClose}>
      {typeof loaded === "object" ? (
        <loaded.FinishScreen state={state} race={race} />
      ) : (
        <div class="finish-body">
          <p>{won ? `Your time is ${formatClock(elapsed_ms)}, and the server has it.` : "The server has your game."}</p>
          {loaded ? <NotLoaded /> : <Waiting label="Fetching your result" />}
          {race}
        </div>
      )}
    </Dialog>
  );
}

/** The same as a panel, under the standings of a race that is over. The game must have ended. */
export function FinishPanel({ attempt }: { attempt: string }) {
  useFinishCode();
  const loaded = code.value;
  if (loaded === "failed") return <NotLoaded />;
  return loaded ? <loaded.OwnResult attempt={attempt} /> : <div class="finish-panel" />;
}

/** Only a reload can help, since Chromium remembers a failed import. */
function NotLoaded() {
  return (
    <p class="notice row spread">
      The rest of your result could not be loaded.
      <button type="button" class="button compact" onClick={() => location.reload()}>
        Reload the page
      </button>
    </p>
  );
}
