package board

import "github.com/sesame/sesame/engine"

// safe reports whether sending c home at once keeps every win. It does when both foundations of
// its suit have reached the rank below, and every card that could be built on c is home or an Ace.
//
// Take any winning line, and send c home first instead. Drop c's own moves from the line, and the
// draws that turned it. An Ace that was built on c goes home instead, where a foundation always
// waits for it, and its later moves are dropped too. No other card lay on c in a pile, and a card
// less in a pile or in the waste blocks nothing. c's twin is home or has a foundation of its own
// at the rank below, so no card finds its foundation taken. The line still wins, and is no longer.
func (t *Table) safe(b *Board, c engine.Card) bool {
	below := b.Home[c.Suit()][1]
	if below+1 != c.Rank() {
		return false
	}
	if t.Game.Build == engine.InSuit || below <= engine.Ace {
		return true
	}
	return min(b.Home[c.Suit()^1][1], b.Home[c.Suit()^2][1]) >= below // the suits of the other colour
}

// SafeMove returns a move home that keeps every win, if there is one.
func (t *Table) SafeMove(b *Board) (engine.Move, bool) {
	if t.safe(b, b.Waste) {
		return engine.Move{From: engine.Waste, To: engine.Foundation}, true
	}
	for i, p := range b.Piles[:t.Game.Piles] {
		if t.safe(b, t.links[p].Top) {
			return engine.Move{From: engine.Pile(i), To: engine.Foundation}, true
		}
	}
	return engine.Move{}, false
}

// Settle makes safe moves until none is left, and returns how many it made.
func (t *Table) Settle(b *Board) (n int) {
	for m, ok := t.SafeMove(b); ok; m, ok = t.SafeMove(b) {
		t.Apply(b, m)
		n++
	}
	return n
}
