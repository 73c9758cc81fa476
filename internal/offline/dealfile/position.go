package dealfile

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sesame/sesame/engine"
)

// Deal is a deal or a game under way, which has been checked.
type Deal struct {
	// Deal is the opening layout. Of a game that was laid out under way, it holds only the rules.
	engine.Deal
	Played   engine.Line     // the moves made since the opening, or since the layout
	Position engine.Position // after those moves
	Extra    []Field         // the other fields of a JSON deal, in order

	layout *engine.Layout // of a game under way
}

// HasOpening reports whether the deal is known as it was dealt.
func (d Deal) HasOpening() bool { return d.layout == nil }

// MarshalJSON writes the deal in standard notation, without its extra fields.
func (d Deal) MarshalJSON() ([]byte, error) {
	out := struct {
		Game        string          `json:"game"`
		Piles       [][]engine.Card `json:"piles"`
		Stock       []engine.Card   `json:"stock"`
		Waste       []engine.Card   `json:"waste,omitzero"`
		Foundations []engine.Card   `json:"foundations,omitzero"`
		PassesLeft  *int            `json:"passes_left,omitzero"`
		Played      engine.Line     `json:"played,omitzero"`
	}{Game: d.Game.ID, Piles: d.Piles, Stock: d.Stock, Played: d.Played}
	if l := d.layout; l != nil {
		out.Stock, out.Waste, out.Foundations, out.PassesLeft = neverNull(l.Stock), neverNull(l.Waste), topsOf(l.Foundations), &l.PassesLeft
		for _, pile := range l.Piles {
			out.Piles = append(out.Piles, neverNull(pile))
		}
	}
	return json.Marshal(out)
}

func neverNull(cards []engine.Card) []engine.Card { return append([]engine.Card{}, cards...) }

func topsOf(f engine.Foundations) []engine.Card {
	tops := []engine.Card{}
	for suit, pair := range f {
		for _, rank := range pair {
			if rank > 0 {
				tops = append(tops, engine.NewCard(rank, engine.Suit(suit)))
			}
		}
	}
	return tops
}

var (
	dashes      = strings.NewReplacer("->", "-", ">", "-", "→", "-", "–", "-", "—", "-", "‐", "-", "−", "-")
	spelledMove = regexp.MustCompile(`(?i)\b(draw|redeal|(\d\d?|w|waste)\s+(to|[-–>→]+)\s+(\d\d?|f|foundation))\b`)
)

// moves is what a deal says was played.
type moves struct {
	line  int // 0 if it was not given
	words []string
}

func moveWords(text string) []string {
	text = dashes.Replace(strings.ToLower(normalize(text)))
	return strings.FieldsFunc(text, func(r rune) bool { return r != '-' && isSeparator(r) })
}

// countMoves returns how many of a text's words are moves, and how many words it has.
func countMoves(text string) (moves, words int) {
	for _, word := range moveWords(text) {
		words++
		if _, err := engine.ParseMove(word); err == nil {
			moves++
		}
	}
	return moves, words
}

// mostlyMoves tells a line of moves, even with a mistyped one, from prose.
func mostlyMoves(text string) bool {
	moves, words := countMoves(text)
	return moves > 0 && 2*moves >= words
}

// meantAsMoves tells the moves after "played:" from a note such as a date. One sign of a move is enough,
// since to pass over mistyped moves would give a verdict on the wrong position.
func meantAsMoves(text string) bool {
	moves, _ := countMoves(text)
	return moves > 0 || spelledMove.MatchString(text)
}

// play returns the deal after the moves.
func (d Deal) play(m moves) (Deal, error) {
	if m.line == 0 {
		return d, nil
	}
	line, err := engine.ParseLine(strings.Join(m.words, " "))
	if err != nil {
		return Deal{}, errorAt(m.line, `"played" is not a line of moves: %w`, err)
	}
	if err := d.Position.Play(line); err != nil {
		return Deal{}, errorAt(m.line, `"played" has an illegal %w`, err)
	}
	d.Played = append(append(engine.Line{}, d.Played...), line...)
	return d, nil
}

