package network

import (
	"github.com/sesame/sesame/solver/internal/board"
	"github.com/sesame/sesame/solver/internal/feature"
)

// A judge has sets of remembered sums, each of a few ways.
const (
	setBits = 7
	ways    = 4
)

// Judge scores the boards of one table. The boards of a layer are mostly the same few piles and
// wastes in other combinations, so it remembers the sum of each and adds those up.
type Judge struct {
	sums    [1 << setBits][ways]sum
	spare   [board.MaxPiles + 3]sum // for the parts of this board that are not remembered
	keys    [1 << setBits][ways]uint64
	used    [1 << setBits][ways]uint64 // the clock when each sum last served
	clock   uint64
	parts   [board.MaxPiles + 3]*sum
	list    [feature.Max]feature.Feature
	reader  feature.Reader
	table   *board.Table
	weights *Weights
}

// Set turns the judge to a table, or takes note that its talon has changed.
func (j *Judge) Set(t *board.Table, w *Weights) {
	j.table, j.weights = t, w
	j.reader.Set(t)
	clear(j.keys[:])
}

// Cost is the log of the odds against winning from b, in units of [One].
func (j *Judge) Cost(b *board.Board) int32 {
	j.clock++
	rows, setting := &j.weights.Rows, feature.SettingOf(b)
	j.parts[0] = &j.spare[0]
	gather(j.parts[0], rows, j.reader.Contacts(j.list[:0], b))
	if !j.recall(1, setting.Stock()) {
		gather(j.parts[1], rows, j.reader.Stock(j.list[:0], b))
	}
	if !j.recall(2, setting.Waste(b)) {
		gather(j.parts[2], rows, j.reader.Waste(j.list[:0], b))
	}
	n := 3
	for _, p := range b.Piles[:j.table.Game.Piles] {
		if p == 0 {
			continue
		}
		if !j.recall(n, setting.Pile(j.table.Link(p))) {
			gather(j.parts[n], rows, j.reader.Pile(j.list[:0], b, p))
		}
		n++
	}
	return -finish(&j.weights.Head, j.parts[:n]) / One
}

// recall points a part at the place for a sum, and reports whether that holds the sum already.
func (j *Judge) recall(part int, key uint64) bool {
	set := key >> (64 - setBits)
	keys, used := &j.keys[set], &j.used[set]
	way := 0
	if keys[1] == key {
		way = 1
	}
	if keys[2] == key {
		way = 2
	}
	if keys[3] == key {
		way = 3
	}
	known := keys[way] == key
	if !known {
		way = int(min(used[0]<<2, used[1]<<2|1, used[2]<<2|2, used[3]<<2|3) & 3)
		if used[way] == j.clock { // every way holds another part of this board
			j.parts[part] = &j.spare[part]
			return false
		}
		keys[way] = key
	}
	used[way], j.parts[part] = j.clock, &j.sums[set][way]
	return known
}
