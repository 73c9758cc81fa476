package solver

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/solver/internal/beginner"
	"github.com/sesame/sesame/solver/internal/solvertest"
)

// serversBudget is what a server gives to a hint, and to each search of a review.
const serversBudget = 300_000

func beginnersGame(g engine.Game, n int) (start engine.Position, played engine.Line) {
	start = solvertest.Start(g, n)
	played = beginner.Play(start, rand.New(rand.NewPCG(uint64(n), 0)), 0)
	return start, played
}

// The hard case is a game in which an unsettled position comes before one that a hint wins from.
func TestNoHintWinsAfterTheReviewsLastWin(t *testing.T) {
	const budget = 30_000
	s, metHardCase := New(), false
	for _, n := range []int{2, 0, 1, 3}[:solvertest.Scale(4)] {
		start, played := beginnersGame(lower48, n)
		var guide Guide
		r := must.Get(s.Review(t.Context(), &guide, start, played, budget))
		if r.Last < 0 || r.Next == Winnable || replay(start, slices.Concat(played[:r.Last], r.Line)) != nil {
			t.Fatalf("deal %d, lost in %d moves: %+v", n, len(played), r)
		}
		for i := r.Last + 1; i <= len(played); i++ {
			hint := must.Get(s.Hint(t.Context(), &guide, solvertest.After(start, played[:i]...), budget))
			if hint.Verdict == Winnable {
				t.Fatalf("deal %d: the review's last win is after move %d, but a hint wins after move %d", n, r.Last, i)
			}
			if i == r.Last+1 && hint.Verdict != r.Next {
				t.Errorf("deal %d: after move %d the review says %v, and a hint %v", n, i, r.Next, hint.Verdict)
			}
		}
		for i := r.Last - 1; i >= max(r.Last-5, 0) && !metHardCase; i-- {
			metHardCase = must.Get(s.Solve(t.Context(), solvertest.After(start, played[:i]...), budget)).Verdict == Unknown
		}
	}
	if !metHardCase {
		t.Error("no game had the hard case: choose other deals")
	}
}

// With no budget nothing is found or proved, so only the guide's line can carry the review.
func TestReviewPassesOverHarmlessMovesWithoutASearch(t *testing.T) {
	s := New()
	w := wins(t, s, limited, 1)[0]
	checked := map[string]int{}
	for at := 0; at+2 < len(w.line) && min(checked["out of order"], checked["reversible"]) < 2; at++ {
		p := solvertest.After(w.from, w.line[:at]...)
		for _, m := range p.Moves() {
			var kind string
			switch {
			case m == w.line[at]:
				continue
			case m == w.line[at+1] && replay(p, slices.Concat(engine.Line{m, w.line[at]}, w.line[at+2:])) == nil:
				kind = "out of order"
			case replay(p, slices.Concat(engine.Line{m, {From: m.To, To: m.From}}, w.line[at:])) == nil:
				kind = "reversible"
			}
			if kind == "" || checked[kind] == 2 {
				continue
			}
			checked[kind]++
			var guide Guide
			must.OK(t, guide.Learn(w.from, w.line))
			r := must.Get(s.Review(t.Context(), &guide, p, engine.Line{m}, 0))
			if r.Last != 1 || r.Next != Winnable || replay(solvertest.After(p, m), r.Line) != nil {
				t.Errorf("the %s move %v after %d others gave %+v", kind, m, at, r)
			}
		}
	}
	if len(checked) != 2 {
		t.Errorf("the line offered only these harmless moves: %v", checked)
	}
}