// number is a count, and the line that gives it.
type number struct{ line, value int }

// underWay reports whether the draft describes more than an opening from which cards were drawn.
func (d *draft) underWay(g engine.Game) bool {
	if d.redeals.line != 0 && d.redeals.value != g.Passes-1 {
		return true
	}
	isHome := func(c engine.Card) bool { return !g.AcesHome || c.Rank() != engine.Ace }
	isMoved := func(pile row) bool { return len(pile.cards) != g.Depth }
	return d.foundations.line != 0 && (slices.ContainsFunc(d.foundations.cards, isHome) || slices.ContainsFunc(d.piles, isMoved))
}

// laidOut returns the game under way that the draft describes, or says why no game can reach it.
func (d *draft) laidOut(g engine.Game) (Deal, error) {
	l := &engine.Layout{Game: g, Waste: d.waste.cards, Stock: d.stock.cards, PassesLeft: d.redeals.value}
	for _, pile := range d.piles {
		l.Piles = append(l.Piles, pile.cards)
	}
	var err error
	l.Foundations, err = d.foundations.heights(g)
	switch {
	case err != nil:
		return Deal{}, err
	case len(d.piles) != g.Piles:
		return Deal{}, errorAt(d.line, `%s has %d piles, but the position that starts here has %d: an empty one is "empty" in text, and [] in JSON`, g.Name, g.Piles, len(d.piles))
	case d.redeals.line == 0 && g.Passes > 1:
		return Deal{}, errorAt(d.line, `the position does not say whether the redeal is left: add "redeals: 1" or "redeals: 0", which is "passes_left" in JSON`)
	case l.PassesLeft < 0 || l.PassesLeft >= g.Passes:
		return Deal{}, errorAt(d.redeals.line, "the number of redeals left cannot be %d: %s allows %d", l.PassesLeft, g.Name, g.Passes-1)
	}
	p, err := l.Position()
	if err != nil {
		return Deal{}, d.explainLayout(l, err)
	}
	return Deal{Deal: engine.Deal{Game: g}, Position: p, layout: l}, nil
}

// heights reads the row as the top cards of the foundations.
func (r row) heights(g engine.Game) (f engine.Foundations, err error) {
	var named [4]int
	if g.AcesHome {
		f = engine.Foundations{{engine.Ace, engine.Ace}, {engine.Ace, engine.Ace}, {engine.Ace, engine.Ace}, {engine.Ace, engine.Ace}}
	}
	for i, c := range r.cards {
		if named[c.Suit()] == 2 {
			return f, errorAt(r.lines[i], "%v would be a third foundation of its suit: name only the top card of each", c)
		}
		f[c.Suit()][named[c.Suit()]] = c.Rank()
		named[c.Suit()]++
	}
	return f, nil
}

// explainLayout turns the engine's error into one that says where to look.
func (d *draft) explainLayout(l *engine.Layout, cause error) error {
	g, copies := l.Game, d.locate()
	for _, top := range topsOf(l.Foundations) {
		for rank := engine.Ace; rank <= top.Rank(); rank++ {
			c := engine.NewCard(rank, top.Suit())
			copies[c] = append(copies[c], spot{fmt.Sprint("the foundation up to ", top), max(d.foundations.line, d.line)})
		}
	}
	missing := missingCards(g, copies)
	for _, c := range deck() {
		if at := copies[c]; len(at) > 2 {
			return errorAt(at[0].line, "%v appears %d times (%s)%s", c, len(at), list(at, 4), missing)
		}
	}
	for i, pile := range d.piles {
		for k := g.Depth; k < len(pile.cards); k++ {
			if c, under := pile.cards[k], pile.cards[k-1]; !g.Builds(c, under) {
				return errorAt(pile.line, "%v cannot lie on %v in pile %d: it does not go there, and %s deals only %d cards to a pile", c, under, i+1, g.Name, g.Depth)
			}
		}
	}
	if missing != "" {
		return errorAt(d.line, "some cards are neither in play nor on the foundations%s", missing)
	}
	return &Error{d.line, cause}
}
