package solver

import (
	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/board"
)

// judge charges for each card in play, and more for one that lies over a lower one.
type judge struct{ table *board.Table }

func (j *judge) Cost(b *board.Board) (cost int32) {
	var buffer [board.MaxTalon]engine.Card
	space := int32(30)
	for _, p := range b.Piles[:j.table.Game.Piles] {
		if p == 0 {
			cost, space = cost-space, max(space-10, 10)
		}
		var above board.Cards
		mixed := int32(0)
		for l := j.table.Link(p); l.Height > 0; l = j.table.Link(l.Under) {
			cost += 10 + burial(above, l.Top, 7, 10)
			if f := b.Home[l.Top.Suit()]; f[0]+1 == l.Top.Rank() || f[1]+1 == l.Top.Rank() {
				cost += int32(j.table.Link(p).Height - l.Height)
			}
			if l.Under == 0 {
				cost += max(mixed, int32(engine.King-l.Top.Rank())*3/4)
			} else if !j.table.Children[j.table.Link(l.Under).Top].Has(l.Top) {
				cost, mixed = cost+13, 14
			}
			above |= 1 << l.Top
		}
	}
	for _, f := range b.Home {
		cost += int32(f[0] - f[1])
	}
	var above board.Cards
	waste := j.table.Read(buffer[:0], b.Left.Below(b.Cursor))
	for i := len(waste) - 1; i >= 0; i-- {
		if b.Redeals > 0 {
			cost += 17 - int32(waste[i].Rank())/2
		} else {
			cost += 30 - int32(waste[i].Rank())*3/4 + burial(above, waste[i], 2, 9)
		}
		above |= 1 << waste[i]
	}
	return cost + 15*int32(b.Stock().Len())
}

func burial(above board.Cards, c engine.Card, anySuit, ownSuit int32) (cost int32) {
	higher := above >> (c | 3) >> 1
	if higher != 0 {
		cost = anySuit
	}
	if higher>>c.Suit()&0x1111111111111111 != 0 {
		cost += ownSuit
	}
	return cost
}
