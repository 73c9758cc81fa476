package solver

import (
	"context"

	"github.com/sesame/sesame/engine"
)

const shortenBudget = 200_000

// Shorten returns a line that wins from p and is no longer than the given one, which must win too.
func (s *Solver) Shorten(ctx context.Context, p engine.Position, line engine.Line) (engine.Line, error) {
	if err := replay(p, line); err != nil {
		return nil, err
	}
	root := s.start(ctx, &p, shortenBudget)
	for _, moveCost := range []int32{12, 6, 3} {
		plan := planFor(80)
		plan.MoveCost = moveCost
		if found, ok := s.beam.Run(root, plan); ok && len(found) < len(line) {
			line = found
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return line, replay(p, line)
}
