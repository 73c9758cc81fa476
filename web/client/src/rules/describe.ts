// Moves in words, for screen readers and for hints.

import type { Rules, View } from "../api/messages";
import { cardName, UNSEEN } from "./cards";
import { type Move, parseMove, type Source, words } from "./notation";
import { cardsAt, play, seenPosition } from "./position";

export const sourceName = (from: Source): string => (from === "waste" ? "the waste" : `pile ${from + 1}`);

/** One move from `view`, such as "6 of spades from pile 2 onto the 7 of hearts in pile 5". */
export function describeMove(view: View, move: Move): string {
  if (move === "draw") return "Draw a card";
  if (move === "redeal") return "Turn the waste over";
  const card = `${cardName(cardsAt(view, move.from).at(-1) ?? UNSEEN)} from ${sourceName(move.from)}`;
  if (move.to === "foundation") return `${card} goes home`;
  const parent = cardsAt(view, move.to).at(-1);
  return `${card} ${parent ? `onto the ${cardName(parent)} in` : "to empty"} ${sourceName(move.to)}`;
}

/** A line from `before`: its first moves one by one, and a count of the rest. */
export function describeLine(rules: Rules, before: View, line: string): string {
  const told = 3;
  const all = words(line);
  const parts: string[] = [];
  let position = seenPosition(before);
  for (const word of all.slice(0, told)) {
    const move = parseMove(word);
    const next = play(rules, position, word);
    if (!move || !next) break;
    parts.push(describeMove(position, move));
    position = next;
  }
  if (parts.length === told && all.length > told) parts.push(`${all.length} moves in all`);
  return parts.map((part) => `${part}.`).join(" ");
}
