// Package beam looks for a win in layers, one for each step of progress through the stock.
//
// Moves among the piles can go round in circles, but a draw cannot be taken back. So each layer
// expands only its most promising boards, and hands their draws on to a later one.
package beam

import (
	"slices"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/board"
	"github.com/sesame/sesame/solver/internal/meter"
)

// Judge compares the boards of a layer.
type Judge interface {
	// Cost is lower for a board that is likelier to be won.
	Cost(b *board.Board) int32
}

// Plan says how one run searches.
type Plan struct {
	Width    int   // how many boards a layer expands
	Kin      int   // how many of them may have the same waste and stock
	MoveCost int32 // added to a board's cost for each move that led to it, those home aside
}

// Search holds the memory that runs reuse. Set its fields before a run.
type Search struct {
	Table *board.Table
	Judge Judge
	Meter *meter.Meter

	plan    Plan
	layer   int
	nodes   []node // of this layer
	open    heap
	seen    tally
	kin     tally
	waiting [layers][]node
	spare   [][]node
	trail   []step
}

type node struct {
	board.Board
	step
	moves uint16 // since the root
	cost  uint8  // in positions: the step and the safe moves after it
}

// step is how a node was reached: by a move from an entry of the trail.
type step struct {
	from int32
	move engine.Move
}

// Each pass has a layer for each place of the cursor. After the last draw there is one for each
// size of the waste, which can then only shrink.
const (
	passLayers = board.MaxTalon + 1
	layers     = 3 * passLayers
)

// Layer returns a number that no move lowers.
func Layer(b *board.Board) int {
	if b.Redeals > 0 && b.Left != (board.Slots{}) {
		return int(b.Cursor)
	}
	if b.Stock() != (board.Slots{}) {
		return passLayers + int(b.Cursor)
	}
	return layers - 1 - b.Left.Len()
}

// Run returns a line that wins from root, if it finds one before the meter stops it.
func (s *Search) Run(root board.Board, plan Plan) (engine.Line, bool) {
	s.begin(root, plan)
	for s.layer = range layers {
		if len(s.waiting[s.layer]) == 0 {
			continue
		}
		if won := s.searchLayer(); won != nil {
			return s.Table.Spell(root, s.steps(won)), true
		}
		if s.Meter.Stopped() {
			break
		}
	}
	return nil, false
}

// Turn searches the layer of root alone, and returns the line to the best board in it.
// It looks at no card that a draw would turn.
func (s *Search) Turn(root board.Board, plan Plan) engine.Line {
	s.layer = s.begin(root, plan)
	best := s.searchLayer()
	if best == nil && len(s.nodes) > 0 {
		best = slices.MinFunc(pointers(s.nodes), func(a, b *node) int { return int(s.Judge.Cost(&a.Board) - s.Judge.Cost(&b.Board)) })
	}
	if best == nil {
		return nil
	}
	return s.Table.Spell(root, s.steps(best))
}

func pointers(nodes []node) (all []*node) {
	for i := range nodes {
		all = append(all, &nodes[i])
	}
	return all
}

// begin forgets the last run, and returns the layer in which root waits.
func (s *Search) begin(root board.Board, plan Plan) int {
	s.plan, s.trail = plan, s.trail[:0]
	for layer := range s.waiting {
		s.release(layer)
	}
	first := node{Board: root, step: step{from: -1}, cost: 1}
	s.Table.Settle(&first.Board)
	layer := Layer(&first.Board)
	s.postpone(layer, &first)
	return layer
}

// searchLayer expands the best boards of the present layer, and returns a won one if it meets any.
func (s *Search) searchLayer() *node {
	quota, kin := s.plan.Width, s.plan.Kin
	if s.layer == layers-1 {
		quota = 4*quota + 100 // all the rest of the game is in this layer
	}
	if s.layer >= 2*passLayers {
		kin = quota
	}
	s.nodes, s.open = s.nodes[:0], s.open[:0]
	s.seen.reset(16*quota + len(s.waiting[s.layer]))
	s.kin.reset(2 * quota)
	for i := range s.waiting[s.layer] {
		s.nodes = append(s.nodes, s.waiting[s.layer][i])
		s.admit()
	}
	s.release(s.layer)
	for quota > 0 && len(s.open) > 0 && !s.Meter.Stopped() {
		i := s.open.pop()
		n := &s.nodes[i]
		if n.Won() {
			return n
		}
		if s.kin.add(board.Mix(board.Mix(n.Left[0])+n.Left[1]+1)) <= kin {
			s.expand(*n)
			quota--
		}
	}
	return nil
}

func (s *Search) expand(parent node) {
	var buffer [board.MaxMoves]engine.Move
	s.trail = append(s.trail, parent.step)
	parent.from = int32(len(s.trail) - 1)
	for _, m := range s.Table.Moves(buffer[:0], &parent.Board) {
		s.nodes = append(s.nodes, parent)
		n := &s.nodes[len(s.nodes)-1]
		n.move, n.cost = m, uint8(s.Table.Step(&n.Board, m))
		if m.To != engine.Foundation {
			n.moves++
		}
		if layer := Layer(&n.Board); layer > s.layer {
			s.postpone(layer, n)
			s.nodes = s.nodes[:len(s.nodes)-1]
		} else {
			s.admit()
		}
	}
}

// admit scores the newest node, or drops it if the layer has met its board.
func (s *Search) admit() {
	i := len(s.nodes) - 1
	n := &s.nodes[i]
	moves := n.moves
	if s.plan.MoveCost == 0 {
		moves = 0
	}
	switch {
	case !s.seen.improve(s.Table.Hash(&n.Board), moves) || !s.Meter.Spend(int(n.cost)):
		s.nodes = s.nodes[:i]
	case n.Won():
		s.open.push(-1<<30+int32(moves), i)
	default:
		s.open.push(s.Judge.Cost(&n.Board)+s.plan.MoveCost*int32(moves), i)
	}
}

// postpone keeps a node, unscored, until its layer comes.
func (s *Search) postpone(layer int, n *node) {
	if last := len(s.spare) - 1; s.waiting[layer] == nil && last >= 0 {
		s.waiting[layer], s.spare = s.spare[last], s.spare[:last]
	}
	s.waiting[layer] = append(s.waiting[layer], *n)
}

// release frees a layer's waiting room for another: few are in use at a time.
func (s *Search) release(layer int) {
	if room := s.waiting[layer]; room != nil {
		s.spare, s.waiting[layer] = append(s.spare, room[:0]), nil
	}
}

// steps returns the steps from the root to n.
func (s *Search) steps(n *node) (steps []engine.Move) {
	for at := n.step; at.from >= 0; at = s.trail[at.from] {
		steps = append(steps, at.move)
	}
	slices.Reverse(steps)
	return steps
}
