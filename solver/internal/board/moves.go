package board

import "github.com/sesame/sesame/engine"

// MaxMoves bounds the moves of a board: each top card may go home, to an empty pile or to one of
// four parents, and there is the draw.
const MaxMoves = (MaxPiles+1)*6 + 1

// Moves appends b's legal moves to moves, the draw or redeal last.
//
// It leaves out moves to any empty pile but the first, and those of a lone card to an empty pile.
// No rule tells piles apart, so each of these gives, with its piles in another order, either b or
// the result of a move that is listed.
func (t *Table) Moves(moves []engine.Move, b *Board) []engine.Move {
	var (
		takes  [MaxPiles]Cards
		wanted Cards
		empty  engine.Place
	)
	piles := b.Piles[:t.Game.Piles]
	for i, p := range piles {
		takes[i] = t.Children[t.links[p].Top&63]
		wanted |= takes[i]
		if p == 0 && empty == 0 {
			empty = engine.Pile(i)
		}
	}
	add := func(from engine.Place, c engine.Card, lone bool) {
		if pair := &b.Home[c.Suit()]; pair[0]+1 == c.Rank() || pair[1]+1 == c.Rank() {
			moves = append(moves, engine.Move{From: from, To: engine.Foundation})
		}
		if wanted.Has(c) {
			for i := range piles {
				if takes[i].Has(c) {
					moves = append(moves, engine.Move{From: from, To: engine.Pile(i)})
				}
			}
		}
		if empty != 0 && !lone {
			moves = append(moves, engine.Move{From: from, To: empty})
		}
	}
	for i, p := range piles {
		if l := &t.links[p]; p != 0 {
			add(engine.Pile(i), l.Top, l.Under == 0)
		}
	}
	if b.Waste != 0 {
		add(engine.Waste, b.Waste, false)
	}
	switch {
	case !b.Stock().Empty():
		moves = append(moves, engine.Draw())
	case b.Redeals > 0 && b.Waste != 0:
		moves = append(moves, engine.Redeal())
	}
	return moves
}

// Apply makes a legal move.
func (t *Table) Apply(b *Board, m engine.Move) {
	var c engine.Card
	switch {
	case m.From < engine.Waste:
		l := &t.links[b.Piles[m.From-1]]
		c, b.Piles[m.From-1] = l.Top, l.Under
	case m == engine.Draw():
		slot := b.Stock().First()
		b.Cursor, b.Waste = slot+1, t.Talon[slot]
		return
	case m == engine.Redeal():
		b.Cursor, b.Waste = 0, 0
		b.Redeals--
		return
	default:
		c, b.Waste = b.Waste, 0
		b.Left = b.Left.Without(b.Left.Below(b.Cursor).End() - 1)
		if end := b.Left.Below(b.Cursor).End(); end > 0 {
			b.Waste = t.Talon[end-1]
		}
	}
	if m.To != engine.Foundation {
		b.Piles[m.To-1] = t.build(b.Piles[m.To-1], c)
		return
	}
	if pair := &b.Home[c.Suit()]; pair[0]+1 == c.Rank() {
		pair[0]++
	} else {
		pair[1]++
	}
	b.Out--
}
