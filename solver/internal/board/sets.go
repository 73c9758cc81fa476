package board

import (
	"math/bits"

	"github.com/sesame/sesame/engine"
)

// Cards is a set of cards, in which twins share a bit.
type Cards uint64

// Has reports whether c is in the set.
func (s Cards) Has(c engine.Card) bool { return s>>(c&63)&1 != 0 }

// Slots is a set of places in a table's talon.
type Slots [2]uint64

// Len returns the size of the set.
func (s Slots) Len() int { return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) }

// Below returns the slots before i.
func (s Slots) Below(i uint8) Slots {
	if i < 64 {
		return Slots{s[0] & (1<<i - 1), 0}
	}
	return Slots{s[0], s[1] & (1<<(i&63) - 1)}
}

// From returns the slots at i and after.
func (s Slots) From(i uint8) Slots {
	below := s.Below(i)
	return Slots{s[0] ^ below[0], s[1] ^ below[1]}
}

// First returns the lowest slot of a set that is not empty.
func (s Slots) First() uint8 {
	if s[0] != 0 {
		return uint8(bits.TrailingZeros64(s[0]))
	}
	return uint8(64 + bits.TrailingZeros64(s[1]))
}

// end returns one more than the highest slot, or 0 for the empty set.
func (s Slots) end() uint8 {
	if s[1] != 0 {
		return uint8(64 + bits.Len64(s[1]))
	}
	return uint8(bits.Len64(s[0]))
}

func (s *Slots) flip(i uint8) { s[i>>6&1] ^= 1 << (i & 63) }
