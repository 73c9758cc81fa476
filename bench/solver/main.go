// Command solver measures the strength, speed, par and grades of "sesame solve", and runs another
// solver beside it on the same deals. It also measures the blind player and its chances. solver.md and
// blind-player.md in docs/contributors explain the tables that it prints.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/sesame/sesame/engine"
)

type options struct {
	sesame, other, release string
	games, only            string
	seed                   engine.Seed
	deals, positions       int
	speed, par, pool       int
	midGames, whole        int
}

// parts are what -only chooses from.
var parts = []string{"strength", "speed", "par", "grades", "settled", "pools", "blind"}

func (o options) wants(part string) bool {
	only := strings.Split(strings.ReplaceAll(o.only, "solver", "strength,speed,par,grades"), ",")
	return o.only == "" || slices.Contains(only, part)
}

func main() {
	var o options
	flag.StringVar(&o.sesame, "sesame", "sesame", "the program to measure")
	flag.StringVar(&o.other, "other", "", "another solver's `command`, split at spaces. It reads deals and prints results as sesame solve --json does, on one thread.")
	flag.StringVar(&o.games, "games", "", "ids of games, separated by commas (default all)")
	flag.StringVar(&o.only, "only", "", "some of "+strings.Join(parts, ", ")+", separated by commas (default all). \"solver\" stands for the first four.")
	flag.StringVar(&o.release, "release", "", "an earlier build of Sesame, to fill its pools beside ours")
	flag.IntVar(&o.pool, "pool", 100, "the size of each game's pool; a server's default is 500")
	flag.TextVar(&o.seed, "seed", engine.Seed{12: 1}, "the first deal's seed; it counts up from there")
	flag.IntVar(&o.deals, "deals", 1000, "deals of each game")
	flag.IntVar(&o.positions, "positions", 1_000_000, "Sesame's budget for a deal")
	flag.IntVar(&o.speed, "speed", 1000, "of those deals, how many the other solver gets, and are timed side by side")
	flag.IntVar(&o.par, "par", 200, "of those deals, how many to shorten and grade")
	flag.IntVar(&o.midGames, "mid-games", 200, "deals of each game whose mid-game positions are to be settled")
	flag.IntVar(&o.whole, "whole", 60, "deals of Forty Thieves to be settled at 10,000,000 positions")
	flag.Parse()
	if err := o.run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench/solver:", err)
		os.Exit(1)
	}
}

func (o options) run() error {
	if o.deals < 1 || o.positions < 1 || o.speed < 0 || o.par < 0 {
		return errors.New("-deals and -positions must be at least 1, and -speed and -par at least 0")
	}
	for part := range strings.SplitSeq(o.only, ",") {
		if part != "" && part != "solver" && !slices.Contains(parts, part) {
			return fmt.Errorf("-only has %q, but takes %s and solver", part, strings.Join(parts, ", "))
		}
	}
	games := engine.Games()
	if o.games != "" {
		games = nil
		for id := range strings.SplitSeq(o.games, ",") {
			g, err := engine.FindGame(id)
			if err != nil {
				return err
			}
			games = append(games, g)
		}
	}
	r := newReport()
	for _, g := range games {
		fmt.Fprintf(os.Stderr, "Measuring %s\n", g.Name)
		err := o.measure(r, g)
		if o.wants("settled") && err == nil {
			err = o.measureSettled(r, g)
		}
		if o.wants("blind") && err == nil {
			err = o.measureBlind(r, g)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", g.Name, err)
		}
	}
	if o.wants("pools") {
		fmt.Fprintln(os.Stderr, "Filling the pools")
		if err := o.measurePools(r); err != nil {
			return err
		}
	}
	fmt.Print(r)
	return nil
}
