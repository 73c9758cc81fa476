package dealpool

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/platform/solverpool"
	"github.com/sesame/sesame/internal/race/calendar"
	"github.com/sesame/sesame/internal/race/daily"
	"github.com/sesame/sesame/internal/race/deals"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/internal/testutil/storetest"
	"github.com/sesame/sesame/solver"
)

const monday calendar.Day = "2026-03-23"

var limited = must.Get(engine.FindGame("limited"))

func noon(day calendar.Day) time.Time {
	return must.Get(time.Parse(time.DateOnly, string(day))).Add(12 * time.Hour)
}

// newPool is a server's start, at noon on a day.
func newPool(t *testing.T, s *store.Store, day calendar.Day, size int, games ...engine.Game) *Pool {
	workers := solverpool.New()
	var working sync.WaitGroup
	working.Go(func() { workers.Run(t.Context()) })
	t.Cleanup(working.Wait)
	return New(Config{s, workers, calendar.New(time.UTC, func() time.Time { return noon(day) }), daily.Always(games...), size, slog.New(slog.DiscardHandler), false})
}

// hasTodays reports whether every game has its daily for today.
func hasTodays(t *testing.T, p *Pool) bool {
	today := string(p.config.Calendar.Today())
	return len(must.Get(p.config.Store.Dailies(t.Context(), today, today))) >= len(p.config.Lineup().Games)
}

// supply meets the needs that match with deals that nobody has proved, the most pressing first, and
// returns them in that order.
func supply(t *testing.T, s *Pool, match func(need) bool) (met []need) {
	for {
		needs := must.Get(s.needs(t.Context()))
		i := slices.IndexFunc(needs, match)
		if i < 0 {
			return met
		}
		deal := deals.Shuffle(needs[i].game)
		deal.Grade = cmp.Or(needs[i].grade, "medium")
		if err := s.save(t.Context(), needs[i], deal, engine.Line{engine.Draw()}); err != nil {
			t.Fatal(err)
		}
		met = append(met, needs[i])
	}
}

func TestTodayComesFirstThenTheWeekThenFullPools(t *testing.T) {
	db := storetest.SQLite(t)
	s := newPool(t, db, monday, 16, engine.Games()...)
	met := supply(t, s, func(need) bool { return true })
	for i, g := range engine.Games() {
		if met[i] != (need{game: g, purpose: store.Daily, grade: "easy", day: monday}) {
			t.Errorf("deal %d is for %+v", i+1, met[i])
		}
	}
	var days []string
	pooled := map[engine.Game]int{}
	for _, w := range met {
		if w.purpose == store.Pool {
			pooled[w.game]++
		} else if w.purpose == store.Daily && w.game == limited {
			days = append(days, fmt.Sprintf("%.3s %s", w.day.Weekday(), w.grade))
			if pooled[limited] > 5 {
				t.Errorf("%s waited for %d deals of the pool", w.day, pooled[limited])
			}
		}
	}
	if got := fmt.Sprint(days); got != "[Mon easy Tue easy Wed medium Thu medium Fri medium Sat hard Sun hard Mon easy]" {
		t.Errorf("the week is %s", got)
	}
	for _, g := range engine.Games() {
		if pooled[g] != 16 {
			t.Errorf("the pool of %s has %d deals", g.Name, pooled[g])
		}
	}

	// A server that was down over two midnights has its deal at once, and lacks only the far days.
	s = newPool(t, db, monday.Add(2), 16, limited)
	if !hasTodays(t, s) {
		t.Error("two days later there is no daily")
	}
	if met := supply(t, s, func(need) bool { return true }); len(met) != 2 || met[0].day != monday.Add(8) || met[1].day != monday.Add(9) {
		t.Errorf("two days later the job makes %+v", met)
	}
}

func TestDealThatAPlayerWaitsForComesRightAfterTodaysDailies(t *testing.T) {
	p := newPool(t, storetest.SQLite(t), monday, 8, limited)
	lucas := must.Get(engine.FindGame("lucas"))
	if _, err := p.Winnable(t.Context(), lucas, "easy", 0); !apierr.Is(err, apierr.NotReady) {
		t.Fatalf("an empty pool gives %v", err)
	}
	needs := must.Get(p.needs(t.Context()))
	if needs[0].day != monday || needs[1] != (need{game: lucas, purpose: store.Pool, grade: "easy"}) {
		t.Errorf("the first needs are %+v", needs[:2])
	}

	p.Expect("forty-and-eight", "")
	needs = must.Get(p.needs(t.Context()))
	if needs[1].purpose != store.Reserve || needs[2].game != lucas {
		t.Errorf("with a round to come, the first needs are %+v", needs[:3])
	}
}

