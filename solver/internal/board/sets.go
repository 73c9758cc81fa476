package board

import (
	"math/bits"

	"github.com/sesame/sesame/engine"
)

// Cards is a set of cards, in which twins share a bit.
type Cards uint64

// Has reports whether c is in the set.
func (s Cards) Has(c engine.Card) bool { return s>>(c&63)&1 != 0 }

// Ends returns the lowest and the highest card of a set that is not empty.
func (s Cards) Ends() [2]engine.Card {
	return [2]engine.Card{engine.Card(bits.TrailingZeros64(uint64(s))), engine.Card(bits.Len64(uint64(s)) - 1)}
}

// Len returns the size of the set.
func (s Cards) Len() int { return bits.OnesCount64(uint64(s)) }

// Of returns the set's cards of one suit.
func (s Cards) Of(suit engine.Suit) Cards { return s & (0x1111111111111111 << (suit & 3)) }

// Under returns the set's cards of a lower rank than c.
func (s Cards) Under(c engine.Card) Cards { return s & (1<<(c&60) - 1) }

// Slots is a set of places in a table's talon. Unlike an array, a struct can stay in registers.
type Slots struct{ low, high uint64 }

// Slot returns the set of slot i alone.
func Slot(i uint8) Slots { return Slots{1 << i, 1 << (i - 64)} }

// Len returns the size of the set.
func (s Slots) Len() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// Empty reports whether the set has no slot.
func (s Slots) Empty() bool { return s.low|s.high == 0 }

// Below returns the slots before i.
func (s Slots) Below(i uint8) Slots { return s.And(before[i]) }

// From returns the slots at i and after.
func (s Slots) From(i uint8) Slots { return Slots{s.low &^ before[i].low, s.high &^ before[i].high} }

var before = func() (sets [256]Slots) {
	for i := range uint8(255) {
		sets[i+1] = sets[i].Or(Slot(i))
	}
	return sets
}()

// First returns the lowest slot of a set that is not empty.
func (s Slots) First() uint8 {
	if s.low != 0 {
		return uint8(bits.TrailingZeros64(s.low))
	}
	return uint8(64 + bits.TrailingZeros64(s.high))
}

// Rest returns the set without its lowest slot.
func (s Slots) Rest() Slots {
	if s.low != 0 {
		return Slots{s.low & (s.low - 1), s.high}
	}
	return Slots{0, s.high & (s.high - 1)}
}

// End returns one more than the highest slot, or 0 for the empty set.
func (s Slots) End() uint8 {
	if s.high != 0 {
		return uint8(64 + bits.Len64(s.high))
	}
	return uint8(bits.Len64(s.low))
}

// And returns the slots that are in both sets.
func (s Slots) And(o Slots) Slots { return Slots{s.low & o.low, s.high & o.high} }

// Or returns the slots that are in either set.
func (s Slots) Or(o Slots) Slots { return Slots{s.low | o.low, s.high | o.high} }

// Without returns the set less slot i.
func (s Slots) Without(i uint8) Slots { return s.Below(i).Or(s.From(i + 1)) }

// Hash returns a hash of the set that is not 0 for the empty one.
func (s Slots) Hash() uint64 { return Mix(s.low + (s.high+1)*0xd6e8feb86659fd93) }
