// What is printed on the felt, and what is drawn over the cards.

import type { Suit, View } from "../api/messages";
import { SUITS, UNSEEN } from "../rules/cards";
import { parseMove } from "../rules/notation";
import { cardsAt, stockMove } from "../rules/position";
import { Icon } from "../ui/Icon";
import { CardFace, Pip } from "./CardFace";
import { placed } from "./Cards";
import { around, type Box, boxOf, CAPTION, type Layout } from "./layout";

interface Props {
  view: View;
  layout: Layout;
}

const NUMBER_HEIGHT = 16;
const REDEAL = "M19 12a7 7 0 1 1-2.5-5.4M17.5 2.5v4.5H13";

/** The line of text under a box. */
export const under = (box: Box): Box => ({ ...box, y: box.y + box.h, h: CAPTION });

function tray({ foundations }: Layout): Box {
  const { x, y, w, h } = around(foundations);
  const rim = Math.min(8, 2 + (foundations[0]?.w ?? 0) / 16);
  // With no room for a rim at the sides, it is a band that runs off both edges.
  const side = x < rim ? 16 : rim;
  return { x: x - side, y: y - rim, w: w + 2 * side, h: h + 2 * rim };
}

/** A waste that fans downward would pass for one more pile, so it lies on a mat with the stock. */
function mat({ waste, stock }: Layout): Box {
  const { x, y, w, h } = around([waste, under(stock)]);
  const rim = w / 14;
  return { x: x - rim, y: y - rim, w: w + 2 * rim, h: h + rim };
}

export function Slots({ view, layout }: Props) {
  const { stock } = layout;
  return (
    <div aria-hidden="true">
      <div class="tray" style={placed(tray(layout))} />
      {layout.shape === "low" && <div class="tray mat" style={placed(mat(layout))} />}
      {[...layout.piles.filter((_, i) => view.piles[i]?.length === 0), boxOf(layout, view, "waste")].map((box) => (
        <div key={`${box.x} ${box.y}`} class="slot" style={placed(box)} />
      ))}
      {layout.foundations.map((box, i) => (
        <div key={`${box.x} ${box.y}`} class="slot" style={placed(box)}>
          <svg viewBox="0 0 100 100" aria-hidden="true">
            <Pip of={SUITS[i >> 1] as Suit} at={[50, 50, 46]} />
          </svg>
        </div>
      ))}
      {view.stock > 0 ? (
        <div class="card stock" style={placed(stock)}>
          <CardFace card={UNSEEN} width={stock.w} />
          <b class="numeric">{view.stock}</b>
        </div>
      ) : (
        <div class="slot spent" style={placed(stock)}>
          {stockMove(view) ? <Icon path={REDEAL} /> : "0"}
        </div>
      )}
      {stock.w >= 40 && (
        <div class="caption redeals" style={placed(under(stock))}>
          {view.passes_left > 0 ? `${view.passes_left} redeal` : "No redeal"}
        </div>
      )}
    </div>
  );
}

export function PileNumbers({ layout }: { layout: Layout }) {
  return (
    <div aria-hidden="true">
      {layout.piles.map((box, i) => (
        <div
          key={`${box.x} ${box.y}`}
          class="caption"
          style={placed({ ...box, y: box.y - NUMBER_HEIGHT, h: NUMBER_HEIGHT })}
        >
          {i + 1}
        </div>
      ))}
    </div>
  );
}

export function Ring({
  box,
  kind,
}: {
  box: Box;
  kind: "hinted" | "target" | "chosen" | "refused" | "could" | "later";
}) {
  return <div class={`ring ${kind}`} style={placed(box)} />;
}

/** Rings the card to move and its place, with an arrow between them. A draw or a redeal rings the stock. */
export function HintMarks({ view, layout, move: word }: Props & { move: string }) {
  const move = parseMove(word);
  if (!move) return null;
  if (typeof move === "string") return <Ring kind="hinted" box={layout.stock} />;
  const from = boxOf(layout, view, move.from);
  const to = boxOf(layout, view, move.to, 1, cardsAt(view, move.from).at(-1));
  const { shaft, head } = arrow(from, to);
  return (
    <>
      <Ring kind="hinted" box={from} />
      <Ring kind="target" box={to} />
      <svg class="arrow shaft" aria-hidden="true">
        <path d={shaft} />
      </svg>
      <svg class="arrow" aria-hidden="true">
        <path d={head} />
      </svg>
    </>
  );
}

/** A sagging curve between the lower halves of two cards, and its head. */
function arrow(from: Box, to: Box): { shaft: string; head: string } {
  const end = (box: Box) => [box.x + box.w / 2, box.y + box.h * 0.78] as const;
  const [[x0, y0], [x1, y1]] = [end(from), end(to)];
  const [cx, cy] = [(x0 + x1) / 2, (y0 + y1) / 2 + Math.min(90, 24 + Math.abs(x1 - x0) * 0.22)];
  const heading = Math.atan2(y1 - cy, x1 - cx);
  const barb = (turn: number) => `${x1 - 16 * Math.cos(heading + turn)} ${y1 - 16 * Math.sin(heading + turn)}`;
  return { shaft: `M${x0} ${y0}Q${cx} ${cy} ${x1} ${y1}`, head: `M${barb(0.5)}L${x1} ${y1}L${barb(-0.5)}Z` };
}
