package engine

import (
	"errors"
	"fmt"
)

// Apply makes the move. If the rules forbid it, the error says why and nothing changes.
// The error never names a card in the stock.
func (p *Position) Apply(m Move) error {
	if err := p.check(m); err != nil {
		return err
	}
	p.apply(m)
	return nil
}

// Play makes all the moves of a line, or none: the error names the first illegal one.
func (p *Position) Play(line Line) error {
	next := *p
	for i, m := range line {
		if err := next.Apply(m); err != nil {
			return fmt.Errorf("move %d (%v): %w", i+1, m, err)
		}
	}
	*p = next
	return nil
}

func (p *Position) check(m Move) error {
	switch m {
	case Draw():
		if len(p.stock()) == 0 {
			return errors.New("the stock is empty")
		}
		return nil
	case Redeal():
		return p.checkRedeal()
	}
	switch {
	case m.From != Waste && !p.hasPile(m.From):
		return fmt.Errorf("%s has no pile %v", p.game.Name, m.From)
	case m.To != Foundation && !p.hasPile(m.To):
		return fmt.Errorf("%s has no pile %v", p.game.Name, m.To)
	}
	c, parent := p.Top(m.From), p.Top(m.To)
	switch {
	case c == 0 && m.From == Waste:
		return errors.New("the waste is empty")
	case c == 0:
		return fmt.Errorf("pile %v is empty", m.From)
	case m.To == Foundation && !p.foundations.takes(c):
		return fmt.Errorf("no foundation takes %v", c)
	case parent != 0 && !p.game.children(parent).has(c):
		return fmt.Errorf("%v does not go on %v", c, parent)
	}
	return nil
}

func (p *Position) checkRedeal() error {
	switch {
	case p.passesLeft == 0:
		return errors.New("no redeal is left")
	case len(p.stock()) > 0:
		return errors.New("the stock is not empty yet")
	case p.turned == 0:
		return errors.New("the waste is empty")
	}
	return nil
}

func (p *Position) hasPile(place Place) bool {
	i, ok := place.Index()
	return ok && i < p.game.Piles
}

// Moves returns every legal move: those of each pile in turn, those of the waste, then the draw or redeal.
func (p *Position) Moves() []Move {
	var moves []Move
	for from := Pile(0); from <= Waste; from++ {
		c := p.Top(from)
		if c == 0 {
			continue
		}
		if p.foundations.takes(c) {
			moves = append(moves, Move{from, Foundation})
		}
		for i := range p.game.Piles {
			if parent := p.Top(Pile(i)); parent == 0 || p.game.children(parent).has(c) {
				moves = append(moves, Move{from, Pile(i)})
			}
		}
	}
	if len(p.stock()) > 0 {
		return append(moves, Draw())
	}
	if p.passesLeft > 0 && p.turned > 0 {
		return append(moves, Redeal())
	}
	return moves
}

// Safe reports whether c can go home without ever costing the game. That holds when both
// foundations of its suit have reached the rank below, so that its twin can follow it, and no card
// is left that could need it as a parent. An Ace needs none: a foundation always waits for it.
func (p *Position) Safe(c Card) bool {
	if !c.valid() || p.foundations[c.Suit()][1]+1 != c.Rank() {
		return false
	}
	below := c.Rank() - 1
	for suit, pair := range p.foundations {
		if below > Ace && pair[1] < below && p.game.children(c).has(NewCard(below, Suit(suit))) {
			return false
		}
	}
	return true
}

// Finish returns the moves of auto complete, or nil where it does not apply. It applies once stock
// and waste are empty and no pile's ranks rise toward its top. The lowest card left is then always
// on top of a pile, and all lower ranks are home, so the line always wins.
func (p *Position) Finish() Line {
	if p.talonSize > 0 {
		return nil
	}
	for i := range p.game.Piles {
		pile := p.pile(i)
		for k := 1; k < len(pile); k++ {
			if pile[k].Rank() > pile[k-1].Rank() {
				return nil
			}
		}
	}
	var line Line
	next := *p
	for rank := Ace; rank <= King; rank++ {
		for i := range p.game.Piles {
			for next.Top(Pile(i)).Rank() == rank {
				m := Move{Pile(i), Foundation}
				next.apply(m)
				line = append(line, m)
			}
		}
	}
	return line
}
