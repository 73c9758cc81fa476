package tidy

import (
	"math/rand/v2"
	"testing"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/solvertest"
)

func TestATidyLineEndsInTheSamePosition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	before, after := 0, 0
	for _, g := range engine.Games() {
		for range solvertest.Scale(50) {
			start := solvertest.Late(g, random)
			end, line := solvertest.Wander(start, 80, random)
			tidied := Line(t.Context(), start, line)
			if len(tidied) > len(line) || solvertest.After(start, tidied...) != end {
				t.Fatalf("%v became %v in\n%v", line, tidied, &start)
			}
			before, after = before+len(line), after+len(tidied)
		}
	}
	if after > before*3/4 {
		t.Errorf("%d random moves became %d", before, after)
	}
}
