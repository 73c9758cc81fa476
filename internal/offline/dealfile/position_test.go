package dealfile_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/offline/dealfile"
	"github.com/sesame/sesame/internal/testutil/must"
)

var midGame, _ = wander(sample, 300)

// wander makes random moves, but sends home what it can.
func wander(d engine.Deal, moves int) (p engine.Position, line engine.Line) {
	p, random := must.Get(d.Start()), rand.New(rand.NewPCG(1, uint64(moves)))
	for legal := p.Moves(); len(line) < moves && len(legal) > 0; legal = p.Moves() {
		i := slices.IndexFunc(legal, func(m engine.Move) bool { return m.To == engine.Foundation })
		if i < 0 {
			i = random.IntN(len(legal))
		}
		line = append(line, legal[i])
		err := p.Apply(legal[i])
		p = must.Get(p, err)
	}
	return p, line
}

func after(d engine.Deal, line string) engine.Position {
	p := must.Get(d.Start())
	err := p.Play(must.Get(engine.ParseLine(line)))
	return must.Get(p, err)
}

func cards(row []engine.Card) string {
	if len(row) == 0 {
		return "empty"
	}
	names := make([]string, len(row))
	for i, card := range row {
		names[i] = card.String()
	}
	return strings.Join(names, " ")
}

// atHome returns the top card of each foundation, and all their cards.
func atHome(l engine.Layout) (tops, all []engine.Card) {
	for suit, pair := range l.Foundations {
		for _, top := range pair {
			for rank := engine.Ace; rank <= top; rank++ {
				all = append(all, engine.NewCard(rank, engine.Suit(suit)))
			}
			if top > 0 {
				tops = append(tops, all[len(all)-1])
			}
		}
	}
	return tops, all
}

func typedLayout(l engine.Layout) string {
	var piles strings.Builder
	for _, pile := range l.Piles {
		fmt.Fprintln(&piles, cards(pile))
	}
	tops, _ := atHome(l)
	return fmt.Sprintf("game: %s\n%sStock: %s\nWaste: %s\nFoundations: %s\nRedeals left: %d\n",
		l.Game.ID, piles.String(), cards(l.Stock), cards(l.Waste), cards(tops), l.PassesLeft)
}

// pilesLast moves the labelled rows of a typedLayout above its piles, with the waste next to them.
func pilesLast(layout string) string {
	lines := strings.SplitAfter(layout, "\n")
	n := len(lines) - 5
	game, piles, stock, waste, others := lines[0], lines[1:n], lines[n], lines[n+1], lines[n+2:]
	if waste != "Waste: empty\n" {
		return layout
	}
	return game + strings.Join(others, "") + stock + waste + strings.Join(piles, "")
}

func solvitaire(l engine.Layout) string {
	_, home := atHome(l)
	stock := append([]engine.Card{}, l.Stock...)
	slices.Reverse(stock)
	fields := map[string]any{"game": l.Game.ID, "tableau piles": l.Piles, "stock": stock, "waste": l.Waste, "foundations": home, "passes_left": l.PassesLeft}
	return swap(asJSON(fields, ""), "T", "10", "null", "[]", "D", "d")
}

func readOne(t *testing.T, file string) (only dealfile.Deal) {
	t.Helper()
	count := 0
	for deal, err := range dealfile.Read(strings.NewReader(file), engine.Game{}) {
		if err != nil {
			t.Fatalf("%v in\n%s", err, file)
		}
		only, count = deal, count+1
	}
	if count != 1 {
		t.Fatalf("%d deals in\n%s", count, file)
	}
	return only
}

func TestEveryFormGivesThePositionThatWasPlayedTo(t *testing.T) {
	underWay, emptyPiles := 0, 0
	for i, g := range engine.Games() {
		deal := g.Deal(engine.Seed{15: byte(i)})
		for _, moves := range []int{0, 1, 5, 40, 150, 400} {
			want, line := wander(deal, moves)
			l := want.Layout()
			for _, file := range []string{
				swap(asJSON(deal, ""), "}", fmt.Sprintf(`,"played":%q}`, line)),
				asJSON(map[string]any{"deal": deal, "played": append([]engine.Move{}, line...)}, " "),
				typed(deal) + "Played: " + rewrite(strings.ToUpper(line.String()), `((\S+ ){20})`, "$1\n"),
				typed(deal) + "Played: " + swap(line.String(), "-", "→"),
				typed(deal) + "Played: 31 December 2026\nplayed: " + swap(line.String(), "-", "->"),
				typedLayout(l),
				pilesLast(typedLayout(l)),
				solvitaire(l),
			} {
				got := readOne(t, file)
				if again := readOne(t, asJSON(got, "")); got.Position != want || again.Position != want {
					t.Fatalf("want\n%v\ngot\n%v\nand saved again\n%v\nfrom\n%s", &want, &got.Position, &again.Position, file)
				}
				if !got.HasOpening() {
					underWay++
				}
			}
			emptyPiles += strings.Count(typedLayout(l), "\nempty")
		}
	}
	if underWay == 0 || emptyPiles == 0 {
		t.Errorf("only %d games were under way, with %d empty piles", underWay, emptyPiles)
	}
}

var (
	turnedPiles = strings.TrimPrefix(rewrite(text, "^stock.*\n", ""), "game: lower-48\n")
	turnedStock = "Stock: " + cards(sample.Stock[1:]) + "\n"
	turnedWaste = "Waste: " + cards(sample.Stock[:1]) + "\n"
)

