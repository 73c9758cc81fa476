// The twelve court portraits: three figures, dressed and tempered by suit. Each fills 84 by 94 from the origin.

import type { Suit } from "../api/messages";
import { SUIT_PATHS } from "./art";

const GOLD = "#eab23c";
const CREAM = "#fffaf0";
const DARK = "#2a2026";
const LIPS = "#b8323c";

interface Looks {
  skin: string;
  hair: string;
  beard: string;
  trim: string;
  brows: string;
  mouth: string;
}

/** Spades are stern, hearts merry, clubs puzzled and diamonds sly. */
const LOOKS: Record<Suit, Looks> = {
  S: {
    skin: "#f1c9a5",
    hair: "#2c2833",
    beard: "#8d93a1",
    trim: "#7d8fc4",
    brows: "M31 37l7 2M53 37l-7 2",
    mouth: "M38.5 55.5h7",
  },
  H: {
    skin: "#f8d5b8",
    hair: "#b5562a",
    beard: "#fffaf0",
    trim: "#f3a0a0",
    brows: "M31 38q3.5-3 7-1M53 38q-3.5-3-7-1",
    mouth: "M37.5 54q4.5 4.5 9 0",
  },
  C: {
    skin: "#b07a52",
    hair: "#2f211c",
    beard: "#3d2c25",
    trim: "#4fa583",
    brows: "M31 38.5h7M53 36.5q-3.5-3-7 0",
    mouth: "M38.5 55q3.5 2 7 0",
  },
  D: {
    skin: "#dca678",
    hair: "#5b3421",
    beard: "#7a4425",
    trim: "#3d9ba6",
    brows: "M31 37q3.5-2 7 .5M53 38.5h-7",
    mouth: "M38 55.5q5 2 8.5-2",
  },
};

const Fill = ({ d, with: fill }: { d: string; with: string }) => <path d={d} fill={fill} />;
const Line = ({ d, with: stroke, width }: { d: string; with: string; width: number }) => (
  <path d={d} fill="none" stroke={stroke} stroke-width={width} />
);

function Head({ suit }: { suit: Suit }) {
  const { skin, brows } = LOOKS[suit];
  return (
    <>
      <Fill d="M36 56h12v12l-6 7-6-7z" with={skin} />
      <Fill d="M36 58h12v6q-6 4-12 0z" with="#0002" />
      <Fill d="M27 30h30v15c0 11-7 18-15 18s-15-7-15-18z" with={skin} />
      <Line d="M31.5 49.5h.1M52.5 49.5h.1" with="#e0524a44" width={6} />
      <Line d={brows} with={DARK} width={1.5} />
      {suit === "H" ? (
        <Line d="M32.5 43.5q2.5-3 5 0M46.5 43.5q2.5-3 5 0" with={DARK} width={1.7} />
      ) : (
        <Line d="M35 42.5v1M49 42.5v1" with={DARK} width={3.3} />
      )}
      <Line d="M42.5 44l1.5 5.5h-3" with="#0005" width={1.2} />
    </>
  );
}

const Badge = ({ suit, y }: { suit: Suit; y: number }) => (
  <path d={SUIT_PATHS[suit]} fill={CREAM} transform={`translate(42 ${y}) scale(.1)`} />
);

function King({ suit }: { suit: Suit }) {
  const { beard, trim } = LOOKS[suit];
  const cut = suit === "S" || suit === "D" ? "c0 14-8 21-16 34c-8-13-16-20-16-34" : "c6 20-6 31-16 31s-22-11-16-31";
  return (
    <>
      <Fill d="M3 94c0-20 12-29 39-29s39 9 39 29z" with="currentColor" />
      <Fill d="M31 68h22v26h-22z" with={trim} />
      <Fill
        d="M11 74c4-8 13-11 22-11l2 31h-11c0-10-5-16-13-20zM73 74c-4-8-13-11-22-11l-2 31h11c0-10 5-16 13-20z"
        with={CREAM}
      />
      <Line d="M21 71v2M28 78v2M30 88v2M63 71v2M56 78v2M54 88v2" with={DARK} width={1.8} />
      <Fill d="M25 29h34c5 10 7 22 2 29h-38c-5-7-3-19 2-29z" with={beard} />
      <Head suit={suit} />
      <path d={`M26 45c3 8 9 8 16 7c7 1 13 1 16-7${cut}z`} fill={beard} stroke="#0003" stroke-width=".7" />
      <Line d="M39 58.5q3 2 6 0" with={LIPS} width={2} />
      <path
        d="M42 51c-5-2-8 5-14 2c2 6 11 6 14 1c3 5 12 5 14-1c-6 3-9-4-14-2z"
        fill={beard}
        stroke="#0005"
        stroke-width=".7"
      />
      <Fill d="M26 26c-2-19 34-19 32 0z" with="currentColor" />
      <Fill d="M24 32l-4-21l12 10l10-15l10 15l12-10l-4 21z" with={GOLD} />
      <Line d="M20 10h.1M42 6h.1M64 10h.1" with={GOLD} width={5.5} />
      <Line d="M25 31h34" with="#c98c1c" width={4} />
      <Line d="M42 22h.1" with="currentColor" width={5.5} />
    </>
  );
}