// check fails the test unless a stored deal has a line that wins, and the grade that the solver gives it.
func check(t *testing.T, db *store.Store, d store.Deal) solver.Rating {
	t.Helper()
	p, line := must.Get(d.Cards().Start()), must.Get(db.DealLine(t.Context(), d.ID))
	if err := p.Play(line); err != nil || !p.Won() || d.Par != len(line) {
		t.Errorf("the line of %+v does not win: %v", d, err)
	}
	rating := must.Get(solver.New().Rate(t.Context(), d.Cards()))
	if rating.Grade.String() != d.Grade {
		t.Errorf("a deal that is %v is stored as %s", rating.Grade, d.Grade)
	}
	return rating
}

func TestJobProvesFairDailiesAndResumes(t *testing.T) {
	ctx, db := t.Context(), storetest.SQLite(t)
	s := newPool(t, db, monday, 1, limited)
	left := []calendar.Day{monday, monday.Add(3), monday.Add(6)} // one of each grade, since a proof takes a while
	supply(t, s, func(w need) bool { return !slices.Contains(left, w.day) })

	first, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { s.Run(first) })
	for !hasTodays(t, s) {
		time.Sleep(10 * time.Millisecond)
	}
	stop()
	running.Wait()
	before := must.Get(db.Daily(ctx, limited.ID, string(monday)))

	s = newPool(t, db, monday, 1, limited)
	if err := s.fill(ctx); err != nil {
		t.Fatal(err)
	}
	if after := must.Get(db.Daily(ctx, limited.ID, string(monday))); !reflect.DeepEqual(after, before) {
		t.Error("today's deal changed with the restart")
	}
	for _, day := range left {
		d := must.Get(db.Daily(ctx, limited.ID, string(day)))
		if r := check(t, db, d); r.Wins == 0 || r.Grade != gradeFor(day) || d.ClosesAt != noon(day).Add(13*time.Hour).UnixMilli() {
			t.Errorf("the daily of %s is rated %+v and closes at %v", day, r, time.UnixMilli(d.ClosesAt).UTC())
		}
	}
}

func TestPoolIsRenewedForAPlayerWhoHasSeenMostOfIt(t *testing.T) {
	ctx, db := t.Context(), storetest.SQLite(t)
	const size = 6
	s := newPool(t, db, monday, size)
	if _, err := s.Winnable(ctx, limited, "", 0); !apierr.Is(err, apierr.NotReady) {
		t.Errorf("an empty pool gives %v", err)
	}
	supply(t, s, func(need) bool { return true })
	player := storetest.AddGuest(t, db, "Keen")

	seen := map[int64]store.Deal{}
	for range size + 1 {
		deal := must.Get(s.Winnable(ctx, limited, "", player))
		storetest.AddAttempt(t, db, store.NewAttempt{Deal: deal.ID, Account: player})
		seen[deal.ID] = deal
		if len(seen) == size {
			if err := s.fill(ctx); err != nil {
				t.Fatal(err)
			}
		} else if len(seen) > size {
			check(t, db, deal)
		}
	}
	if len(seen) != size+1 {
		t.Errorf("%d games had only %d deals", size+1, len(seen))
	}
	retired := 0
	for _, deal := range seen {
		if must.Get(db.DealByPublicID(ctx, deal.PublicID)).Purpose == store.Retired { // and so keeps its link
			retired++
		}
	}
	if retired != 1 {
		t.Errorf("%d deals made way for the new one", retired)
	}
}

func TestDailyGivesUpItsGradeButNeverItsFairness(t *testing.T) {
	w := need{purpose: store.Daily, grade: "hard"}
	easy, hard, unfair := solver.Rating{Grade: solver.Easy, Wins: 9}, solver.Rating{Grade: solver.Hard, Wins: 1}, solver.Rating{Grade: solver.Expert}
	for misses, want := range map[int][3]bool{0: {false, true, false}, maxMisses + 1: {true, true, false}} {
		if got := [3]bool{w.accepts(easy, misses), w.accepts(hard, misses), w.accepts(unfair, misses)}; got != want {
			t.Errorf("after %d misses it takes an easy, a hard and an unfair deal: %v", misses, got)
		}
	}
}
