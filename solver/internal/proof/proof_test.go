package proof

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/board"
	"github.com/sesame/sesame/solver/internal/meter"
	"github.com/sesame/sesame/solver/internal/solvertest"
)

// Plain search has no safe moves, no jams and no layers, so this tries every rule against it.
func TestPlainSearchConfirmsEachLoss(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	unlimited := meter.New(t.Context(), math.MaxInt)
	s := Search{Table: new(board.Table), Meter: &unlimited}
	for _, g := range engine.Games() {
		for checked := 0; checked < solvertest.Cases(60); {
			p := solvertest.Late(g, random)
			root := s.Table.Set(&p)
			if _, safe := s.Table.SafeMove(&root); !safe && checked%2 == 0 {
				continue
			}
			lost := s.Lost(root, 40)
			if !lost {
				continue
			}
			if winnable, sure := solvertest.Winnable(p, 500); winnable {
				t.Fatalf("called lost:\n%v", &p)
			} else if sure {
				checked++
			}
		}
	}
}

func TestNoPileOfAJammedBoardCanBeEmptied(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	emptied := func(p *engine.Position) bool {
		return slices.ContainsFunc(p.Layout().Piles, func(pile []engine.Card) bool { return len(pile) == 0 })
	}
	var table board.Table
	for _, g := range engine.Games() {
		for checked := 0; checked < solvertest.Cases(100); {
			p := solvertest.Late(g, random)
			if b := table.Set(&p); !Jammed(&table, &b) {
				continue
			}
			if reached, _ := solvertest.Reaches(p, 100, emptied); reached {
				t.Fatalf("called jammed:\n%v", &p)
			}
			checked++
		}
	}
}

// Random play from a deal empties a pile now and then, across long stocks and a redeal.
func TestNoBoardIsJammedOnTheWayToAnEmptyPile(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var table board.Table
	for _, g := range engine.Games() {
		for n, checked := 0, 0; checked < solvertest.Cases(100); n++ {
			p := solvertest.Start(g, n)
			_, line := solvertest.Wander(p, 300, random)
			b, jammed := table.Set(&p), false
			for _, m := range line {
				jammed = jammed || Jammed(&table, &b)
				table.Apply(&b, m)
				if table.Empty(&b) > 0 {
					checked++
					if jammed {
						t.Fatalf("%s deal %d was called jammed along %v", g.ID, n, line)
					}
					break
				}
			}
		}
	}
}

func TestACutSearchProvesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var m meter.Meter
	s := Search{Table: new(board.Table), Meter: &m}
	for checked := 0; checked < 20; {
		p := solvertest.Late(engine.Games()[2], random)
		root := s.Table.Set(&p)
		m = meter.New(t.Context(), 2000)
		lost := s.Lost(root, 2000)
		if !lost || m.Used() < 10 {
			continue
		}
		checked++
		short := m.Used() - 1
		m = meter.New(t.Context(), 2000)
		lost = s.Lost(root, short)
		if lost || m.Used() > short {
			t.Fatalf("a limit of %d gave a proof or was passed: %d used", short, m.Used())
		}
		m = meter.New(t.Context(), short)
		lost = s.Lost(root, 2000)
		if lost {
			t.Fatalf("a budget of %d gave a proof that takes more", short)
		}
	}
}