function Queen({ suit }: { suit: Suit }) {
  const { hair, trim, mouth, skin } = LOOKS[suit];
  return (
    <>
      <Fill
        d="M42 19c-19 0-23 16-22 30c0 9-7 13-6 21c1 7 8 10 14 10h28c6 0 13-3 14-10c1-8-6-12-6-21c1-14-3-30-22-30z"
        with={hair}
      />
      <Fill d="M9 94c0-17 10-24 33-27c23 3 33 10 33 27z" with="currentColor" />
      <Fill d="M27 70l9-4h12l9 4c-2 16-28 16-30 0z" with={skin} />
      <Line d="M26 71c3 16 29 16 32 0" with={trim} width={4} />
      <Head suit={suit} />
      <Line d="M33 42l-2-1M51 42l2-1" with={DARK} width={1.1} />
      <Line d={mouth} with={LIPS} width={2.6} />
      <Fill d="M42 27c-2 7-9 8-14 10l-2 10l-1-20l17-5l17 5l-1 20l-2-10c-5-2-12-3-14-10z" with={hair} />
      <Line d="M35 69.5h.1M38 72.5h.1M42 73.8h.1M46 72.5h.1M49 69.5h.1" with={CREAM} width={3} />
      <Line d="M26.5 54v2M57.5 54v2" with={GOLD} width={3.5} />
      <Fill d="M28 27l-4-13q7 5 10-3q4 5 8-5q4 10 8 5q3 8 10 3l-4 13q-14-5-28 0z" with={GOLD} />
      <Line d="M42 18v1" with="currentColor" width={4.5} />
      <Badge suit={suit} y={89} />
    </>
  );
}

function Jack({ suit }: { suit: Suit }) {
  const { hair, trim, mouth } = LOOKS[suit];
  return (
    <>
      <Fill d="M7 94c0-19 11-26 35-28c24 2 35 9 35 28z" with="currentColor" />
      <Fill d="M42 66c24 2 35 9 35 28h-35z" with={trim} />
      <Fill d="M25 28h34c4 10 6 22 1 28h-36c-5-6-3-18 1-28z" with={hair} />
      <Head suit={suit} />
      <Fill d="M34 63l8 10l-10 6l-8-11zM50 63l-8 10l10 6l8-11z" with={CREAM} />
      <Line d="M42 80h.1M42 88h.1" with={GOLD} width={4} />
      <Line d={mouth} with="#7a2c2c" width={1.6} />
      {suit === "S" && <Line d="M27 35l30 13M49 43.5v1" with={DARK} width={1.4} />}
      {suit === "S" && <Line d="M49 44h.1" with={DARK} width={8} />}
      <Fill d="M26 28h32v9c-5-1-7-3-8-5c-6 3-15 3-20 2l-4 8z" with={hair} />
      <Fill d="M50 24c2-14 14-21 28-20c-2 4-4 5-7 6l4 1c-3 4-6 5-10 6l4 1c-5 5-12 7-19 6z" with={GOLD} />
      <Fill d="M25 31c-13-4-9-18 14-19c16-1 25 8 20 17z" with="currentColor" />
      <Line d="M25 31q17-5 34-2" with={trim} width={4.5} />
      <Line d="M54 26h.1" with={GOLD} width={6} />
    </>
  );
}

export function Court({ rank, suit }: { rank: number; suit: Suit }) {
  const Figure = rank === 13 ? King : rank === 12 ? Queen : Jack;
  return (
    <>
      <path d="M0 94V30C0 12 26 8 42 0C58 8 84 12 84 30V94z" fill={LOOKS[suit].trim} opacity=".3" />
      <Figure suit={suit} />
    </>
  );
}
