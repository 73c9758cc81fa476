package solver

import (
	"context"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/beam"
	"github.com/sesame/sesame/solver/internal/network"
	"github.com/sesame/sesame/solver/internal/tidy"
)

// Budgets for shortening, in positions for each pass that a game has.
const (
	ParBudget   = 300_000 // for a line that people compare themselves with
	QuickBudget = 20_000  // for one that should only not wander
)

// Shorten returns a line that wins from p and is no longer than the given one, which must win too.
// It spends [ParBudget], which takes about a second.
func (s *Solver) Shorten(ctx context.Context, p engine.Position, line engine.Line) (engine.Line, error) {
	return s.ShortenWithin(ctx, p, line, ParBudget)
}

// ShortenWithin is [Solver.Shorten] with another budget for each pass.
func (s *Solver) ShortenWithin(ctx context.Context, p engine.Position, line engine.Line, budget int) (engine.Line, error) {
	if err := replay(p, line); err != nil {
		return nil, err
	}
	line = tidy.Line(ctx, p, line)
	passes := p.Game().Passes
	root := s.start(ctx, &p, budget*passes)
	plan, perWidth := beam.Plan{Width: 12 * passes, MoveCost: firstMoveCost(p.Game()), Thorough: true}, 1
	for fruitless := 0; fruitless < maxFruitless && plan.Width > 0 && !s.meter.Stopped(); {
		before := s.meter.Used()
		found, won := s.beam.Improve(root, line, plan)
		found = tidy.Line(ctx, p, found)
		// Moves cost more after a beam that finds a shorter win, and less after one that was too sparing to.
		if won && len(found) < len(line) {
			line, fruitless = found, 0
			plan.MoveCost = min(plan.MoveCost*11/8, network.One)
		} else {
			fruitless++
			plan.MoveCost = max(plan.MoveCost*3/4, 4)
		}
		perWidth = max(perWidth*3/4, (s.meter.Used()-before)/plan.Width)
		plan = nextShortening(plan, growth(budget), s.meter.Left()/max(perWidth, 1))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return line, replay(p, line)
}

// firstMoveCost is higher in a game that is easier to win, where a beam can better afford to save moves.
func firstMoveCost(g engine.Game) int32 {
	if g.AcesHome {
		return 64
	}
	return 36
}

// maxFruitless ends the search when so many beams in a row have found nothing shorter.
const maxFruitless = 5

// growth is how wide a beam is, in halves of the one before. The first few beams find what a move should cost,
// and after them only the width of the last one matters, so a large budget gets there in larger steps.
func growth(budget int) int {
	if budget > 4*QuickBudget {
		return 5
	}
	return 3
}

// nextShortening returns a wider plan, within the width that the rest of the budget affords.
func nextShortening(last beam.Plan, halves, affordable int) beam.Plan {
	next := last
	next.Width, next.Noise, next.Salt = last.Width*halves/2, network.One/8, last.Salt+1
	if affordable < next.Width*(halves+1)/2 {
		next.Width = affordable * 9 / 10 // too little would be left for a much wider beam, so this one takes all
	}
	next.Width = min(next.Width, beam.MaxWidth)
	return next
}
