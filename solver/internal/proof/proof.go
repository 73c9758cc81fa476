// Package proof shows that a position is lost by visiting every board that can follow it.
//
// It leaves out only what is argued not to matter: see [board.Table.Moves], [board.Table.SafeMove]
// and [Jammed]. It tells boards apart by their whole contents, never by a hash alone. It forgets
// only finished layers, to which no move returns.
package proof

import (
	"slices"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/board"
	"github.com/sesame/sesame/solver/internal/intern"
	"github.com/sesame/sesame/solver/internal/layer"
	"github.com/sesame/sesame/solver/internal/meter"
)

// maxBoards bounds those of one layer and those that wait for later ones, and so the memory.
const maxBoards = 1 << 17

// Search holds the memory that runs reuse. Set its exported fields before a run.
type Search struct {
	Table *board.Table
	Meter *meter.Meter

	end     int                     // the meter's count at which to give up
	boards  intern.Set[board.Board] // of the present layer, each with its piles sorted
	waiting layer.Queue[child]
}

type child struct {
	board.Board
	safe int // moves that followed the last one
}

// Lost reports whether it proved, within limit positions, that no line wins from root.
// It gives up early when the layers grow too large for that limit.
func (s *Search) Lost(root board.Board, limit int) bool {
	s.end = s.Meter.Used() + limit
	s.Table.Settle(&root)
	s.waiting.Clear()
	s.waiting.Push(layer.Of(&root), &child{Board: root})
	for now := 0; s.waiting.Len() > 0; now++ {
		if !s.waiting.Has(now) {
			continue
		}
		exhausted := s.exhaust(now)
		if !exhausted {
			return false
		}
	}
	return true
}

// exhaust visits a whole layer, and reports false if it met a win or gave up.
func (s *Search) exhaust(now int) bool {
	s.boards.Reset()
	for s.waiting.Has(now) {
		ok := s.visit(s.waiting.Pop(now))
		if !ok {
			return false
		}
	}
	var buffer [board.MaxMoves]engine.Move
	for done := 0; done != len(s.boards.Values); done++ { // the list grows on the way
		parent := s.boards.Values[done]
		allowed := s.Meter.Spend(0)
		if !allowed || s.waiting.Len() > maxBoards-board.MaxMoves {
			return false
		}
		if Jammed(s.Table, &parent) {
			continue
		}
		// Nearly every board comes again after each draw that is left.
		if draws := parent.Stock().Len() + int(parent.Redeals)*parent.Left.Len(); done*draws > s.end-s.Meter.Used() {
			return false
		}
		for _, m := range s.Table.Moves(buffer[:0], &parent) {
			c := child{Board: parent}
			c.safe = s.Table.Take(&c.Board, board.Step{Move: m})
			if later := layer.Of(&c.Board); later > now {
				s.waiting.Push(later, &c)
				continue
			}
			ok := s.visit(&c)
			if !ok {
				return false
			}
		}
	}
	return true
}

// visit adds a board to the layer if it is new, and reports false if it is won or over a limit.
func (s *Search) visit(c *child) bool {
	slices.Sort(c.Piles[:s.Table.Game.Piles])
	number, added := s.boards.Add(&c.Board, s.Table.Hash(&c.Board))
	if !added {
		return true
	}
	if c.Won() || number == maxBoards || s.Meter.Used()+1+c.safe > s.end {
		return false
	}
	return s.Meter.Spend(1 + c.safe)
}
