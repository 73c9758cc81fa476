import type { Card, Suit } from "../api/messages";

export const SUITS: readonly Suit[] = ["S", "H", "C", "D"];
export const ACE = 1;
export const KING = 13;
export const DECKS = 104;

/** A card that has been drawn, and that the server has yet to name. It fits nowhere. */
export const UNSEEN: Card = "??";

const RANK_LETTERS = "A23456789TJQK";
const RANK_NAMES: Record<string, string> = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
const SUIT_NAMES: Record<Suit, string> = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** From 1 for an Ace to 13 for a King; 0 for an unseen card. */
export const rank = (card: Card): number => RANK_LETTERS.indexOf(card.charAt(0)) + 1;

export const suit = (card: Card): Suit => card.charAt(1) as Suit;

export const cardOf = (rank: number, suit: Suit): Card => RANK_LETTERS.charAt(rank - 1) + suit;

export const isRed = (card: Card): boolean => suit(card) === "D" || suit(card) === "H";

export const suitName = (suit: Suit): string => SUIT_NAMES[suit];

/** Such as "Queen of hearts". */
export function cardName(card: Card): string {
  if (card === UNSEEN) return "a card being turned";
  return `${RANK_NAMES[card.charAt(0)] ?? card.charAt(0)} of ${suitName(suit(card))}`;
}
