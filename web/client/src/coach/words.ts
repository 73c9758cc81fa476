import type { AnalysedTurn, MistakeKind } from "../api/resources";

/** `62%`. Only a settled game reads 0% or 100%. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${points(chance)}%`;
}

/** The chance before a turn: `62%` or `not settled`. */
export const chanceBefore = ({ chance, unsettled }: Pick<AnalysedTurn, "chance" | "unsettled">) =>
  unsettled ? "not settled" : percent(chance);

/** A chance, or a change in one, in whole points of a hundred. */
export const points = (chance: number) => Math.round(100 * chance);

/** `+12`, `−3` or `0` */
export const signed = (n: number) => (n < 0 ? `−${-n}` : n > 0 ? `+${n}` : "0");

/** `0.8 s`, `12 s` or `3 min 5 s` */
export function duration(ms: number): string {
  if (ms < 9950) return `${(ms / 1000).toFixed(1)}\u00a0s`;
  const total = Math.round(ms / 1000);
  const [minutes, seconds] = [Math.floor(total / 60), total % 60];
  return [minutes && `${minutes}\u00a0min`, seconds && `${seconds}\u00a0s`].filter(Boolean).join(" ");
}

export const kinds: Record<MistakeKind, { name: string; advice: string }> = {
  waste: {
    name: "Drawing too soon",
    advice: "Before each draw, see whether a few moves would make room for the top card of the waste.",
  },
  space: {
    name: "Misspending an empty pile",
    advice: "Use an empty pile to sort and dig first, and fill it last, with the card that gains the most.",
  },
  buried: {
    name: "Burying a card",
    advice: "Before you build on a pile, look at what lies under it. Low cards are needed first.",
  },
  hasty: {
    name: "Going home too soon",
    advice: "A card at home cannot be built on, and it uses a foundation that its twin may need more.",
  },
  place: {
    name: "Moving the wrong card",
    advice: "When two cards fit one place, give it to the one that uncovers more.",
  },
  missed: {
    name: "Missing a way through",
    advice: "Look for chains of moves that empty a pile or free a low card.",
  },
  landing: {
    name: "Leaving few places to build",
    advice: "Keep cards on top of the piles whose lower neighbours are still in the stock.",
  },
  endgame: {
    name: "Slipping in the endgame",
    advice: "Once every card has been seen, plan to the end before you fill a pile.",
  },
  other: { name: "A matter of judgement", advice: "Step through both turns, and compare the tables that they leave." },
};
