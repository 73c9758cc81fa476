import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { ConnectionBadge } from "../live/ConnectionBadge";
import { Waiting } from "../ui/Loaded";
import { sentence } from "../ui/words";
import { NoGame } from "./NoGame";
import { Screen } from "./Screen";
import { type Visit, visitTo } from "./visit";

export interface Slots {
  /** Standings, beside the table or in a sheet over it. */
  aside?: ComponentChildren;
  /** Shown in place of the usual result once the attempt has ended. */
  result?: ComponentChildren;
  /** Given when the page wants the table gone. Called once no move awaits its answer and no win its celebration. */
  onDone?(): void;
}

/** Plays one of the player's own attempts, on the whole screen. */
export function Game({ attempt, ...slots }: Slots & { attempt: string }) {
  const visit = useMemo(() => visitTo(attempt), [attempt]);
  useLayoutEffect(() => () => visit.leave(), [visit]);

  const [sitting, failure] = [visit.seat.sitting.value, visit.seat.failure.value];
  const { onDone } = slots;
  useEffect(() => {
    if (failure || !sitting) onDone?.();
  }, [failure, sitting, onDone]);

  if (failure && failure.code !== "superseded") return <NoGame failure={failure} attempt={attempt} />;
  return sitting ? <Screen key={attempt} visit={visit} sitting={sitting} {...slots} /> : <Dealing visit={visit} />;
}

export function Dealing({ visit }: { visit?: Visit }) {
  const holdUp = visit?.seat.holdUp.value;
  return (
    <main class="dealing felt">
      <Waiting label="Dealing" />
      {holdUp && (
        <p role="status">
          {sentence(holdUp)} The page keeps trying. <a href="/">Go back</a>
        </p>
      )}
      <ConnectionBadge />
    </main>
  );
}
