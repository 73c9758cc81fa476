package engine_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/sesame/sesame/engine"
)

var updateVectors = flag.Bool("update", false, "rewrite the vectors that the browser's rules are tested against")

const vectorsFile = "../web/client/src/rules/vectors.jsonl"

// vector is a game for the browser's copy of the rules to replay.
type vector struct {
	Rules engine.Game  `json:"rules"`
	Deal  engine.Deal  `json:"deal"`
	Steps []vectorStep `json:"steps"`
}

// vectorStep is an action. Every few steps also say what the engine sees after it.
type vectorStep struct {
	Action string       `json:"action"`
	View   *engine.View `json:"view,omitempty"`
	Legal  string       `json:"legal,omitempty"`
	Safe   []string     `json:"safe,omitempty"` // the places whose top card is safe
	Finish string       `json:"finish,omitempty"`
}

func TestBrowserVectorsAreFresh(t *testing.T) {
	var want bytes.Buffer
	out := json.NewEncoder(&want)
	for _, g := range engine.Games() {
		for _, deal := range []engine.Deal{g.Deal(engine.Seed{15: 1}), nearlySorted(g)} {
			if err := out.Encode(wander(t, deal)); err != nil {
				t.Fatal(err)
			}
		}
	}
	if *updateVectors {
		if err := os.WriteFile(vectorsFile, want.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(vectorsFile)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got, want.Bytes()) {
		t.Errorf("%s is stale: run go test ./engine -run Vectors -update", vectorsFile)
	}
}

// nearlySorted returns a deal with the high cards at the bottom of the piles and the low ones first
// in the stock. Aimless play never gets far in a shuffled deal; in this one it reaches auto complete.
func nearlySorted(g engine.Game) engine.Deal {
	d := g.Deal(engine.Seed{15: 2})
	cards := slices.Concat(append(d.Piles, d.Stock)...)
	slices.SortStableFunc(cards, func(a, b engine.Card) int { return int(b.Rank()) - int(a.Rank()) })
	for i, c := range cards[:g.Piles*g.Depth] {
		d.Piles[i%g.Piles][i/g.Piles] = c
	}
	d.Stock = cards[g.Piles*g.Depth:]
	slices.Reverse(d.Stock)
	return d
}

// wander plays a deal at random, with a liking for the foundations.
func wander(t *testing.T, deal engine.Deal) vector {
	t.Helper()
	start, err := deal.Start()
	if err != nil {
		t.Fatal(err)
	}
	table, random := engine.NewTable(start), rand.New(rand.NewPCG(1, 2))
	v := vector{Rules: deal.Game, Deal: deal}
	for n := 1; n <= 240 && table.Status() == engine.Playing; n++ {
		action := nextAction(table, random, n)
		if err := table.Do(action); err != nil {
			t.Fatal(err)
		}
		step, p := vectorStep{Action: action.String()}, table.Position()
		if n%16 == 0 || p.Finish() != nil || table.Status() != engine.Playing || step.Action == "r" {
			step.observe(p)
		}
		v.Steps = append(v.Steps, step)
	}
	return v
}

func nextAction(table *engine.Table, random *rand.Rand, n int) engine.Action {
	p := table.Position()
	moves := p.Moves()
	pick := moves[random.IntN(len(moves))]
	switch home := slices.IndexFunc(moves, func(m engine.Move) bool { return m.To == engine.Foundation }); {
	case n == 10:
		return engine.Action{Kind: engine.Restart}
	case n%31 == 0:
		return engine.Action{Kind: engine.Undo, Count: 1 + n%3}
	case p.Finish() != nil:
		return engine.Action{Kind: engine.Finish}
	case home >= 0:
		pick = moves[home]
	case random.IntN(4) > 0:
		pick = moves[len(moves)-1]
	}
	return engine.Action{Line: engine.Line{pick}}
}

func (s *vectorStep) observe(p engine.Position) {
	view := p.View()
	s.View, s.Legal, s.Finish = &view, engine.Line(p.Moves()).String(), p.Finish().String()
	for place := engine.Pile(0); place <= engine.Waste; place++ {
		if p.Safe(p.Top(place)) {
			s.Safe = append(s.Safe, place.String())
		}
	}
}
