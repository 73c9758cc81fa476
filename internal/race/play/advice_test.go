package play

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/platform/solverpool"
	"github.com/sesame/sesame/internal/race/movelog"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/solver"
)

// longReview lasts until its context ends, and gives way to hints as a search does.
func longReview(ctx context.Context, search *solver.Solver) error {
	for ctx.Err() == nil {
		search.Yield()
		time.Sleep(time.Second)
	}
	return nil
}

func TestAnOutlookKeepsItsVerdictWhenThereIsNoTimeToFindAWayBack(t *testing.T) {
	deal := must.Get(engine.FindGame("forty-thieves")).Deal(engine.Seed{15: 1})
	var drawn movelog.Log
	for range deal.Stock {
		drawn = drawn.Append(movelog.Step{Action: must.Get(engine.ParseAction("d"))}, 0)
	}
	for _, refused := range []bool{false, true} { // the review misses its deadline, or finds the queue full
		synctest.Test(t, func(t *testing.T) {
			s := &Service{workers: solverpool.New()}
			ctx, cancel := context.WithTimeout(t.Context(), adviceTimeout)
			defer cancel()
			go s.workers.Run(ctx)
			for s.workers.Waiting() == 0 || refused && !s.workers.Full(solverpool.Review) {
				go func() { _ = s.workers.Do(ctx, solverpool.Review, longReview) }()
				synctest.Wait()
			}
			advice, err := s.advise(ctx, "outlook", deal, drawn, new(solver.Guide))
			if err != nil || advice.Verdict != "unwinnable" || !strings.Contains(advice.Cause, "No pile") || advice.Back != 0 {
				t.Errorf("got %+v and %v", advice, err)
			}
			if waited := ctx.Err() != nil; waited == refused {
				t.Errorf("with a full queue %v, waiting for the deadline is %v", refused, waited)
			}
			cancel()
			time.Sleep(time.Second) // for the reviews to notice
		})
	}
}
