package main

import (
	"math"
	"math/rand/v2"

	"github.com/sesame/sesame/solver/internal/feature"
	"github.com/sesame/sesame/solver/internal/network"
)

// model is the network in floating point. It also serves for any other number that each weight has.
type model struct {
	rows      rows
	in        [2]matrix // from the suits' lanes and from the shared ones
	bias, out vector
}

// vectors lists the model's weights, in the same order for every model.
func (m *model) vectors() (all []*vector) {
	for i := range m.rows {
		all = append(all, &m.rows[i][0], &m.rows[i][1])
	}
	for i := range network.Lanes {
		all = append(all, &m.in[0][i], &m.in[1][i])
	}
	return append(all, &m.bias, &m.out)
}

func randomModel(random *rand.Rand) *model {
	m := new(model)
	for i, v := range m.vectors() {
		scale := .15
		if i < 2*feature.Rows {
			scale = .01
		}
		for k := range v {
			v[k] = float32(scale * random.NormFloat64())
		}
	}
	return m
}

// pair calls visit for each weight of the model and its place among the integer weights.
func (m *model) pair(w *network.Weights, narrow func(*float32, *int16), wide func(f *float32, n *int32, one float32)) {
	for lane := range network.Lanes {
		for half := range 2 {
			for i := range m.rows {
				narrow(&m.rows[i][half][lane], &w.Rows[i][half][lane])
			}
			for unit := range network.Hidden {
				narrow(&m.in[half][lane][unit], &w.Head.In[(half*network.Lanes+lane)/2][unit][lane%2])
			}
		}
	}
	for unit := range network.Hidden {
		wide(&m.bias[unit], &w.Head.Bias[unit], network.One*network.One)
		wide(&m.out[unit], &w.Head.Out[unit], network.One)
	}
}

// rounded returns the model as the solver uses it.
func (m *model) rounded() *network.Weights {
	w := new(network.Weights)
	m.pair(w,
		func(f *float32, n *int16) { *n = int16(math.Round(float64(*f * network.One))) },
		func(f *float32, n *int32, one float32) { *n = int32(math.Round(float64(*f * one))) })
	return w
}

func modelOf(w *network.Weights) *model {
	m := new(model)
	m.pair(w,
		func(f *float32, n *int16) { *f = float32(*n) / network.One },
		func(f *float32, n *int32, one float32) { *f = float32(*n) / one })
	return m
}

// pass is one board's way through the model, kept for the way back.
type pass struct {
	parts  []int // of the lesson, whose sum is lanes
	lanes  lanes
	in     [2]vector
	hidden vector
	score  float32
}

func (m *model) forward(p *pass) {
	for i := range network.Lanes {
		p.in[0][i] = relu(p.lanes[0][i]) + relu(p.lanes[1][i]) + relu(p.lanes[2][i]) + relu(p.lanes[3][i])
		p.in[1][i] = relu(p.lanes[4][i])
	}
	p.hidden, p.score = m.bias, 0
	combine(&p.hidden, &m.in[0], &p.in[0])
	combine(&p.hidden, &m.in[1], &p.in[1])
	for i, x := range p.hidden {
		p.score += relu(x) * m.out[i]
	}
}

// backward adds the gradient of slope times the score to grad, given the transposes of m.in.
// That of the rows it leaves in the pass's lanes.
func (m *model) backward(p *pass, slope float32, transposed *[2]matrix, grad *model) {
	for i, x := range p.hidden {
		grad.out[i] += slope * relu(x)
		p.hidden[i] = gate(x, slope*m.out[i])
		grad.bias[i] += p.hidden[i]
	}
	for half := range p.in {
		spread(&p.hidden, &grad.in[half], &p.in[half])
		p.in[half] = vector{}
		combine(&p.in[half], &transposed[half], &p.hidden)
	}
	for block := range p.lanes {
		lanes, slopes := &p.lanes[block], &p.in[block/4]
		for i := range lanes {
			lanes[i] = gate(lanes[i], slopes[i])
		}
	}
}

// gate returns y, or 0 if x is negative. A branch here would be mispredicted half the time.
func gate(x, y float32) float32 {
	return math.Float32frombits(math.Float32bits(y) &^ uint32(int32(math.Float32bits(x))>>31))
}

func relu(x float32) float32 { return gate(x, x) }
