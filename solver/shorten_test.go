package solver

import (
	"slices"
	"testing"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/solvertest"
)

func TestShortenedLinesWinAndAreShort(t *testing.T) {
	s := New()
	for g, par := range map[engine.Game]int{lower48: 275, limited: 220} {
		won, moves := wins(t, s, g, solvertest.Scale(5)), 0
		for _, w := range won {
			given := slices.Clone(w.line)
			line := must(s.Shorten(t.Context(), w.from, given))
			if err := replay(w.from, line); err != nil || len(line) > len(w.line) || !slices.Equal(given, w.line) {
				t.Fatalf("%v became %v: %v", w.line, line, err)
			}
			moves += len(line)
		}
		if moves > par*len(won) {
			t.Errorf("%s: %d moves in %d lines", g.ID, moves, len(won))
		}
	}
}

func TestShortenRefusesALineThatDoesNotWin(t *testing.T) {
	if _, err := New().Shorten(t.Context(), solvertest.Start(limited, 0), engine.Line{engine.Draw()}); err == nil {
		t.Error("no error")
	}
}
