package main

import (
	"math"

	"github.com/sesame/sesame/solver/internal/feature"
	"github.com/sesame/sesame/solver/internal/network"
)

type (
	vector [network.Lanes]float32
	matrix [network.Lanes]vector
	lanes  [5]vector // of the four suits, then the shared ones
	row    [2]vector
	rows   [feature.Rows]row
)

// The inner loops of training. Where there is assembly, it takes their place.
var (
	gather, scatter, merge, collect, deal = gatherGo, scatterGo, mergeGo, collectGo, dealGo
	combine, spread, descend              = combineGo, spreadGo, descendGo
)

// gatherGo adds the features' rows to dst.
func gatherGo(dst *lanes, rows *rows, features []feature.Feature) {
	for _, f := range features {
		dst[f&3].add(1, &rows[f>>2][0])
		dst[4].add(1, &rows[f>>2][1])
	}
}

// scatterGo adds src to the features' rows.
func scatterGo(src *lanes, rows *rows, features []feature.Feature) {
	for _, f := range features {
		rows[f>>2][0].add(1, &src[f&3])
		rows[f>>2][1].add(1, &src[4])
	}
}

// combineGo adds each row of m to dst, weighted by x.
func combineGo(dst *vector, m *matrix, x *vector) {
	for i := range m {
		dst.add(x[i], &m[i])
	}
}

// spreadGo adds src to each row of m, weighted by x.
func spreadGo(src *vector, m *matrix, x *vector) {
	for i := range m {
		m[i].add(x[i], src)
	}
}

func (v *vector) add(scale float32, w *vector) {
	for i := range v {
		v[i] += float32(scale * w[i]) // the conversion forbids a fused multiply-add, as in the assembly
	}
}

// pace is the settings of one step of descent.
type pace struct {
	rate   float32
	keep   float32 // the share of a weight that decay leaves
	forget float32 // how fast the mean square follows the gradient
	floor  float32 // keeps the rows of rare features from taking full steps on scant evidence
	follow float32 // how fast the average follows the weights
	tiny   float32 // keeps the mean square from decaying into subnormal numbers, which are slow
}

// descendGo takes a step of RMSProp, and clears the gradient.
func descendGo(weights, average, grad, square *vector, p *pace) {
	for i, g := range grad {
		square[i] += float32(p.forget * (float32(g*g) + p.tiny - square[i]))
		weights[i] = float32(p.keep*weights[i]) - p.rate*g/(float32(math.Sqrt(float64(square[i])))+p.floor)
		average[i] += float32(p.follow * (weights[i] - average[i]))
	}
	*grad = vector{}
}

// term is a row and a number to multiply it by.
type term struct {
	row   int32
	scale float32
}

// collectGo sets dst to the sum of the terms.
func collectGo(dst *row, rows *rows, terms []term) {
	*dst = row{}
	for _, t := range terms {
		dst[0].add(t.scale, &rows[t.row][0])
		dst[1].add(t.scale, &rows[t.row][1])
	}
}

// dealGo adds src, scaled, to the row of each term.
func dealGo(src *row, rows *rows, terms []term) {
	for _, t := range terms {
		rows[t.row][0].add(t.scale, &src[0])
		rows[t.row][1].add(t.scale, &src[1])
	}
}

// mergeGo adds src to dst.
func mergeGo(dst, src *lanes) {
	for i := range dst {
		dst[i].add(1, &src[i])
	}
}
