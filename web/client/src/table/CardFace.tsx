import { useMemo } from "preact/hooks";
import type { Card, Suit } from "../api/messages";
import { ACE, cardName, rank, suit, UNSEEN } from "../rules/cards";
import { PIPS, RANK_PATHS, SEED, SUIT_PATHS } from "./art";
import { Court } from "./Court";
import { FULL, LONG } from "./layout";
import "./cards.css";

/** Each face is 100 wide. The rank stands beside the suit, so that a covered card needs only a thin strip. */
const CUTS = {
  slim: { height: 100 * LONG, rank: "translate(14 24) scale(1.5 2)", stroke: 6, suit: [75, 54, 43], centre: 162 },
  compact: { height: 140, rank: "translate(12 10) scale(1.15 1.05)", stroke: 6, suit: [74, 26, 37], centre: 93 },
  full: { height: 140, rank: "translate(10 8.5) scale(.72 .68)", stroke: 5.6, suit: [82, 19, 23], centre: 85 },
} as const;

/** What shows of a covered card: one edge, where the suit goes under the rank, or a share of the usual strip. */
export type Showing = "left" | "right" | number;

interface Props {
  card: Card;
  /** In CSS pixels. It decides how much detail is drawn. */
  width: number;
  long?: boolean;
  showing?: Showing;
}

export function CardFace({ card, width, long, showing = 1 }: Props) {
  const cut = long ? "slim" : width < FULL ? "compact" : "full";
  // Rank and suit shrink with the strip, so that the tallest pile can still be read.
  const index = typeof showing === "number" ? Math.min(1, Math.floor(showing * 11) / 10) : showing;
  // The same nodes again tell Preact that there is nothing to compare.
  return useMemo(() => (card === UNSEEN ? <Back /> : <Face card={card} cut={cut} index={index} />), [card, cut, index]);
}

/** One card by itself, off the table. */
export function LooseCard({ card, width }: { card: Card; width: number }) {
  return (
    <span class="card loose" role="img" aria-label={cardName(card)} style={{ "--w": `${width}px` }}>
      <CardFace card={card} width={width} />
    </span>
  );
}

export function Pip({ of, at: [x, y, size] }: { of: Suit; at: readonly [x: number, y: number, size: number] }) {
  return <path d={SUIT_PATHS[of]} fill="currentColor" transform={`translate(${x} ${y}) scale(${size / 100})`} />;
}

function Face({ card, cut, index }: { card: Card; cut: keyof typeof CUTS; index: Showing }) {
  const measures = CUTS[cut];
  const rankAt = (transform: string) => (
    <path
      d={RANK_PATHS[rank(card) - 1]}
      transform={transform}
      fill="none"
      stroke="currentColor"
      stroke-width={measures.stroke}
    />
  );
  const [x, y, size] = measures.suit;
  return (
    <svg class={`face suit-${suit(card)}`} viewBox={`0 0 100 ${measures.height}`} aria-hidden="true">
      {typeof index === "number" ? (
        <>
          {rankAt(`scale(${index}) ${measures.rank}`)}
          <Pip of={suit(card)} at={[100 - (100 - x) * index, y * index, size * index]} />
          <Body card={card} cut={cut} />
        </>
      ) : (
        <g transform={index === "right" ? "translate(64)" : undefined}>
          {rankAt(cut === "full" ? measures.rank : "translate(9 10) scale(.9 1.05)")}
          <Pip of={suit(card)} at={cut === "full" ? [17.5, 47, 22] : [18, 64, 28]} />
        </g>
      )}
    </svg>
  );
}

function Body({ card, cut }: { card: Card; cut: keyof typeof CUTS }) {
  const [r, s, { centre }] = [rank(card), suit(card), CUTS[cut]];
  if (r > 10) {
    const place = { slim: "translate(8 121)", compact: "translate(13 53) scale(.88)", full: "translate(8 39)" }[cut];
    return (
      <g transform={place}>
        <Court rank={r} suit={s} />
      </g>
    );
  }
  if (cut !== "full") return <Pip of={s} at={[50, centre, cut === "slim" ? 74 : 62]} />;
  if (r === ACE) {
    return (
      <>
        <Rosette x={50} y={centre} from={27} petals={16} scale={0.42} />
        <Pip of={s} at={[50, centre, 44]} />
      </>
    );
  }
  const size = r > 8 ? 20.5 : r > 6 ? 23 : r > 3 ? 26 : 29;
  return (
    <>
      {PIPS[r - 2]?.map(([x, y]) => (
        <Pip key={`${x} ${y}`} of={s} at={[50 + x * 23, centre + y * (46 - size / 2), size]} />
      ))}
    </>
  );
}

/** A ring of sesame seeds. */
function Rosette({ x, y, from, petals, scale }: Record<"x" | "y" | "from" | "petals" | "scale", number>) {
  return (
    <g fill="#eab23c" transform={`translate(${x} ${y})`}>
      {Array.from({ length: petals }, (_, i) => (360 * i) / petals).map((angle) => (
        <path key={angle} d={SEED} transform={`rotate(${angle}) translate(0 ${-from}) scale(${scale})`} />
      ))}
    </g>
  );
}

function Back() {
  return (
    <svg class="face back" viewBox="0 0 100 140" preserveAspectRatio="none" aria-hidden="true">
      <rect x="5" y="5" width="90" height="130" rx="5" fill="currentColor" />
      <path
        d="M22 11H78Q78 22 89 22V118Q78 118 78 129H22Q22 118 11 118V22Q22 22 22 11Z"
        fill="none"
        stroke="#eab23c"
        stroke-width="1.2"
      />
      <Rosette x={50} y={70} from={21} petals={16} scale={0.46} />
      <Rosette x={50} y={70} from={0} petals={8} scale={0.62} />
      <Rosette x={50} y={22} from={0} petals={4} scale={0.28} />
      <Rosette x={50} y={118} from={0} petals={4} scale={0.28} />
    </svg>
  );
}
