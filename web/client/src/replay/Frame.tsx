import { useMemo, useRef } from "preact/hooks";
import { Table } from "../table/Table";
import type { Reel } from "./reel";

/** The table at one frame. The clock ticks far more often than the frame changes, so the cards are drawn only then. */
export function Frame({ reel, frame, hint }: { reel: Reel; frame: number; hint?: string }) {
  const view = reel.frames[frame];
  const shown = useRef(frame);
  return useMemo(() => {
    // After a jump the cards are simply there: flying to their places would suggest moves that were never made.
    const jumped = Math.abs(frame - shown.current) > 1;
    shown.current = frame;
    return <div class={jumped ? "frame still" : "frame"}>{view && <Table view={view} hint={hint} />}</div>;
  }, [view, frame, hint]);
}
