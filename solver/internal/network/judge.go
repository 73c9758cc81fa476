package network

import (
	"github.com/sesame/sesame/solver/internal/board"
	"github.com/sesame/sesame/solver/internal/feature"
)

// Judge scores the boards of one table. The boards of a layer are mostly the same few piles and
// wastes in other combinations, so it remembers the sum of each and adds those up.
type Judge struct {
	spare   [board.MaxPiles + 3]sum // for the parts of a board that are not remembered
	memo    memo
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
	j.memo.reset(minSets)
}

// Cost is the log of the odds against winning from b, in units of [One].
func (j *Judge) Cost(b *board.Board) int32 {
	j.memo.nextBoard()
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
func (j *Judge) recall(part int, key uint64) (known bool) {
	j.parts[part], known = j.memo.recall(key, &j.spare[part])
	return known
}
