package solverpool

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/platform/clock"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/solver"
)

// watched counts how often searches look at their context, which they do every 256 positions.
// It calls at, if set, with each count.
type watched struct {
	context.Context
	looks atomic.Int64
	at    func(looks int64)
}

func (w *watched) Err() error {
	looks := w.looks.Add(1)
	if w.at != nil {
		w.at(looks)
	}
	return w.Context.Err()
}

// hardPosition returns a deal that a hint with this budget does not settle.
func hardPosition(budget int) engine.Position {
	for n := byte(0); ; n++ {
		p := must.Get(must.Get(engine.FindGame("forty-thieves")).Deal(engine.Seed{15: n}).Start())
		settled := false
		for _, turn := range turns {
			settled = settled || must.Get(solver.New().Solve(context.Background(), p, budget/turn.divisor)).Verdict != solver.Unknown
		}
		if !settled {
			return p
		}
	}
}

// easyPosition returns a game of Lucas that is so many moves from its end.
func easyPosition(moves int) engine.Position {
	p := must.Get(must.Get(engine.FindGame("lucas")).Deal(engine.Seed{}).Start())
	line := must.Get(solver.New().Solve(context.Background(), p, solver.DefaultBudget)).Line
	err := p.Play(line[:max(len(line)-moves, 0)])
	return must.Get(p, err)
}

const testBudget = 20_000

func TestAnEasyHintWaitsOnlyForTheFirstTurnsOfHardOnes(t *testing.T) {
	hard, easy := hardPosition(testBudget), easyPosition(20)
	onBench(t, func(b *bench) {
		alone := &watched{Context: b.t.Context()}
		must.Get(b.Hint(alone, new(solver.Guide), hard, testBudget))

		const crowd = 8
		ctx, leave := context.WithCancel(b.t.Context())
		defer leave()
		easyIsDone := make(chan struct{})
		var before int64
		work := &watched{Context: ctx}
		b.give(ctx, Hint, "a task that holds the worker")
		for range crowd {
			go func() { _, _ = b.Hint(work, new(solver.Guide), hard, testBudget) }()
		}
		synctest.Wait()
		go func() {
			defer close(easyIsDone)
			own := &watched{Context: ctx, at: func(int64) { before = work.looks.Load() }}
			if hint, err := b.Hint(own, new(solver.Guide), easy, testBudget); hint.Verdict != solver.Winnable {
				b.t.Errorf("got %v, %v", hint, err)
			}
		}()
		synctest.Wait()
		b.release <- struct{}{}
		<-easyIsDone
		if before == 0 || before > alone.looks.Load() {
			b.t.Errorf("%d hard hints did %d units of work before the easy one, and one alone takes %d", crowd, before, alone.looks.Load())
		}
	})
}

func TestAHintThatIsPausedGivesTheSameAnswer(t *testing.T) {
	hard, easy := hardPosition(testBudget), easyPosition(20)
	onBench(t, func(b *bench) {
		quiet := &watched{Context: b.t.Context()}
		want := must.Get(b.Hint(quiet, new(solver.Guide), hard, testBudget))

		var others sync.WaitGroup
		var answered atomic.Int64
		busy := &watched{Context: b.t.Context()}
		busy.at = func(looks int64) {
			if looks == quiet.looks.Load()/2 { // in its last turn
				others.Go(func() {
					must.Get(b.Hint(b.t.Context(), new(solver.Guide), easy, testBudget))
					answered.Add(1)
				})
				time.Sleep(time.Second)
			}
			if looks == quiet.looks.Load()/2+2 {
				time.Sleep(time.Second)
				if answered.Load() != 1 {
					b.t.Error("the easy hint still waits")
				}
			}
		}
		got := must.Get(b.Hint(busy, new(solver.Guide), hard, testBudget))
		others.Wait()
		if got != want || busy.looks.Load() != quiet.looks.Load() {
			b.t.Errorf("got %v for %d units of work, but alone %v for %d", got, busy.looks.Load(), want, quiet.looks.Load())
		}
	})
}

func TestAHintWhoseLastTurnCannotComeGivesWhatItHas(t *testing.T) {
	hard := hardPosition(testBudget)
	for _, reviews := range []int{1, 1 + queueSize} { // it misses its deadline, or is refused
		onBench(t, func(b *bench) {
			for range reviews {
				b.give(b.t.Context(), Review, "a review")
			}
			ctx, cancel := context.WithTimeout(b.t.Context(), time.Minute)
			defer cancel()
			go func() {
				for ctx.Err() == nil {
					select {
					case b.yield <- struct{}{}:
					case <-ctx.Done():
					}
					_ = clock.Sleep(ctx, time.Second)
				}
			}()
			if hint, err := b.Hint(ctx, new(solver.Guide), hard, testBudget); err != nil || hint.Move == (engine.Move{}) {
				b.t.Errorf("behind %d reviews: got %v, %v", reviews, hint, err)
			}
		})
	}
}

func TestAPlayerWhoLeavesFreesTheWorker(t *testing.T) {
	hard := hardPosition(testBudget)
	onBench(t, func(b *bench) {
		const leaveAt = 30
		ctx, leave := context.WithCancel(b.t.Context())
		defer leave()
		work := &watched{Context: ctx, at: func(looks int64) {
			if looks == leaveAt {
				leave()
			}
		}}
		if _, err := b.Hint(work, new(solver.Guide), hard, testBudget); !errors.Is(err, context.Canceled) {
			b.t.Errorf("got %v", err)
		}
		b.give(b.t.Context(), Background, "the pool")
		b.expect("the pool starts")
		if looks := work.looks.Load(); looks > leaveAt+5 {
			b.t.Errorf("the search went on for %d units of work", looks-leaveAt)
		}
	})
}

// BenchmarkEasyHint times a hint for a whole deal of Lucas, at the server's budget and on one worker.
func BenchmarkEasyHint(b *testing.B) {
	const budget = 300_000
	hard, easy := hardPosition(budget), easyPosition(1000)
	for name, crowd := range map[string]int{"alone": 0, "behind 30 hard ones": 30} {
		b.Run(name, func(b *testing.B) {
			w := New()
			w.count = 1
			go w.Run(b.Context())
			for b.Loop() {
				ctx, leave := context.WithCancel(b.Context())
				var asked, hints sync.WaitGroup
				for range crowd {
					asked.Add(1)
					hints.Go(func() {
						asked.Done()
						_, _ = w.Hint(ctx, new(solver.Guide), hard, budget)
					})
				}
				asked.Wait()
				time.Sleep(time.Millisecond) // for the last of them to reach the queue
				must.Get(w.Hint(ctx, new(solver.Guide), easy, budget))
				leave()
				hints.Wait()
			}
		})
	}
}
