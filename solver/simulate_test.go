package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/solver/internal/solvertest"
)

// reordered returns p with its stock shuffled, but for the first few cards.
func reordered(p engine.Position, kept int, random *rand.Rand) engine.Position {
	l := p.Layout()
	rest := l.Stock[kept:]
	random.Shuffle(len(rest), func(i, k int) { rest[i], rest[k] = rest[k], rest[i] })
	return must.Get(l.Position())
}

// throughDraw returns a line up to and including its nth draw.
func throughDraw(line engine.Line, n int) engine.Line {
	for i, m := range line {
		if m == engine.Draw() {
			n--
		}
		if n == 0 {
			return line[:i+1]
		}
	}
	return line
}

func TestBlindMovesDependOnlyOnTheCardsSeen(t *testing.T) {
	s, random := New(), rand.New(rand.NewPCG(1, 2))
	for i, g := range engine.Games()[:solvertest.Scale(5)] {
		for level := Level(1); level <= MaxLevel; level++ {
			start := solvertest.Start(g, i)
			kept := random.IntN(start.View().Stock - 8)
			a := must.Get(s.Simulate(t.Context(), start, level, 0))
			b := must.Get(s.Simulate(t.Context(), reordered(start, kept, random), level, 0))
			// The choice to draw the first card that differs is still made blind.
			same := throughDraw(a.Line, kept+1)
			if !slices.Equal(same, throughDraw(b.Line, kept+1)) || !slices.Equal(a.Doubt[:len(same)], b.Doubt[:len(same)]) {
				t.Errorf("%s, level %d: the stock's order after %d cards changes\n%v to\n%v", g.Name, level, kept, same, b.Line)
			}
			if slices.Equal(a.Line, b.Line) {
				t.Errorf("%s, level %d: even the cards drawn change nothing", g.Name, level)
			}
		}
	}
}

func TestAdviceDependsOnlyOnTheCardsSeen(t *testing.T) {
	s, random := New(), rand.New(rand.NewPCG(3, 4))
	for i, g := range engine.Games() {
		p := solvertest.Start(g, i)
		must.OK(t, p.Play(throughDraw(must.Get(s.Simulate(t.Context(), p, 2, 0)).Line, 5+10*i)))
		q := reordered(p, 0, random)
		a, b := must.Get(s.Advise(t.Context(), p)), must.Get(s.Advise(t.Context(), q))
		if !reflect.DeepEqual(a, b) || a.Chance <= 0 || a.Chance >= 1 || a.Line[len(a.Line)-1] != engine.Draw() {
			t.Errorf("%s: the advice is %v, and with another order %v", g.Name, a, b)
		}
		if a, b := must.Get(s.ChanceIfDrawing(t.Context(), p)), must.Get(s.ChanceIfDrawing(t.Context(), q)); a != b {
			t.Errorf("%s: a draw is worth %v, and with another order %v", g.Name, a, b)
		}
		must.OK(t, p.Play(a.Line[:len(a.Line)-1]))
		if drawing := must.Get(s.ChanceIfDrawing(t.Context(), p)); drawing < a.Chance-.02 || drawing > a.Chance+.02 {
			t.Errorf("%s: following advice of %v leaves %v", g.Name, a.Chance, drawing)
		}
	}
}

func TestEachLevelIsStrongerThanTheLast(t *testing.T) {
	if solvertest.Scale(5) < 5 {
		t.Skip("too slow under the race detector")
	}
	s, weaker := New(), -1
	for level := Level(1); level <= MaxLevel; level++ {
		home := 0
		for n := range 12 {
			p := solvertest.Start(engine.Games()[0], n)
			game := must.Get(s.Simulate(t.Context(), p, level, 0))
			must.OK(t, p.Play(game.Line))
			if game.Won != p.Won() || len(game.Doubt) != len(game.Line) {
				t.Fatalf("level %d, deal %d: %+v", level, n, game)
			}
			home += p.Home()
		}
		if home <= weaker {
			t.Errorf("level %d gets %d cards home, and the one below %d", level, home, weaker)
		}
		weaker = home
	}
}

func TestBlindPlayFromLatePositions(t *testing.T) {
	s, random := New(), rand.New(rand.NewPCG(5, 6))
	for n := range solvertest.Scale(100) {
		p := solvertest.Late(engine.Games()[n%5], random)
		must.Get(s.Simulate(t.Context(), p, Level(1+n/5%4), 0)) // it replays its own line
		advice := must.Get(s.Advise(t.Context(), p))
		must.OK(t, p.Play(advice.Line))
		if advice.Chance == 1 && !p.Won() {
			t.Errorf("certain advice does not win: %v", advice.Line)
		}
	}
}

func TestStylesAreDifferentPlayers(t *testing.T) {
	s, start := New(), solvertest.Start(engine.Games()[1], 0)
	for level := Level(1); level <= MaxLevel; level++ {
		play := func(style uint64) engine.Line { return must.Get(s.Simulate(t.Context(), start, level, style)).Line }
		first, other, again := play(1), play(2), play(1)
		if slices.Equal(first, other) || !slices.Equal(first, again) {
			t.Errorf("level %d: a style must repeat its own game, and no other's", level)
		}
	}
}

func TestSimulateRefuses(t *testing.T) {
	start := solvertest.Start(engine.Games()[0], 0)
	for _, level := range []Level{0, MaxLevel + 1} {
		if _, err := New().Simulate(t.Context(), start, level, 0); err == nil {
			t.Errorf("level %d plays", level)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New().Simulate(ctx, start, MaxLevel, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled game gives %v", err)
	}
}
