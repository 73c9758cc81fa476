import { useMemo } from "preact/hooks";
import type { Card, Suit } from "../api/messages";
import { ACE, cardName, rank, suit, UNSEEN } from "../rules/cards";
import { PIPS, RANK_PATHS, SEED, SUIT_PATHS } from "./art";
import { Court } from "./Court";
import { FULL, SLIM } from "./layout";
import "./cards.css";

/** Each face is 100 wide. The rank stands beside the suit, so that a covered card needs only a thin strip. */
const CUTS = {
  slim: { height: 200, rank: "translate(13 17) scale(1.55 1.9)", stroke: 6, suit: [76, 46, 43], centre: 142 },
  compact: { height: 140, rank: "translate(12 10) scale(1.15 1.05)", stroke: 6, suit: [74, 26, 37], centre: 93 },
  full: { height: 140, rank: "translate(10 8.5) scale(.72 .68)", stroke: 5.6, suit: [82, 19, 23], centre: 85 },
} as const;

interface Props {
  card: Card;
  /** In CSS pixels. It decides how much detail is drawn. */
  width: number;
  /** Only its left edge shows, so the suit goes under the rank. */
  edge?: boolean;
}

export function CardFace({ card, width, edge }: Props) {
  const cut = width < SLIM ? "slim" : width < FULL ? "compact" : "full";
  // The same nodes again tell Preact that there is nothing to compare.
  return useMemo(() => (card === UNSEEN ? <Back /> : <Face card={card} cut={cut} edge={edge} />), [card, cut, edge]);
}

/** One card by itself, off the table. */
export function LooseCard({ card, width }: { card: Card; width: number }) {
  return (
    <span class="card loose" role="img" aria-label={cardName(card)} style={{ "--w": `${width}px` }}>
      <CardFace card={card} width={Math.max(width, SLIM)} />
    </span>
  );
}

export function Pip({ of, at: [x, y, size] }: { of: Suit; at: readonly [x: number, y: number, size: number] }) {
  return <path d={SUIT_PATHS[of]} fill="currentColor" transform={`translate(${x} ${y}) scale(${size / 100})`} />;
}

function Face({ card, cut, edge }: { card: Card; cut: keyof typeof CUTS; edge?: boolean }) {
  const measures = CUTS[cut];
  return (
    <svg class={`face suit-${suit(card)}`} viewBox={`0 0 100 ${measures.height}`} aria-hidden="true">
      <path
        d={RANK_PATHS[rank(card) - 1]}
        transform={edge && cut !== "full" ? "translate(9 10) scale(.9 1.05)" : measures.rank}
        fill="none"
        stroke="currentColor"
        stroke-width={measures.stroke}
      />
      <Pip of={suit(card)} at={!edge ? measures.suit : cut === "full" ? [17.5, 47, 22] : [18, 64, 28]} />
      {!edge && <Body card={card} cut={cut} />}
    </svg>
  );
}

function Body({ card, cut }: { card: Card; cut: keyof typeof CUTS }) {
  const [r, s, { centre }] = [rank(card), suit(card), CUTS[cut]];
  if (r > 10) {
    const place = { slim: "translate(8 99)", compact: "translate(13 53) scale(.88)", full: "translate(8 39)" }[cut];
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
      <Rosette x={50} y={70} from={1} petals={8} scale={0.95} />
      <Rosette x={50} y={25} from={0} petals={4} scale={0.28} />
      <Rosette x={50} y={115} from={0} petals={4} scale={0.28} />
    </svg>
  );
}
