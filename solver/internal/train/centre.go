package main

import "github.com/sesame/sesame/solver/internal/feature"

// centre makes the rows learn as if each feature were counted from its mean. A board has hundreds
// of features, and without this they all push a lane the same way at once, until it never fires again.
type centre struct {
	counts             [feature.Rows]int32 // in this batch
	boards             int
	means              [feature.Rows]term // how often a row is used for one suit of one board
	ground             factor
	sum, before, after row
}

func newCentre() *centre {
	c := new(centre)
	for i := range c.means {
		c.means[i].row = int32(i)
	}
	for i, end := feature.Ground(); i < end; i++ {
		c.ground.rows = append(c.ground.rows, term{int32(i), 1})
	}
	return c
}

// open takes out of the gradient what it has in common with the mean board.
func (c *centre) open(weights, grad *rows, forget float32) {
	for i, n := range &c.counts {
		if m := &c.means[i]; n > 0 || m.scale > 1e-9 {
			m.scale += forget * (float32(n)/float32(4*c.boards) - m.scale)
		}
	}
	c.counts, c.boards = [feature.Rows]int32{}, 0
	collect(&c.sum, grad, c.ground.rows)
	c.after = row{}
	c.after.add(-1, &c.sum)
	deal(&c.after, grad, c.means[:])
	collect(&c.before, weights, c.means[:])
}

// close undoes what a step did to the lanes of the mean board, and gives those one step of their own.
func (c *centre) close(weights *rows, p *pace) {
	collect(&c.after, weights, c.means[:])
	c.before.add(-1, &c.after)
	for half := range c.before {
		descend(&c.before[half], &c.after[half], &c.sum[half], &c.ground.square[half], p)
	}
	deal(&c.before, weights, c.ground.rows)
}

func (r *row) add(scale float32, o *row) {
	r[0].add(scale, &o[0])
	r[1].add(scale, &o[1])
}