// The player moves a card to and fro 2,000 times in a position that stays unsettled.
func TestALongUnsettledGameIsNotCalledLostAndCostsABoundedSearch(t *testing.T) {
	const budget = 4000
	s := New()
	for n := 0; ; n++ {
		start := solvertest.Start(fortyThieves, n)
		p, played := solvertest.Wander(start, 10, rand.New(rand.NewPCG(5, 6)))
		i := slices.IndexFunc(p.Moves(), func(m engine.Move) bool {
			after := solvertest.After(p, m)
			return slices.Contains(after.Moves(), engine.Move{From: m.To, To: m.From})
		})
		if i < 0 || must.Get(s.Solve(t.Context(), start, 20*budget)).Verdict != Unknown || must.Get(s.Solve(t.Context(), p, budget)).Verdict != Unknown {
			continue
		}
		m := p.Moves()[i]
		played = append(played, slices.Repeat(engine.Line{m, {From: m.To, To: m.From}}, 2000)...)
		judge := &countingJudge{Judge: s.judge}
		s.beam.Judge = judge
		r := must.Get(s.Review(t.Context(), new(Guide), start, played, budget))
		if r.Last != -1 || r.Next != Unknown || judge.scored > (reviewBudgets+1)*budget {
			t.Errorf("deal %d gave %+v after scoring %d positions", n, r, judge.scored)
		}
		return
	}
}

// On a slow machine a review answers with what it knows, and does not run into its deadline.
func TestAReviewStopsSearchingInTimeToAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New()
		s.beam.Judge = &countingJudge{Judge: s.judge, each: func() { time.Sleep(50 * time.Microsecond) }}
		start, played := beginnersGame(limited, 2) // it has dozens of unsettled positions
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		defer cancel()
		r, err := s.Review(ctx, new(Guide), start, played, 100_000)
		if err != nil || r.Next != Unknown || r.Last < 0 || replay(start, slices.Concat(played[:r.Last], r.Line)) != nil {
			t.Errorf("got %+v, %v", r, err)
		}
	})
}

func TestReviewFindsTheMoveThatLost(t *testing.T) {
	s, random := New(), rand.New(rand.NewPCG(3, 4))
	for checked := 0; checked < solvertest.Scale(10); {
		start := solvertest.Late(fortyThieves, random)
		end, played := solvertest.Wander(start, 25, random)
		if winnable, sure := solvertest.Winnable(end, 200); winnable || !sure {
			continue
		}
		var guide Guide
		r := must.Get(s.Review(t.Context(), &guide, start, played, 50_000))
		if winnable, _ := solvertest.Winnable(solvertest.After(start, played[:r.Last+1]...), 500); r.Next == Winnable || winnable {
			t.Fatalf("%+v for %v from\n%v", r, played, &start)
		}
		if r.Last < 0 {
			continue
		}
		checked++
		last := solvertest.After(start, played[:r.Last]...)
		if m, _ := guide.Next(last); replay(last, r.Line) != nil || m != r.Line[0] {
			t.Fatalf("%+v, and the guide plays %v", r, m)
		}
	}
}

func TestReviewOfAWinningOrAnIllegalLine(t *testing.T) {
	s := New()
	w := wins(t, s, limited, 1)[0]
	if r := must.Get(s.Review(t.Context(), new(Guide), w.from, w.line[:len(w.line)-30], 50_000)); r.Last != len(w.line)-30 || r.Next != Winnable {
		t.Errorf("a line that still wins gave %+v", r)
	}
	if _, err := s.Review(t.Context(), new(Guide), w.from, engine.Line{engine.Redeal()}, 100); err == nil {
		t.Error("an illegal line was reviewed")
	}
}

// BenchmarkReview gives the figures of docs/contributors/solver.md. One operation reviews all the lost games.
func BenchmarkReview(b *testing.B) {
	s := New()
	var games, proved float64
	for b.Loop() {
		for _, g := range []engine.Game{lower48, limited} {
			for n := range 35 {
				start, played := beginnersGame(g, n)
				if replay(start, played) == nil {
					continue
				}
				r := must.Get(s.Review(b.Context(), new(Guide), start, played, serversBudget))
				games++
				if r.Next == Unwinnable {
					proved++
				}
			}
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/games, "s/review")
	b.ReportMetric(100*proved/games, "%proved")
}
