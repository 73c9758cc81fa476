/** A pile is its index from 0; notation counts from 1. */
export type Source = number | "waste";
export type Target = number | "foundation";
export type Place = Source | Target | "stock";

export type Move = { from: Source; to: Target } | "draw" | "redeal";

/** The most moves that the server takes as one gesture. */
export const MAX_GESTURE = 128;

export function parseMove(word: string): Move | undefined {
  if (word === "d") return "draw";
  if (word === "r") return "redeal";
  const [, from, to] = /^(w|[1-9]\d?)-(f|[1-9]\d?)$/.exec(word) ?? [];
  if (!from || !to) return undefined;
  return { from: from === "w" ? "waste" : Number(from) - 1, to: to === "f" ? "foundation" : Number(to) - 1 };
}

export function moveText(from: Source, to: Target): string {
  return `${from === "waste" ? "w" : from + 1}-${to === "foundation" ? "f" : to + 1}`;
}

/** The single moves of a line. */
export const words = (line: string): string[] => line.split(/\s+/).filter(Boolean);

/** How many gestures an action takes back: 0 unless it is `undo` or `undo N`. */
export function undoCount(action: string): number {
  const match = /^undo(?: (\d+))?$/.exec(action);
  return match ? Number(match[1] ?? 1) : 0;
}
