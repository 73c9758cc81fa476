package engine

import (
	"encoding/json"
	"fmt"
)

// Deal is a game's opening layout.
type Deal struct {
	Game  Game
	Piles [][]Card // each from bottom to top
	Stock []Card   // in the order drawn
}

// Start returns the deal's first position, or an error that names what is wrong with the deal.
func (d Deal) Start() (Position, error) {
	g := d.Game
	for i, pile := range d.Piles {
		if len(pile) != g.Depth {
			return Position{}, fmt.Errorf("pile %d has %d cards, but %s deals %d to a pile", i+1, len(pile), g.Name, g.Depth)
		}
	}
	if len(d.Piles) == g.Piles && len(d.Stock) != g.Stock() {
		return Position{}, fmt.Errorf("the stock has %d cards, but that of %s has %d", len(d.Stock), g.Name, g.Stock())
	}
	l := Layout{Game: g, Piles: d.Piles, Stock: d.Stock, PassesLeft: g.Passes - 1}
	if g.AcesHome {
		l.Foundations = Foundations{{Ace, Ace}, {Ace, Ace}, {Ace, Ace}, {Ace, Ace}}
	}
	return l.Position()
}

type dealJSON struct {
	Game  string   `json:"game"`
	Piles [][]Card `json:"piles"`
	Stock []Card   `json:"stock"`
}

// MarshalJSON writes the deal in notation, its game as an id.
func (d Deal) MarshalJSON() ([]byte, error) {
	return json.Marshal(dealJSON{d.Game.ID, d.Piles, d.Stock})
}

// UnmarshalJSON reads a deal in notation. [Deal.Start] checks its cards.
func (d *Deal) UnmarshalJSON(data []byte) error {
	var in dealJSON
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	g, err := FindGame(in.Game)
	if err != nil {
		return err
	}
	*d = Deal{g, in.Piles, in.Stock}
	return nil
}
