package play

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/platform/solverpool"
	"github.com/sesame/sesame/internal/race/movelog"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/realtime/protocol"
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

// outlookBehindReviews asks for the outlook of a lost game while long reviews hold every worker, and one more may wait.
// It reports whether the answer took until the deadline.
func outlookBehindReviews(t *testing.T, oneWaits bool) (advice *protocol.Advice, late bool) {
	deal := must.Get(engine.FindGame("limited")).Deal(engine.Seed{15: 1})
	var drawn movelog.Log
	for range deal.Stock {
		drawn = drawn.Append(movelog.Step{Action: must.Get(engine.ParseAction("d"))}, 0)
	}
	synctest.Test(t, func(t *testing.T) {
		s := &Service{workers: solverpool.New()}
		ctx, cancel := context.WithTimeout(t.Context(), adviceTimeout)
		defer cancel()
		go s.workers.Run(ctx)
		review := func(ctx context.Context) {
			go func() { _ = s.workers.Do(ctx, solverpool.Review, longReview) }()
			synctest.Wait()
		}
		first, stopFirst := context.WithCancel(ctx)
		defer stopFirst()
		review(first)
		for s.workers.Waiting() == 0 {
			review(ctx)
		}
		if !oneWaits {
			stopFirst()
			time.Sleep(2 * time.Second)
		}
		advice = must.Get(s.advise(ctx, "outlook", deal, drawn, new(solver.Guide)))
		late = ctx.Err() != nil
		cancel()
		time.Sleep(time.Second) // for the reviews to notice
	})
	return advice, late
}

func TestAnOutlookKeepsItsVerdictWhenThereIsNoTimeToFindAWayBack(t *testing.T) {
	advice, late := outlookBehindReviews(t, false)
	if advice.Verdict != "unwinnable" || advice.Cause == "" || advice.Back != 0 || !late {
		t.Errorf("got %+v, and late is %v", advice, late)
	}
}

func TestAnOutlookDoesNotJoinAQueueOfLongTasks(t *testing.T) {
	advice, late := outlookBehindReviews(t, true)
	if advice.Verdict != "unwinnable" || advice.Back == 0 || late {
		t.Errorf("got %+v, and late is %v", advice, late)
	}
}

func TestALossThatIsProvedAnywhereSettlesTheEnd(t *testing.T) {
	const moves = 70
	for _, c := range []struct {
		last, lost int
		want       solver.Verdict
	}{{40, 41, solver.Unwinnable}, {40, 55, solver.Unwinnable}, {-1, 70, solver.Unwinnable}, {40, 71, solver.Unknown}, {70, 71, solver.Winnable}} {
		if got := verdictAfter(moves, &solver.Review{Last: c.last, Lost: c.lost}); got != c.want {
			t.Errorf("with a win after %d moves and a loss after %d: got %v, want %v", c.last, c.lost, got, c.want)
		}
	}
}
