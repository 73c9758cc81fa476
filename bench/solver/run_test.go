package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver"
)

func TestOnlyAReplayedWinCounts(t *testing.T) {
	deals := dealsFrom(engine.Games()[1], engine.Seed{}, 1)
	start, _ := deals[0].Start()
	won, err := solver.New().Solve(t.Context(), start, solver.DefaultBudget)
	if err != nil || won.Verdict != solver.Winnable {
		t.Fatal(won.Verdict, err)
	}
	honest, _ := json.Marshal(won)
	if results, err := read(honest, deals); err != nil || (run{results: results}).count(solver.Winnable) != 1 {
		t.Errorf("a true win gave %v, %v", results, err)
	}
	for out, want := range map[string]string{
		`{"verdict":"winnable","line":"d"}`: "does not win",
		`{"verdict":"winnable","line":"r"}`: "move 1",
		`{"verdict":"solved"}`:              "not a verdict",
		``:                                  "deal 1",
	} {
		if _, err := read([]byte(out), deals); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", out, err, want)
		}
	}
}

func TestOpposedProofsAreRefused(t *testing.T) {
	says := func(v solver.Verdict) run { return run{results: []result{{Verdict: v}}} }
	if agree(says(solver.Unwinnable), says(solver.Winnable)) == nil {
		t.Error("a loss and a win of one deal passed")
	}
	if err := agree(says(solver.Unwinnable), says(solver.Unknown)); err != nil {
		t.Error(err)
	}
}