func TestATurnedFirstCardIsADraw(t *testing.T) {
	for name, file := range map[string]string{
		"the waste last":         turnedPiles + turnedStock + turnedWaste,
		"the stock last":         turnedPiles + turnedWaste + turnedStock,
		"the piles last":         turnedStock + turnedWaste + turnedPiles,
		"the waste first":        turnedWaste + turnedPiles + turnedStock,
		"below their labels":     turnedPiles + swap(turnedStock+turnedWaste, ": ", ":\n"),
		"with empty foundations": "Foundations:\nTableau:\n" + turnedPiles + turnedStock + turnedWaste,
		"a spreadsheet":          swap(turnedPiles+turnedStock+turnedWaste, ": ", ";", " ", ";"),
		"among prose":            "Played on Monday\nWaste of an hour\n" + turnedPiles + turnedStock + turnedWaste,
	} {
		count := 0
		for deal, err := range dealfile.Read(strings.NewReader(file+"\n"+file), lower48) {
			count++
			if want := swap(compact, "}", `,"played":"d"}`); err != nil || asJSON(deal, "") != want || deal.Position != after(sample, "d") {
				t.Errorf("%s: got %s%v", name, asJSON(deal, ""), err)
			}
		}
		if count != 2 {
			t.Errorf("%s: got %d of 2 deals", name, count)
		}
	}
}

func TestSolvitaireDrawsItsLastCardFirst(t *testing.T) {
	stock := slices.Clone(sample.Stock)
	slices.Reverse(stock)
	file := asJSON(map[string]any{"tableau piles": sample.Piles, "stock": stock, "waste": []int{}, "foundations": [][]int{{}, {}}}, " ")
	deals, faults := read(strings.NewReader(file), lower48)
	if len(deals) != 1 || asJSON(deals[0], "") != compact {
		t.Errorf("got %v\n%s", deals, faults)
	}
}

func TestPositionsThatCannotArise(t *testing.T) {
	edited := func(edit func(*engine.Layout)) engine.Layout {
		l := midGame.Layout()
		edit(&l)
		return l
	}
	l, turned := midGame.Layout(), "game: lower-48\n"+turnedPiles+turnedStock
	laidOut, withPlayed := typedLayout(l), func(value string) string { return swap(compact, "}", `,"played":`+value+"}") }
	for _, c := range []struct{ file, want string }{
		{withPlayed(`"d r"`), `^line 1: "played" has an illegal move 2 \(r\): the stock is not empty`},
		{withPlayed(`"d x"`), `^line 1: "played" is not a line of moves: move 2: `},
		{withPlayed(`7`), `^line 1: "played" must be moves in quotes`},
		{text + "played: d d\nw-9\n", `^line 11: "played" has an illegal move 3 \(w-9\): Lower 48 has no pile 9`},
		{text + "played: d wf 311\n", `^line 11: "played" is not a line of moves: move 2: `},
		{text + "Played: draw, 3 to 4\n", `^line 11: "played" is not a line of moves: move 1: `},
		{text + turnedWaste, `appears 3 times \(.*the waste on line 11\)`},
		{swap(turned, " "+sample.Stock[63].String()+"\n", "\n") + turnedWaste, "^line 10: the stock and the waste hold 63 cards, but Lower 48 deals 64; missing"},
		{rewrite(laidOut, "^(Foundations|Redeals).*", "") + "redeals: 1", `deals 5 to a pile.*give its "foundations" too`},
		{rewrite(laidOut, "^Redeals.*", ""), "^line 2: the position does not say whether the redeal is left"},
		{rewrite(laidOut, "^Redeals.*", "redeals: 2"), "^line 13: the number of redeals left cannot be 2: Lower 48 allows 1"},
		{rewrite(laidOut, "^Foundations.*", "Foundations: AC 2C 3C"), "^line 12: 3C would be a third foundation"},
		{typedLayout(edited(func(l *engine.Layout) { l.Foundations[0] = [2]engine.Rank{13, 13} })), "C appears . times .*the foundation up to KC on line 12"},
		{typedLayout(edited(func(l *engine.Layout) { l.Piles = l.Piles[1:] })), `has 7: an empty one is "empty"`},
		{typedLayout(edited(func(l *engine.Layout) { l.Waste = l.Waste[1:] })), "neither in play nor on the foundations; missing: " + l.Waste[0].String()},
		{typedLayout(edited(func(l *engine.Layout) { l.Piles[1], l.Waste = append(l.Piles[1], l.Waste...), nil })), "^line 3: .. cannot lie on .. in pile 2"},
		{typedLayout(edited(func(l *engine.Layout) {
			l.Stock, l.Piles = slices.Concat(l.Stock, slices.Concat(l.Piles...)), make([][]engine.Card, 8)
		})), "stock and waste hold .* but Lower 48 deals 64"},
		{swap(solvitaire(l), `"foundations":[`, `"foundations":["KS",`), "the foundations hold a KS with no QS under it"},
		{swap(compact, "}", `,"passes_left":"one"}`), `"passes_left" must be the number`},
	} {
		deals, faults := read(strings.NewReader(c.file), engine.Game{})
		if len(deals) > 0 || strings.Count(faults, "\n") != 1 || !regexp.MustCompile(c.want).MatchString(faults) {
			t.Errorf("want %q, got %d deals and %q from\n%.900s", c.want, len(deals), faults, c.file)
		}
	}
}
