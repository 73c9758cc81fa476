// Package intern numbers values in the order in which a search meets them. It tells them apart by their
// whole contents and forgets none, so a proof may rest on it.
package intern

import "slices"

const firstSize = 64

// Set keeps its memory from one search to the next. Reset it before the first.
type Set[T comparable] struct {
	Values []T // by number; not to be changed

	slots []slot // a hash table, at most half full
	old   []slot // room for the slots while that grows
}

type slot struct {
	hash  uint32
	place uint32 // in Values, counted from 1
}

// Reset empties the set.
func (s *Set[T]) Reset() {
	s.Values = s.Values[:0]
	s.clearSlots(firstSize)
}

// Add returns the number of x, and whether x is new. Equal values must come with equal hashes.
func (s *Set[T]) Add(x *T, hash uint64) (number int, added bool) {
	mask := uint32(len(s.slots) - 1)
	i := uint32(hash) & mask
	for ; s.slots[i].place != 0; i = (i + 1) & mask {
		if at := s.slots[i]; at.hash == uint32(hash) && s.Values[at.place-1] == *x {
			return int(at.place - 1), false
		}
	}
	s.Values = append(s.Values, *x)
	s.slots[i] = slot{uint32(hash), uint32(len(s.Values))}
	if 2*len(s.Values) > len(s.slots) {
		s.grow()
	}
	return len(s.Values) - 1, true
}

func (s *Set[T]) grow() {
	s.old = append(s.old[:0], s.slots...)
	s.clearSlots(2 * len(s.slots))
	mask := uint32(len(s.slots) - 1)
	for _, moved := range s.old {
		if moved.place == 0 {
			continue
		}
		i := moved.hash & mask
		for s.slots[i].place != 0 {
			i = (i + 1) & mask
		}
		s.slots[i] = moved
	}
}

func (s *Set[T]) clearSlots(size int) {
	s.slots = slices.Grow(s.slots[:0], size)[:size]
	clear(s.slots)
}
