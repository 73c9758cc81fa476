package engine

// View is what a player sees of a position. It has no field for the order of the stock.
type View struct {
	Piles       [][]Card           `json:"piles"`       // each from bottom to top
	Waste       []Card             `json:"waste"`       // from bottom to top
	Stock       int                `json:"stock"`       // cards left in it
	Foundations map[string][2]Rank `json:"foundations"` // by suit letter, the higher first
	PassesLeft  int                `json:"passes_left"` // redeals still allowed
}

// View returns the face-up part of the position.
func (p *Position) View() View {
	l := p.Layout()
	v := View{l.Piles, l.Waste, len(l.Stock), make(map[string][2]Rank, 4), l.PassesLeft}
	for suit, pair := range l.Foundations {
		v.Foundations[Suit(suit).String()] = pair
	}
	return v
}
