package engine

import (
	"fmt"
	"strings"
)

// Suit is one of the four suits.
type Suit uint8

// The suits, in the order of their letters.
const (
	Clubs Suit = iota
	Diamonds
	Hearts
	Spades
)

// Red reports whether the suit is diamonds or hearts.
func (s Suit) Red() bool { return s == Diamonds || s == Hearts }

// String returns the suit's letter.
func (s Suit) String() string { return suitLetters[s&3 : s&3+1] }

// Rank runs from [Ace] to [King].
type Rank uint8

// The lowest and the highest rank.
const (
	Ace  Rank = 1
	King Rank = 13
)

// Cards is the number of cards in every game: two decks.
const Cards = 104

const (
	rankLetters = "A23456789TJQK"
	suitLetters = "CDHS"
)

// Card is a rank and a suit. Twins, the same card from either deck, are equal.
// The zero value is no card, and every card is below 64.
type Card uint8

// NewCard returns the card of that rank and suit.
func NewCard(r Rank, s Suit) Card { return Card(r)<<2 | Card(s) }

// ParseCard reads a card in notation, such as "TD".
func ParseCard(s string) (Card, error) {
	if len(s) == 2 {
		rank, suit := strings.IndexByte(rankLetters, s[0]), strings.IndexByte(suitLetters, s[1])
		if rank >= 0 && suit >= 0 {
			return NewCard(Rank(rank+1), Suit(suit)), nil
		}
	}
	return 0, fmt.Errorf("%.20q is not a card: write a rank (%s) and a suit (%s)", s, rankLetters, suitLetters)
}

// Rank returns the card's rank.
func (c Card) Rank() Rank { return Rank(c >> 2) }

// Suit returns the card's suit.
func (c Card) Suit() Suit { return Suit(c & 3) }

func (c Card) valid() bool { return c.Rank() >= Ace && c.Rank() <= King }

// String returns the card in notation, or "--" for no card.
func (c Card) String() string {
	if !c.valid() {
		return "--"
	}
	return string([]byte{rankLetters[c.Rank()-1], suitLetters[c.Suit()]})
}

// MarshalText writes the card in notation.
func (c Card) MarshalText() ([]byte, error) {
	if !c.valid() {
		return nil, fmt.Errorf("%d is not a card", uint8(c))
	}
	return []byte(c.String()), nil
}

// UnmarshalText reads a card in notation.
func (c *Card) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCard(string(text))
	return err
}

// cardSet has one bit for each card, twins sharing theirs.
type cardSet uint64

func (s cardSet) has(c Card) bool { return s>>c&1 != 0 }

func setOf(cards ...Card) (s cardSet) {
	for _, c := range cards {
		s |= 1 << c
	}
	return s
}
