package dealpool

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/race/calendar"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/solver"
)

const (
	daysAhead   = 7
	reserveSize = 3 // for rooms, of each game and grade
	gradeShare  = 8 // each grade has at least one in this many of a pool's deals
)

// A need is a proved deal that is lacking.
type need struct {
	game     engine.Game
	purpose  store.Purpose
	grade    string       // empty for any
	day      calendar.Day // of a daily
	replaces bool         // it takes the place of a deal that has been played
}

// urgency orders the needs, the most pressing first.
type urgency int

const (
	todaysDaily     urgency = iota
	raceAwaited             // a tournament's next round has no deal
	practiceAwaited         // nor has a game that a player has asked for
	gameHasNone             // a game has nothing to practise, or nothing to race on
	gradeHasNone            // the same, for one of its grades
	comingDaily
	topUpReserve // and replacing played deals
	topUpGrade
	topUpPool
)

type rankedNeed struct {
	need
	urgency urgency
	have    int // among needs of the same urgency, the emptiest group goes first
}

// needs returns what is lacking, the most pressing first. It works that out from the database, which is how
// the job resumes after a restart and shares its work with other nodes.
func (p *Pool) needs(ctx context.Context) ([]need, error) {
	dailies, err := p.lackingDailies(ctx)
	if err != nil {
		return nil, err
	}
	stock, err := p.lackingStock(ctx)
	if err != nil {
		return nil, err
	}
	all := slices.Concat(dailies, stock)
	p.mu.Lock()
	for n := range p.replacements {
		all = append(all, rankedNeed{n, topUpReserve, 0})
	}
	p.mu.Unlock()
	slices.SortStableFunc(all, func(a, b rankedNeed) int {
		return cmp.Or(cmp.Compare(a.urgency, b.urgency), cmp.Compare(a.have, b.have))
	})
	needs := make([]need, len(all))
	for i, r := range all {
		needs[i] = r.need
	}
	return needs, nil
}

func (p *Pool) lackingDailies(ctx context.Context) (lacking []rankedNeed, err error) {
	today := p.config.Calendar.Today()
	stored, err := p.config.Store.Dailies(ctx, string(today), string(today.Add(daysAhead)))
	if err != nil {
		return nil, err
	}
	for ahead := range daysAhead + 1 {
		day, urgency := today.Add(ahead), comingDaily
		if day == today {
			urgency = todaysDaily
		}
		for _, g := range p.config.Lineup().On(day) {
			if !slices.ContainsFunc(stored, func(d store.Deal) bool { return d.Game == g && d.Day == string(day) }) {
				lacking = append(lacking, rankedNeed{need{game: g, purpose: store.Daily, grade: gradeFor(day).String(), day: day}, urgency, 0})
			}
		}
	}
	return lacking, nil
}

// gradeFor makes the dailies harder as the week goes on.
func gradeFor(day calendar.Day) solver.Grade {
	switch day.Weekday() {
	case time.Monday, time.Tuesday:
		return solver.Easy
	case time.Saturday, time.Sunday:
		return solver.Hard
	default:
		return solver.Medium
	}
}

// lackingStock returns what the pools and the reserves lack.
func (p *Pool) lackingStock(ctx context.Context) (lacking []rankedNeed, err error) {
	counts, err := p.config.Store.CountProvedDeals(ctx)
	if err != nil {
		return nil, err
	}
	check := func(n need, have, want int, ifNone, ifFew urgency) {
		if have == 0 {
			lacking = append(lacking, rankedNeed{n, p.urgencyIfNone(n, ifNone), have})
		} else if have < want {
			lacking = append(lacking, rankedNeed{n, ifFew, have})
		}
	}
	size := p.config.Size
	for _, g := range engine.Games() {
		inPool, inReserve := 0, 0
		for grade := solver.Easy; grade <= solver.Expert; grade++ {
			pool := counts[store.DealGroup{Purpose: store.Pool, Game: g.ID, Grade: grade.String()}]
			reserve := counts[store.DealGroup{Purpose: store.Reserve, Game: g.ID, Grade: grade.String()}]
			check(need{game: g, purpose: store.Pool, grade: grade.String()}, pool, size/gradeShare, gradeHasNone, topUpGrade)
			check(need{game: g, purpose: store.Reserve, grade: grade.String()}, reserve, min(reserveSize, size), gradeHasNone, topUpReserve)
			inPool, inReserve = inPool+pool, inReserve+reserve
		}
		check(need{game: g, purpose: store.Pool}, inPool, size, gameHasNone, topUpPool)
		check(need{game: g, purpose: store.Reserve}, inReserve, 1, gameHasNone, gameHasNone)
	}
	return lacking, nil
}
