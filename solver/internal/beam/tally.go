package beam

import "math/bits"

// tally keeps a small number for each hash that a layer meets. It may forget one, which costs a
// beam some time and nothing else.
type tally []uint64

const tallyValue = 1<<16 - 1

// reset empties the tally and makes room for about n hashes.
func (t *tally) reset(n int) {
	size := 2 << bits.Len(uint(n))
	if size > cap(*t) {
		*t = make(tally, size)
	}
	*t = (*t)[:size]
	clear(*t)
}

// slot returns the entry for a hash. Its low bits hold the number, which starts at 0.
func (t tally) slot(hash uint64) *uint64 {
	i, key := hash&uint64(len(t)-1), hash&^tallyValue
	if t[i]&^tallyValue == key {
		return &t[i]
	}
	if t[i] != 0 {
		i ^= 1
	}
	if t[i]&^tallyValue != key {
		t[i] = key
	}
	return &t[i]
}

// count returns how often a hash was added.
func (t tally) count(hash uint64) int { return int(*t.slot(hash) & tallyValue) }

func (t tally) add(hash uint64) {
	if slot := t.slot(hash); *slot&tallyValue < tallyValue {
		*slot++
	}
}

// improve reports whether a hash is new, or comes after fewer moves than before.
func (t tally) improve(hash uint64, moves uint16) bool {
	slot, value := t.slot(hash), uint64(^moves)
	if *slot&tallyValue >= value {
		return false
	}
	*slot = *slot&^tallyValue | value
	return true
}
