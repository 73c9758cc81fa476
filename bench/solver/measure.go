package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver"
)

// measure adds a game's rows to the tables about whole deals. Each solver goes through its deals once, for all of them.
func (o options) measure(r *report, g engine.Game) error {
	count := 0
	for part, deals := range map[string]int{"strength": o.deals, "speed": o.speed, "par": o.par, "grades": o.par} {
		if o.wants(part) {
			count = max(count, min(deals, o.deals))
		}
	}
	if count == 0 {
		return nil
	}
	deals := dealsFrom(g, o.seed, count)
	ours, err := solve(o.command(o.positions), deals)
	if err != nil {
		return err
	}
	var theirs run
	if other := strings.Fields(o.other); len(other) > 0 && o.speed > 0 {
		theirs, err = solve(other, deals[:min(o.speed, count)])
	}
	if err == nil {
		err = agree(ours, theirs)
	}
	if err == nil && o.wants("strength") {
		r.addStrength(g, ours, theirs)
	}
	if err == nil && o.wants("speed") && theirs.results != nil {
		err = o.compareSpeed(r, g, deals[:len(theirs.results)], ours, theirs)
	}
	deals = deals[:min(o.par, count)]
	if err == nil && o.wants("par") {
		err = r.measurePar(g, deals, ours, theirs)
	}
	if err == nil && o.wants("grades") {
		err = r.measureGrades(g, deals, ours)
	}
	return err
}

// compareSpeed finds a budget at which Sesame wins as many deals as the other solver, and compares their times.
// Full is Sesame's run with the whole budget.
func (o options) compareSpeed(r *report, g engine.Game, deals []engine.Deal, full, theirs run) error {
	wanted, budget := theirs.count(solver.Winnable), o.positions
	full.results = full.results[:len(deals)]
	if costs := full.winningCosts(); wanted > 0 && wanted <= len(costs) {
		budget = costs[wanted-1] // only a guess, since a solve sizes its last beam by its budget
	}
	for {
		ours, err := solve(o.command(budget), deals)
		if err != nil {
			return err
		}
		if ours.count(solver.Winnable) >= wanted || budget == o.positions {
			r.addSpeed(g, budget, ours, theirs)
			return nil
		}
		budget = min(budget+budget/16+1, o.positions)
	}
}

// winningCosts returns the positions that each win took, the fewest first.
func (r run) winningCosts() (costs []int) {
	for _, result := range r.results {
		if result.Verdict == solver.Winnable {
			costs = append(costs, result.Positions)
		}
	}
	slices.Sort(costs)
	return costs
}

// lengths holds the moves in each kind of line, for the same deals.
type lengths struct{ found, quick, short, other []int }

// measurePar shortens the lines of the deals that both solvers won, as the server does for practice and for a daily.
func (r *report) measurePar(g engine.Game, deals []engine.Deal, ours, theirs run) error {
	var l lengths
	s := solver.New()
	for i, d := range deals {
		found := ours.results[i].Line
		theyWon := i < len(theirs.results) && theirs.results[i].Verdict == solver.Winnable
		if ours.results[i].Verdict != solver.Winnable || theirs.results != nil && !theyWon {
			continue
		}
		start, err := d.Start()
		if err != nil {
			return err
		}
		quick, err := s.ShortenWithin(context.Background(), start, found, solver.QuickBudget)
		if err != nil {
			return err
		}
		short, err := s.Shorten(context.Background(), start, found) // which replays its line
		if err != nil {
			return err
		}
		l.found, l.quick, l.short = append(l.found, len(found)), append(l.quick, len(quick)), append(l.short, len(short))
		if theyWon {
			l.other = append(l.other, len(theirs.results[i].Line))
		}
	}
	r.addPar(g, l)
	return nil
}

// measureGrades grades the deals that Sesame won.
func (r *report) measureGrades(g engine.Game, deals []engine.Deal, ours run) error {
	var ratings []solver.Rating
	s := solver.New()
	for i, d := range deals {
		if ours.results[i].Verdict != solver.Winnable {
			continue
		}
		rating, err := s.Rate(context.Background(), d)
		if err != nil {
			return err
		}
		ratings = append(ratings, rating)
	}
	r.addGrades(g, ratings)
	return nil
}

func (o options) command(budget int) []string {
	return []string{o.sesame, "solve", "--json", "--workers", "1", "--positions", strconv.Itoa(budget)}
}

// agree refuses a deal that one solver wins and the other calls lost.
func agree(ours, theirs run) error {
	for i, result := range theirs.results {
		if our, their := ours.results[i], result.Verdict; our.Verdict != their && our.Verdict != solver.Unknown && their != solver.Unknown {
			return fmt.Errorf("deal %d is %v to Sesame, but %v to the other solver", i+1, our.Verdict, their)
		}
	}
	return nil
}

// dealsFrom returns the deals that sesame deal prints for the same seed and count.
func dealsFrom(g engine.Game, seed engine.Seed, count int) []engine.Deal {
	deals := make([]engine.Deal, count)
	for i := range deals {
		deals[i] = g.Deal(seed)
		for k := len(seed) - 1; k >= 0; k-- {
			seed[k]++
			if seed[k] != 0 {
				break
			}
		}
	}
	return deals
}
