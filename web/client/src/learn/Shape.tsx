import { rulesOf } from "../api/server";
import "./learn.css";

const SIDE = 64;
const STEP = 6.5;

/** A game's emblem: its piles in miniature, banded by the way that they build. */
export function Shape({ game }: { game: string }) {
  const rules = rulesOf(game);
  if (!rules) return null;
  const { piles, depth, build } = rules;
  const pitch = (SIDE - 10) / piles;
  return (
    <svg class="shape" viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
      {Array.from({ length: piles * depth }, (_, i) => {
        const pile = i % piles;
        const row = Math.floor(i / piles);
        return (
          <rect
            key={i}
            class={(build === "suit" ? pile : pile + row) % 2 ? "red" : undefined}
            x={5.5 + pile * pitch}
            y={(SIDE - depth * STEP - 3) / 2 + row * STEP}
            width={pitch - 1}
            height={STEP + (row === depth - 1 ? 3 : -1)}
            rx="1"
          />
        );
      })}
    </svg>
  );
}
