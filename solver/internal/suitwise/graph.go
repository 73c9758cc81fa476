package suitwise

import (
	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/board"
	"github.com/sesame/sesame/solver/internal/intern"
)

// A move has needs, which are kept in a set of cards: the numbered cards that it takes or builds on
// must be in reach. These two bits stand for the other needs.
const (
	emptyPile cards = 1 << 30 // the move takes up one more free pile
	unforced  cards = 1 << 31 // the state has no forced move to make first
)

// graph numbers the states of one suit as they are met, and remembers the moves between them.
// Each is worked out once, however many positions share it.
type graph struct {
	work *work

	ranks   []engine.Rank          // of the numbered cards
	ofRank  [engine.King + 2]cards // the numbered cards of each rank
	inPiles cards                  // those that lie in a pile, and so may be built on
	bottoms cards                  // those that lie at the bottom of one

	states intern.Set[state]
	nodes  []node  // beside states
	blocks []block // beside every 64 states
	edges  []edge  // the first is unused
}

type node struct {
	bare   cards
	forced cards  // the cards that must move as soon as they are in reach
	known  cards  // every move that needs no more than this is among the edges
	edge   uint32 // the first of a list
	piles  uint8
}

type edge struct {
	needs    cards
	to, next uint32
}

// block has a bit for each of 64 states in each of its words, so that sets are filtered 64 states at a time.
type block struct {
	unmoved [suitSize]uint64
	takes   [engine.King + 2]uint64    // a run or a foundation takes this rank
	within  [board.MaxPiles + 1]uint64 // the state takes up no more than so many free piles
}

func (g *graph) reset(w *work) {
	*g = graph{
		work: w, ranks: g.ranks[:0], states: g.states, nodes: g.nodes[:0], blocks: g.blocks[:0],
		edges: append(g.edges[:0], edge{}),
	}
	g.states.Reset()
}

// number gives a card of that rank the next number, and returns it as a set.
func (g *graph) number(r engine.Rank) cards {
	c := cards(1) << len(g.ranks)
	g.ranks = append(g.ranks, r)
	g.ofRank[r] |= c
	return c
}

// id settles x and returns its number.
func (g *graph) id(x *state) uint32 {
	x.settle()
	id, added := g.states.Add(x, x.hash())
	if added {
		g.describe(x)
	}
	return uint32(id)
}

// describe appends a new state's node and its bits.
func (g *graph) describe(x *state) {
	g.work.states++
	g.work.owed += stateCost
	bit := uint64(1) << (len(g.nodes) % 64)
	if bit == 1 {
		g.blocks = append(g.blocks, block{})
	}
	n := node{bare: x.bare(), piles: x.piles()}
	n.forced = n.bare & (g.ofRank[x.safeRank()] | g.bottoms)
	g.nodes = append(g.nodes, n)

	b := &g.blocks[len(g.blocks)-1]
	for c := x.unmoved; c != 0; c &= c - 1 {
		b.unmoved[c.first()] |= bit
	}
	b.takes[x.safeRank()] |= bit
	b.takes[x.nextRank()] |= bit
	for _, r := range x.runs[:x.count] {
		b.takes[r.low()-1] |= bit
	}
	for piles := int(n.piles); piles < len(b.within); piles++ {
		b.within[piles] |= bit
	}
}

// learn adds the edges of a state that need no more than offer and what it knew before.
func (g *graph) learn(id uint32, offer cards) {
	x, n := g.states.Values[id], g.nodes[id]
	offer |= n.known
	g.nodes[id].known = offer
	l := learner{graph: g, from: id, bare: n.bare & offer, offer: offer, fresh: offer &^ n.known}
	for c := n.forced & l.fresh; c != 0; c &= c - 1 {
		l.force(x, c&-c)
	}
	if offer&unforced == 0 {
		return
	}
	for i, r := range x.runs[:x.count] {
		y := x
		y.takeTop(i)
		alone := r.base() == floor && r.low() == r.high()
		l.place(&y, r.low(), unforced, alone)
	}
	for c := l.bare &^ n.forced; c != 0; c &= c - 1 {
		y := x
		y.unmoved &^= c & -c
		l.place(&y, g.ranks[c.first()], unforced|c&-c, false)
	}
}

// learner is one call of learn.
type learner struct {
	*graph
	from               uint32
	bare, offer, fresh cards
}

// force adds the move that a card must make once it is in reach. A pile's bottom card becomes a run
// in a free pile, which changes only how the position is written. Any other is safe to send home.
func (l *learner) force(y state, c cards) {
	r := l.ranks[c.first()]
	y.unmoved &^= c
	if c&l.bottoms != 0 {
		y.add(newRun(floor, r, r))
	} else {
		y.sendHome(r)
	}
	l.link(&y, c)
}

// place adds the moves that put down a card of rank r, which has been taken out of x.
// A card that was alone in its pile gains nothing by an empty one.
func (l *learner) place(x *state, r engine.Rank, needs cards, alone bool) {
	fresh := needs&l.fresh != 0
	if fresh && r == x.nextRank() {
		y := *x
		y.sendHome(r)
		l.link(&y, needs)
	}
	for i, goal := range x.runs[:x.count] {
		if fresh && goal.low() == r+1 {
			y := *x
			y.buildOn(i)
			l.link(&y, needs)
		}
	}
	for c := l.bare & l.inPiles &^ l.bottoms & l.ofRank[r+1]; c != 0; c &= c - 1 {
		if fresh || c&-c&l.fresh != 0 {
			y := *x
			y.add(newRun(c.first(), r, r))
			l.link(&y, needs|c&-c)
		}
	}
	if l.offer&emptyPile != 0 && !alone && (fresh || l.fresh&emptyPile != 0) {
		y := *x
		y.add(newRun(floor, r, r))
		l.link(&y, needs|emptyPile)
	}
}

func (l *learner) link(to *state, needs cards) {
	l.work.edges++
	l.work.owed += edgeCost
	id := l.id(to)
	if id == l.from {
		return
	}
	l.edges = append(l.edges, edge{needs, id, l.nodes[l.from].edge})
	l.nodes[l.from].edge = uint32(len(l.edges) - 1)
}
