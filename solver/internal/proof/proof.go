// Package proof settles a position by visiting every board that can follow it.
//
// It leaves out only what package board argues cannot matter, and it tells boards apart by their
// whole contents, never by a hash alone.
package proof

import (
	"math/bits"
	"slices"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/board"
	"github.com/sesame/sesame/solver/internal/meter"
)

// Search holds the memory that runs reuse. Set its fields before a run.
type Search struct {
	Table *board.Table
	Meter *meter.Meter

	boards []board.Board // all that were met, each with its piles sorted
	index  []uint32      // a hash table of places in boards, counted from 1
	open   []uint32
}

// Lost reports whether it proved, within limit positions, that no line wins from root.
func (s *Search) Lost(root board.Board, limit int) bool {
	size := 2 << bits.Len(uint(limit))
	s.index = slices.Grow(s.index[:0], size)[:size]
	clear(s.index)
	s.boards, s.open = slices.Grow(s.boards[:0], limit+1), s.open[:0]
	end := s.Meter.Used() + limit

	s.Table.Settle(&root)
	if root.Won() || !s.Meter.Spend(1) {
		return false
	}
	s.visit(&root)
	var buffer [board.MaxMoves]engine.Move
	for len(s.open) > 0 {
		last := len(s.open) - 1
		parent := &s.boards[s.open[last]]
		s.open = s.open[:last]
		for _, m := range s.Table.Moves(buffer[:0], parent) {
			child := *parent
			cost := s.Table.Step(&child, m)
			if child.Won() || s.Meter.Used()+cost > end || s.visit(&child) && !s.Meter.Spend(cost) {
				return false
			}
		}
	}
	return true
}

// visit reports whether b is new, and if so puts it down to be expanded.
func (s *Search) visit(b *board.Board) bool {
	slices.Sort(b.Piles[:s.Table.Game.Piles])
	mask := uint64(len(s.index) - 1)
	i := s.Table.Hash(b) & mask
	for ; s.index[i] != 0; i = (i + 1) & mask {
		if s.boards[s.index[i]-1] == *b {
			return false
		}
	}
	s.open = append(s.open, uint32(len(s.boards)))
	s.boards = append(s.boards, *b)
	s.index[i] = uint32(len(s.boards))
	return true
}
