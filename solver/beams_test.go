package solver

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/solver/internal/solvertest"
)

// withSpares returns a solver with that many spare ones, which call yield as they work.
func withSpares(count int, yield func()) *Solver {
	s := New()
	s.Spare = make(chan *Solver, count)
	for range count {
		helper := New()
		helper.Yield = yield
		s.Spare <- helper
	}
	return s
}

func TestSpareSolversChangeNoResult(t *testing.T) {
	const budget = 60_000
	helped := make(chan struct{}, 1)
	alone, shared := New(), withSpares(3, func() {
		select {
		case helped <- struct{}{}:
		default:
		}
	})
	met := map[Verdict]bool{}
	for _, n := range []int{2, 3, 9, 26} { // deals that need wide beams
		p := solvertest.Start(fortyThieves, n)
		got := must.Get(shared.Solve(t.Context(), p, budget))
		if len(shared.Spare) != 3 {
			t.Fatalf("deal %d: only %d of 3 solvers were given back", n, len(shared.Spare))
		}
		if len(helped) > 0 {
			<-helped
			met[got.Verdict] = true
		}
		if want := must.Get(alone.Solve(t.Context(), p, budget)); !reflect.DeepEqual(got, want) {
			t.Errorf("deal %d: %+v with spare solvers, and %+v without", n, got, want)
		}
	}
	if len(met) < 3 {
		t.Errorf("spare solvers helped only with %v: choose other deals", met)
	}
}

func TestSpareSolversStopWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := withSpares(2, cancel)
	if _, err := s.Solve(ctx, unsettled(t, 30_000), 1<<40); !errors.Is(err, context.Canceled) || len(s.Spare) != 2 {
		t.Errorf("got %v, and %d of 2 solvers back", err, len(s.Spare))
	}
}
