package network

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/board"
	"github.com/sesame/sesame/solver/internal/feature"
	"github.com/sesame/sesame/solver/internal/solvertest"
)

// plainCost uses no memory of other boards, and no assembly.
func plainCost(table *board.Table, w *Weights, b *board.Board) int32 {
	var (
		r     feature.Reader
		total sum
	)
	r.Set(table)
	list := r.Contacts(r.Waste(r.Stock(nil, b), b), b)
	for _, p := range b.Piles {
		if p != 0 {
			list = r.Pile(list, b, p)
		}
	}
	gatherGo(&total, &w.Rows, list)
	return -finishGo(&w.Head, []*sum{&total}) / One
}

func TestMemoryAndAssemblyChangeNoCost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	table, judge := new(board.Table), new(Judge)
	for _, g := range engine.Games() {
		for n := range solvertest.Scale(10) {
			for _, p := range []engine.Position{solvertest.Start(g, n), solvertest.Late(g, random)} {
				b := table.Set(&p)
				judge.Set(table, For(g))
				_, line := solvertest.Wander(p, 200, random)
				for _, m := range line {
					table.Apply(&b, m)
					if got, want := judge.Cost(&b), plainCost(table, For(g), &b); got != want {
						t.Fatalf("%s: cost %d, but plainly %d", g.ID, got, want)
					}
				}
			}
		}
	}
}

func TestCostIgnoresTheNamesOfSuitsAndTheOrderOfPiles(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	cost := func(p *engine.Position) int32 {
		var table board.Table
		b := table.Set(p)
		return plainCost(&table, For(p.Game()), &b)
	}
	for _, g := range engine.Games() {
		p, _ := solvertest.Wander(solvertest.Start(g, 0), 60, random)
		l := p.Layout()
		for _, cards := range append([][]engine.Card{l.Waste, l.Stock}, l.Piles...) {
			for i := range cards {
				cards[i] ^= 1 // clubs for diamonds, and hearts for spades
			}
		}
		f := l.Foundations
		l.Foundations, l.Piles[0], l.Piles[5] = engine.Foundations{f[1], f[0], f[3], f[2]}, l.Piles[5], l.Piles[0]
		if renamed, err := l.Position(); err != nil || cost(&renamed) != cost(&p) {
			t.Errorf("%s: cost %d became %d, %v", g.ID, cost(&p), cost(&renamed), err)
		}
	}
}

func TestWeightsAreReadAsWritten(t *testing.T) {
	var file bytes.Buffer
	w := For(engine.Games()[0])
	if err := w.Write(&file); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(bytes.NewReader(file.Bytes()[:file.Len()/2])); err == nil || !strings.Contains(err.Error(), "EOF") {
		t.Errorf("half a file gave %v", err)
	}
	if back, err := Read(&file); err != nil || *back != *w {
		t.Errorf("the weights came back changed: %v", err)
	}
}
