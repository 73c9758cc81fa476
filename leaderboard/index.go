package leaderboard

import (
	"sort"

	"github.com/tidwall/btree"
)

// Index keeps one board's entries in both orders. Changing an entry and finding a rank take
// logarithmic time. It is not safe for concurrent use, except that readers may overlap.
type Index struct {
	entries         map[string]*Entry
	byTime, byMoves *btree.BTreeG[*Entry]
	wins            int
}

// NewIndex returns an empty index.
func NewIndex() *Index {
	tree := func(o Order) *btree.BTreeG[*Entry] {
		return btree.NewBTreeGOptions(func(a, b *Entry) bool { return o.Compare(a, b) < 0 }, btree.Options{NoLocks: true})
	}
	return &Index{entries: map[string]*Entry{}, byTime: tree(ByTime), byMoves: tree(ByMoves)}
}

func (x *Index) tree(o Order) *btree.BTreeG[*Entry] {
	if o == ByMoves {
		return x.byMoves
	}
	return x.byTime
}

// Len returns the number of entries.
func (x *Index) Len() int { return len(x.entries) }

// Wins returns the number of entries that are won, assisted or not.
func (x *Index) Wins() int { return x.wins }

// Put adds an entry, or replaces the one for its attempt.
func (x *Index) Put(e Entry) {
	e.Rank = 0
	// Most moves bring no card home, and so leave both orders alone.
	if old := x.entries[e.Attempt]; old != nil && ByMoves.Compare(old, &e) == 0 {
		*old = e
		return
	}
	x.Remove(e.Attempt)
	stored := new(e)
	x.entries[e.Attempt] = stored
	x.byTime.Set(stored)
	x.byMoves.Set(stored)
	if e.Won {
		x.wins++
	}
}

// Remove drops an attempt's entry, if it has one.
func (x *Index) Remove(attempt string) {
	e := x.entries[attempt]
	if e == nil {
		return
	}
	delete(x.entries, attempt)
	x.byTime.Delete(e)
	x.byMoves.Delete(e)
	if e.Won {
		x.wins--
	}
}

// Get returns an attempt's entry, without its rank.
func (x *Index) Get(attempt string) (Entry, bool) {
	if e := x.entries[attempt]; e != nil {
		return *e, true
	}
	return Entry{}, false
}

// Find returns an attempt's entry with its rank in an order.
func (x *Index) Find(o Order, attempt string) (Entry, bool) {
	e, ok := x.Get(attempt)
	if ok {
		e.Rank = x.Above(o, e) + 1
	}
	return e, ok
}

// Above returns how many entries rank above e, which need not be in the index.
func (x *Index) Above(o Order, e Entry) int {
	tree := x.tree(o)
	return sort.Search(tree.Len(), func(i int) bool {
		other, _ := tree.GetAt(i)
		return o.Compare(other, &e) >= 0
	})
}

// Page returns up to limit entries in an order, with their ranks, after skipping offset. It is never nil.
func (x *Index) Page(o Order, offset, limit int) []Entry {
	page := make([]Entry, 0, max(0, min(limit, x.Len()-offset)))
	if from, ok := x.tree(o).GetAt(offset); ok && limit > 0 {
		x.tree(o).Ascend(from, func(e *Entry) bool {
			page = append(page, *e)
			page[len(page)-1].Rank = offset + len(page)
			return len(page) < limit
		})
	}
	return page
}
