package solverpool

import (
	"context"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver"
)

// A review may spend a dozen budgets, so with this share of one it is about as long as two second turns of hints.
const briefReviewDivisor = 50

// Review is [solver.Solver.Review], in its turn among the long tasks. After an error the guide is no longer the caller's.
func (w *Workers) Review(ctx context.Context, guide *solver.Guide, start engine.Position, played engine.Line, budget int) (solver.Review, error) {
	return w.review(ctx, Review, guide, start, played, budget)
}

// WayBack is Review for a player at the table, whose verdict is known already and waits only for this. While other
// tasks wait, it is brief and goes before the long ones. The win that it finds may then be further back than need be.
func (w *Workers) WayBack(ctx context.Context, guide *solver.Guide, start engine.Position, played engine.Line, budget int) (solver.Review, error) {
	if w.Waiting() > 0 {
		return w.review(ctx, secondTurn, guide, start, played, budget/briefReviewDivisor)
	}
	return w.Review(ctx, guide, start, played, budget)
}

func (w *Workers) review(ctx context.Context, p Priority, guide *solver.Guide, start engine.Position, played engine.Line, budget int) (solver.Review, error) {
	var review solver.Review
	err := w.Do(ctx, p, func(ctx context.Context, search *solver.Solver) (err error) {
		review, err = search.Review(ctx, guide, start, played, budget)
		return err
	})
	if err != nil {
		return solver.Review{}, err
	}
	return review, nil
}
