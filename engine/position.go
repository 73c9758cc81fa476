package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Foundations holds, for each suit, the ranks that its two foundations have reached, the higher
// first. An empty foundation is 0.
type Foundations [4][2]Rank

// takes reports whether c may go home.
func (f Foundations) takes(c Card) bool {
	pair := f[c.Suit()]
	return pair[0]+1 == c.Rank() || pair[1]+1 == c.Rank()
}

// Position is where every card lies, the order of the stock included. It is a plain value: a copy
// is independent, and equal positions compare equal. Get one from [Deal.Start] or [Layout.Position].
type Position struct {
	game    *Game
	piles   [maxPiles][maxHeight]Card
	heights [maxPiles]uint8
	// talon is the waste from bottom to top, then the stock in the order drawn.
	// A draw and a redeal only move the boundary, turned.
	talon       [maxStock]Card
	talonSize   uint8
	turned      uint8
	passesLeft  uint8
	foundations Foundations
}

// Game returns the rules that the position is played by.
func (p *Position) Game() Game { return *p.game }

// Layout returns a copy of everything in the position.
func (p *Position) Layout() Layout {
	l := Layout{
		Game:        *p.game,
		Piles:       make([][]Card, p.game.Piles),
		Waste:       slices.Clone(p.waste()),
		Stock:       slices.Clone(p.stock()),
		Foundations: p.foundations,
		PassesLeft:  int(p.passesLeft),
	}
	for i := range l.Piles {
		l.Piles[i] = slices.Clone(p.pile(i))
	}
	return l
}

func (p *Position) pile(i int) []Card { return p.piles[i][:p.heights[i]] }
func (p *Position) waste() []Card     { return p.talon[:p.turned] }
func (p *Position) stock() []Card     { return p.talon[p.turned:p.talonSize] }

// Top returns the card on top of a pile or of the waste, or 0 if there is none.
func (p *Position) Top(place Place) Card {
	if i, ok := place.Index(); ok && p.heights[i] > 0 {
		return p.piles[i][p.heights[i]-1]
	}
	if place == Waste && p.turned > 0 {
		return p.talon[p.turned-1]
	}
	return 0
}

// Home returns the number of cards on the foundations.
func (p *Position) Home() (n int) {
	for _, pair := range p.foundations {
		n += int(pair[0] + pair[1])
	}
	return n
}

// Won reports whether every card is home.
func (p *Position) Won() bool { return p.Home() == Cards }

// String draws the position as text, one pile a line.
func (p *Position) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s, home %v, %d redeals left\n", p.game.Name, p.foundations, p.passesLeft)
	for i := range p.game.Piles {
		fmt.Fprintf(&b, "%5d: %v\n", i+1, p.pile(i))
	}
	fmt.Fprintf(&b, "waste: %v\nstock: %v", p.waste(), p.stock())
	return b.String()
}

// take lifts the top card off a place.
func (p *Position) take(from Place) Card {
	c := p.Top(from)
	if i, ok := from.Index(); ok {
		p.heights[i]--
		p.piles[i][p.heights[i]] = 0
		return c
	}
	p.talonSize--
	p.turned--
	copy(p.talon[p.turned:], p.talon[p.turned+1:])
	p.talon[p.talonSize] = 0
	return c
}

// put lays c on a place.
func (p *Position) put(c Card, to Place) {
	switch to {
	case Foundation:
		if pair := &p.foundations[c.Suit()]; pair[0]+1 == c.Rank() {
			pair[0]++
		} else {
			pair[1]++
		}
	case Waste:
		copy(p.talon[p.turned+1:], p.stock())
		p.talon[p.turned] = c
		p.turned++
		p.talonSize++
	default:
		i, _ := to.Index()
		p.piles[i][p.heights[i]] = c
		p.heights[i]++
	}
}

// apply makes a legal move, and returns the card that revert needs.
func (p *Position) apply(m Move) (c Card) {
	switch m {
	case Draw():
		p.turned++
	case Redeal():
		p.turned = 0
		p.passesLeft--
	default:
		c = p.take(m.From)
		p.put(c, m.To)
	}
	return c
}

// revert takes back the last move, for which apply returned c.
func (p *Position) revert(m Move, c Card) {
	switch {
	case m == Draw():
		p.turned--
	case m == Redeal():
		p.turned = p.talonSize
		p.passesLeft++
	case m.To == Foundation:
		if pair := &p.foundations[c.Suit()]; pair[1] == c.Rank() {
			pair[1]--
		} else {
			pair[0]--
		}
		p.put(c, m.From)
	default:
		p.put(p.take(m.To), m.From)
	}
}
