import type { Card, Rules, View } from "../api/messages";
import { ACE, cardOf, DECKS, KING, rank, SUITS } from "../rules/cards";
import { dealPosition } from "../rules/position";

/** A fixed, shuffled-looking start of a game, to draw its layout with. */
export function sampleDeal(rules: Rules): View {
  let random = 48 + rules.piles * rules.passes;
  const cards: Card[] = [];
  for (let i = 0; i < DECKS; i++) {
    const card = cardOf((i % KING) + 1, SUITS[i % SUITS.length] ?? "S");
    random = (random * 48271) % 2147483647;
    if (!rules.aces_home || rank(card) !== ACE) cards.splice(random % (cards.length + 1), 0, card);
  }
  const piles = Array.from({ length: rules.piles }, () => cards.splice(0, rules.depth));
  return dealPosition(rules, { piles, stock: cards });
}
