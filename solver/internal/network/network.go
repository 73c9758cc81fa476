// Package network scores boards with a small learned network, in integers, so that every machine
// gets the same score.
//
// Each feature adds the first half of its row to the lanes of its suit, and the second half to lanes
// that all suits share. The lanes are cut off at zero and the four suits are added up, which makes
// the score blind to the names of suits. One hidden layer follows.
package network

import "github.com/sesame/sesame/solver/internal/feature"

// The network's size. The assembly depends on these.
const (
	Lanes  = 32 // for each suit, and shared
	Hidden = 32
)

// One is 1.0 in a weight, and in a score.
const One = 256

// Weights is a trained network.
type Weights struct {
	Rows [feature.Rows]Row
	Head Head
}

// Row is what a feature adds to the lanes of its suit, and to the shared ones.
type Row [2][Lanes]int16

// Head turns lanes into a score.
type Head struct {
	// In holds the weights from each pair of inputs, the suits' lanes and then the shared ones,
	// to each hidden unit.
	In   [Lanes][Hidden][2]int16
	Bias [Hidden]int32 // in units of One*One
	Out  [Hidden]int32
}

// sum is the lanes of the four suits, then the shared ones.
type sum [5][Lanes]int16

// gatherGo sets dst to the sum of the features' rows.
func gatherGo(dst *sum, rows *[feature.Rows]Row, features []feature.Feature) {
	*dst = sum{}
	for _, f := range features {
		addLanes(&dst[f&3], &rows[f>>2][0])
		addLanes(&dst[4], &rows[f>>2][1])
	}
}

// finishGo returns the score of the total of parts, in units of One*One.
func finishGo(h *Head, parts []*sum) (score int32) {
	var total sum
	for _, part := range parts {
		for i := range total {
			addLanes(&total[i], &part[i])
		}
	}
	var in [2 * Lanes]int16
	for i := range Lanes {
		in[i] = max(total[0][i], 0) + max(total[1][i], 0) + max(total[2][i], 0) + max(total[3][i], 0)
		in[Lanes+i] = max(total[4][i], 0)
	}
	hidden := h.Bias
	for pair := range h.In {
		a, b := int32(in[2*pair]), int32(in[2*pair+1])
		if a|b == 0 {
			continue
		}
		for i, w := range &h.In[pair] {
			hidden[i] += a*int32(w[0]) + b*int32(w[1])
		}
	}
	for i, x := range hidden {
		score += max(x, 0) / One * h.Out[i]
	}
	return score
}

func addLanes(dst, src *[Lanes]int16) {
	for i := 0; i < Lanes; i += 4 {
		dst[i] += src[i]
		dst[i+1] += src[i+1]
		dst[i+2] += src[i+2]
		dst[i+3] += src[i+3]
	}
}
