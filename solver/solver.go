package solver

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/beam"
	"github.com/sesame/sesame/solver/internal/board"
	"github.com/sesame/sesame/solver/internal/meter"
	"github.com/sesame/sesame/solver/internal/proof"
)

// DefaultBudget is the number of positions that a solve may score or search, unless told otherwise.
const DefaultBudget = 1_000_000

// These two bound a solver's memory, whatever its budget.
const (
	maxWidth = 1 << 14
	maxProof = 1 << 21
)

// Result is the outcome of a solve.
type Result struct {
	Verdict   Verdict
	Line      engine.Line // wins, if the verdict is Winnable
	Positions int         // scored or searched, never more than the budget
}

// Solver holds memory that grows as searches need it and is reused by later ones. No result
// depends on an earlier call. One goroutine may use it at a time.
type Solver struct {
	table board.Table
	meter meter.Meter
	judge judge
	beam  beam.Search
	proof proof.Search
}

// New returns a solver.
func New() *Solver {
	s := new(Solver)
	s.judge.table = &s.table
	s.beam = beam.Search{Table: &s.table, Judge: &s.judge, Meter: &s.meter}
	s.proof = proof.Search{Table: &s.table, Meter: &s.meter}
	return s
}

// Solve looks for a win from any position, or for a proof that there is none, within a budget of
// positions. The error is the context's, or says that a line failed its replay.
func (s *Solver) Solve(ctx context.Context, p engine.Position, budget int) (Result, error) {
	root := s.start(ctx, &p, budget)
	for width := 4; !s.meter.Stopped(); width = min(3*width, maxWidth) {
		before := s.meter.Used()
		if line, ok := s.beam.Run(root, planFor(width)); ok {
			if err := replay(p, line); err != nil {
				return Result{Positions: s.meter.Used()}, err
			}
			return Result{Winnable, line, s.meter.Used()}, nil
		}
		if s.proof.Lost(root, min((s.meter.Used()-before)/4, maxProof)) {
			return Result{Verdict: Unwinnable, Positions: s.meter.Used()}, nil
		}
	}
	return Result{Positions: s.meter.Used()}, ctx.Err()
}

// start lays p on the table for a search of that budget.
func (s *Solver) start(ctx context.Context, p *engine.Position, budget int) board.Board {
	s.meter = meter.New(ctx, budget)
	return s.table.Set(p)
}

func planFor(width int) beam.Plan {
	return beam.Plan{Width: width, Kin: 4 + int(1.5*math.Sqrt(float64(width)))}
}

// replay checks by the plain rules that a line wins from p.
func replay(p engine.Position, line engine.Line) error {
	if err := p.Play(line); err != nil {
		return fmt.Errorf("the line does not hold: %w", err)
	}
	if !p.Won() {
		return errors.New("the line does not win")
	}
	return nil
}
