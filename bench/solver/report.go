package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver"
)

// report is tables in Markdown.
type report struct {
	strength, settled, speed, par, pools, grades, blind, fit table
	forecasts                                                []forecast
}

type table [][]any // the heading first

const none = "–"

func newReport() *report {
	return &report{
		strength: table{{"Game", "Deals", "Winnable", "Unwinnable", "Unknown", "Median positions to win", "CPU a deal", "Other: winnable"}},
		settled:  table{{"Game", "Positions", "Budget", "Count", "Winnable", "Unwinnable", "Unknown", "Settled"}},
		speed:    table{{"Game", "Deals", "Other: wins", "Other: CPU", "Budget", "Wins", "CPU", "Times as fast"}},
		par:      table{{"Game", "Deals won", "Median line", "Quickly shortened", "Shortened", "Other", "Shorter by"}},
		pools:    table{{"Pool", "Release: deals", "Release: CPU", "Deals", "CPU", "Share of the release's"}},
		grades:   table{{"Game", "Deals won", "Easy", "Medium", "Hard", "Expert", "Blind plays won"}},
		blind:    table{{"Game", "Deals", "Level 1", "Level 2", "Level 3", "Level 4", "Level 5", "CPU a game at level 5"}},
		fit:      table{{"Game", "Curve left to fit: stock hidden", "Stock seen", "Worst tenth"}},
	}
}

func (r *report) addStrength(g engine.Game, ours, theirs run) {
	n := len(ours.results)
	r.strength = append(r.strength, []any{
		g.Name, n, share(ours.count(solver.Winnable), n), share(ours.count(solver.Unwinnable), n), share(ours.count(solver.Unknown), n),
		median(ours.winningCosts()), fmt.Sprintf("%.1f ms", 1000*ours.cpu.Seconds()/float64(n)), share(theirs.count(solver.Winnable), len(theirs.results)),
	})
}

func (r *report) addSpeed(g engine.Game, budget int, ours, theirs run) {
	ratio := none
	if ours.count(solver.Winnable) >= theirs.count(solver.Winnable) {
		ratio = fmt.Sprintf("%.1f", theirs.cpu.Seconds()/ours.cpu.Seconds())
	}
	r.speed = append(r.speed, []any{
		g.Name, len(ours.results), theirs.count(solver.Winnable), fmt.Sprintf("%.1f s", theirs.cpu.Seconds()),
		budget, ours.count(solver.Winnable), fmt.Sprintf("%.1f s", ours.cpu.Seconds()), ratio,
	})
}

func (r *report) addPar(g engine.Game, l lengths) {
	other := median(l.other)
	row := []any{g.Name, len(l.short), median(l.found), median(l.quick), median(l.short), none, share(other-median(l.short), other)}
	if l.other != nil {
		row[5] = other
	}
	r.par = append(r.par, row)
}

func (r *report) addGrades(g engine.Game, ratings []solver.Rating) {
	deals, wins, plays := map[solver.Grade]int{}, 0, 0
	for _, rating := range ratings {
		deals[rating.Grade]++
		wins, plays = wins+rating.Wins, plays+rating.Plays
	}
	row := []any{g.Name, len(ratings)}
	for grade := solver.Easy; grade <= solver.Expert; grade++ {
		row = append(row, share(deals[grade], len(ratings)))
	}
	r.grades = append(r.grades, append(row, share(wins, plays)))
}

func (r *report) String() string {
	var b strings.Builder
	for _, t := range []table{r.strength, r.settled, r.speed, r.par, r.pools, r.grades, r.blind, calibration(r.forecasts), r.fit} {
		if len(t) == 1 {
			continue
		}
		for i, row := range t {
			for _, cell := range row {
				fmt.Fprintf(&b, "| %v ", cell)
			}
			b.WriteString("|\n")
			if i == 0 {
				b.WriteString(strings.Repeat("| --- ", len(row)) + "|\n")
			}
		}
		b.WriteString("\n")
	}
	return b.String()
}

func share(part, whole int) string {
	if whole == 0 {
		return none
	}
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole))
}

// median takes the lower of two middle values, and is 0 if there are none.
func median(values []int) int {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[(len(values)-1)/2]
}
