package engine

import (
	"fmt"
	"strconv"
	"strings"
)

// Place is where a card comes from or goes to: a pile's number from 1, or one of the constants.
type Place uint8

// The places that are not piles.
const (
	Waste Place = maxPiles + 1 + iota
	Foundation
	Stock
)

// Pile returns the place of the pile with index i, counted from 0.
func Pile(i int) Place { return Place(i + 1) }

// Index returns a pile's index from 0, and false for any other place.
func (p Place) Index() (int, bool) { return int(p) - 1, p >= 1 && p <= maxPiles }

// String returns the place as a move's notation has it.
func (p Place) String() string {
	switch p {
	case Waste:
		return "w"
	case Foundation:
		return "f"
	default:
		return strconv.Itoa(int(p))
	}
}

// Move takes one card from a place to another, draws or redeals. The zero value is no move.
type Move struct{ From, To Place }

// Draw returns the move that turns the stock's next card.
func Draw() Move { return Move{Stock, Waste} }

// Redeal returns the move that turns the waste over.
func Redeal() Move { return Move{Waste, Stock} }

// ParseMove reads a move in notation: "d", "r", "w-f", "3-11".
func ParseMove(s string) (Move, error) {
	switch s {
	case "d":
		return Draw(), nil
	case "r":
		return Redeal(), nil
	}
	from, to, _ := strings.Cut(s, "-")
	m := Move{parsePlace(from, Waste), parsePlace(to, Foundation)}
	if m.From == 0 || m.To == 0 {
		return Move{}, fmt.Errorf("%.20q is not a move: write d, r, or FROM-TO as in w-f or 3-11", s)
	}
	return m, nil
}

// parsePlace reads a pile's number or the letter of other, and returns 0 for anything else.
func parsePlace(s string, other Place) Place {
	if s == other.String() {
		return other
	}
	if n, err := strconv.ParseUint(s, 10, 8); err == nil && n <= maxPiles && s[0] != '0' {
		return Place(n)
	}
	return 0
}

// String returns the move in notation.
func (m Move) String() string {
	switch m {
	case Draw():
		return "d"
	case Redeal():
		return "r"
	default:
		return m.From.String() + "-" + m.To.String()
	}
}

// MarshalText writes the move in notation.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a move in notation.
func (m *Move) UnmarshalText(text []byte) (err error) {
	*m, err = ParseMove(string(text))
	return err
}

// Line is a sequence of moves.
type Line []Move

// ParseLine reads moves separated by white space.
func ParseLine(s string) (Line, error) {
	var line Line
	for word := range strings.FieldsSeq(s) {
		m, err := ParseMove(word)
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", len(line)+1, err)
		}
		line = append(line, m)
	}
	return line, nil
}

// String returns the moves in notation, separated by spaces.
func (l Line) String() string {
	words := make([]string, len(l))
	for i, m := range l {
		words[i] = m.String()
	}
	return strings.Join(words, " ")
}

// MarshalText writes the line in notation.
func (l Line) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a line in notation.
func (l *Line) UnmarshalText(text []byte) (err error) {
	*l, err = ParseLine(string(text))
	return err
}
