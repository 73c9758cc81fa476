import { useMemo } from "preact/hooks";
import { Table } from "../table/Table";
import type { Reel } from "./reel";

/** The table at one frame. The clock ticks far more often than the frame changes, so the cards are drawn only then. */
export function Frame({ reel, frame, hint }: { reel: Reel; frame: number; hint?: string }) {
  const view = reel.frames[frame];
  return useMemo(() => (view ? <Table view={view} hint={hint} /> : null), [view, hint]);
}
