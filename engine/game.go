package engine

import (
	"fmt"
	"strings"
)

// Build says which cards may go on one of the next higher rank.
type Build string

// The ways to build down a pile.
const (
	InSuit             Build = "suit"
	AlternatingColours Build = "alternating"
)

// Game is the rules of one game, as data. Get one from [Games] or [FindGame].
type Game struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Piles    int    `json:"piles"`
	Depth    int    `json:"depth"` // cards dealt to each pile
	Build    Build  `json:"build"`
	Passes   int    `json:"passes"` // through the stock: one more than the redeals
	AcesHome bool   `json:"aces_home"`
}

var games = [...]Game{
	{ID: "lower-48", Name: "Lower 48", Piles: 8, Depth: 5, Build: AlternatingColours, Passes: 2},
	{ID: "limited", Name: "Limited", Piles: 12, Depth: 3, Build: InSuit, Passes: 1},
	{ID: "forty-thieves", Name: "Forty Thieves", Piles: 10, Depth: 4, Build: InSuit, Passes: 1},
	{ID: "lucas", Name: "Lucas", Piles: 13, Depth: 3, Build: InSuit, Passes: 1, AcesHome: true},
	{ID: "forty-and-eight", Name: "Forty and Eight", Piles: 8, Depth: 5, Build: InSuit, Passes: 2},
}

// Bounds over all games.
const (
	maxPiles  = 13
	maxHeight = 17 // five dealt cards with a King on top, built down to the Ace
	maxStock  = 68
)

// Games returns the five games, the headline ones first.
func Games() []Game { return append([]Game(nil), games[:]...) }

// FindGame returns the game with that id, or an error that lists the ids.
func FindGame(id string) (Game, error) {
	for _, g := range games {
		if g.ID == id {
			return g, nil
		}
	}
	ids := make([]string, len(games))
	for i, g := range games {
		ids[i] = g.ID
	}
	return Game{}, fmt.Errorf("unknown game %.40q: choose from %s", id, strings.Join(ids, ", "))
}

// shared returns the package's own copy of g, so that equal positions compare equal.
func (g Game) shared() (*Game, error) {
	for i := range games {
		if games[i] == g {
			return &games[i], nil
		}
	}
	return nil, fmt.Errorf("the rules given for %.40q are not those of a known game", g.ID)
}

// Stock returns the number of cards in the stock at the start.
func (g Game) Stock() int {
	if g.AcesHome {
		return Cards - 8 - g.Piles*g.Depth
	}
	return Cards - g.Piles*g.Depth
}

// Builds reports whether c may go on parent in a pile.
func (g Game) Builds(c, parent Card) bool { return c.valid() && g.children(parent).has(c) }

// children returns the cards that may go on parent.
func (g *Game) children(parent Card) cardSet {
	if parent.Rank() <= Ace {
		return 0
	}
	below := parent.Rank() - 1
	switch {
	case g.Build == InSuit:
		return 1 << NewCard(below, parent.Suit())
	case parent.Suit().Red():
		return 1<<NewCard(below, Clubs) | 1<<NewCard(below, Spades)
	default:
		return 1<<NewCard(below, Diamonds) | 1<<NewCard(below, Hearts)
	}
}
