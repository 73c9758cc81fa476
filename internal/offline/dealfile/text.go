package dealfile

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/sesame/sesame/engine"
)

// maxTyped is more cards than a typing mistake can put in one deal. A draft ends there, which bounds its memory.
const maxTyped = 10 * engine.Cards

// maxPlayed bounds the moves of a draft in the same way.
const maxPlayed = 1_000_000

var (
	comment    = regexp.MustCompile(`(^|\s)(#|//).*`)
	gameLabel  = regexp.MustCompile(`(?i)^game[\s*"']*([:=])?(.*)`)
	rowLabel   = regexp.MustCompile(`(?i)^(?:(stock|talon)|(waste|discards?)(?:\s*pile)?|(foundations?))\b(?:[^:]*:|\s*\(.*?\))?(.*)`)
	movesLabel = regexp.MustCompile(`(?i)^played\b(?:(\W*:)|[^:]*:)?(.*)`)
	redealLine = regexp.MustCompile(`(?i)^(?:redeals?(?:\s+left)?|passes[\s_]left)\b\W*?(-?\d{1,3})\W*$`)
	noCards    = regexp.MustCompile(`(?i)^\W*(empty|none)\W*$`)
	pileLabel  = regexp.MustCompile(`(?i)^(?:(?:pile|column|col|tableau|p)\s*)?(\d{1,2})(?:\s*[:.)=]|[\s,;|"]+|$)(.*)`)
	loneSuit   = regexp.MustCompile(`(?i)^[cdhs♣♧♦♢♥♡❤♠♤]([^\pL]|$)`)
)

// textReader sorts the lines of the text form into deals.
type textReader struct {
	asked engine.Game // by --game, or the zero Game
	named gameName    // by the last game line, which holds until the next
	draft
	typed       int        // cards in the draft
	last        *row       // the stock, waste or foundations, if one of them had the last cards read
	saidEmpty   bool       // that row was given as "empty"
	inMoves     bool       // the last line read was of moves
	gap         bool       // a line without cards has come since
	suspect     typedCards // a line among the piles that was taken for prose, but may be a mistyped pile
	suspectLine int
	done        []result // finished deals that are not yielded yet
}

type result struct {
	deal Deal
	err  error
}

func readText(in *lines, asked engine.Game, yield func(Deal, error) bool) {
	t := textReader{asked: asked}
	for more := true; more; {
		more = in.next()
		if more {
			t.read(string(in.text), in.number)
		} else {
			t.finish()
		}
		for _, r := range t.done {
			if r.err != nil && in.err != nil {
				break // the deal was cut short by the read error, which is reported in its place
			}
			if !yield(r.deal, r.err) {
				return
			}
		}
		t.done = t.done[:0]
	}
	if in.err != nil {
		yield(Deal{}, in.err)
	}
}

func (t *textReader) read(line string, number int) {
	line = strings.TrimFunc(comment.ReplaceAllString(normalize(line), ""), func(r rune) bool { return r != ':' && r != ')' && isSeparator(r) })
	if name, ok := gameIn(line); ok {
		t.finish()
		t.named = gameName{name, number}
		return
	}
	isLabelled := t.readLabelled(line, number)
	if isLabelled {
		return
	}
	label := 0
	if m := pileLabel.FindStringSubmatch(line); m != nil && !loneSuit.MatchString(m[2]) {
		label, _ = strconv.Atoi(m[1])
		line = m[2]
	}
	switch typed := scanCards(line); {
	case noCards.MatchString(line) && (label != 0 || t.last == nil || t.saidEmpty || len(t.last.cards) > 0):
		t.readPile(label, typedCards{}, number)
	case noCards.MatchString(line): // below its label
		t.saidEmpty = true
	case len(typed.cards) <= len(typed.strays):
		t.gap = true
		if len(typed.cards) > 0 && t.suspectLine == 0 {
			t.suspect, t.suspectLine = typed, number
		}
	case label == 0 && t.continues(len(typed.cards)):
		t.take(t.last, typed, number)
	default:
		t.readPile(label, typed, number)
	}
}

// gameIn returns the game that a line names: whatever follows "game:", or a known name on its own.
func gameIn(line string) (name string, ok bool) {
	m := gameLabel.FindStringSubmatch(line)
	if m != nil {
		line = strings.TrimFunc(m[2], isSeparator)
	}
	_, err := FindGame(line)
	return line, err == nil || m != nil && m[1] != ""
}

// movesIn returns the moves of a line that starts with "played", unless it is prose.
func movesIn(line string) (moves string, ok bool) {
	m := movesLabel.FindStringSubmatch(line)
	if m == nil {
		return "", false
	}
	plainLabel, moves := m[1] != "", m[2]
	return moves, len(moveWords(moves)) == 0 || mostlyMoves(moves) || plainLabel && meantAsMoves(moves)
}

// readLabelled reads a line that gives any part of a deal but a pile, and reports whether it was one.
func (t *textReader) readLabelled(line string, at int) bool {
	if moves, ok := movesIn(line); ok {
		t.readMoves(moves, at)
		return true
	}
	if t.inMoves && mostlyMoves(line) {
		t.readMoves(line, at)
		return true
	}
	t.inMoves = t.inMoves && line == ""
	if m := redealLine.FindStringSubmatch(line); m != nil {
		if t.redeals.line != 0 {
			t.finish()
		}
		t.redeals.line = at
		t.redeals.value, _ = strconv.Atoi(m[1])
		return true
	}
	m := rowLabel.FindStringSubmatch(line)
	if m == nil {
		return false
	}
	typed := scanCards(noCards.ReplaceAllString(m[4], ""))
	switch {
	case len(typed.cards) < len(typed.strays):
		return false
	case m[1] != "":
		t.readRow(&t.stock, typed, at)
	case m[2] != "":
		t.readRow(&t.waste, typed, at)
	default:
		t.readRow(&t.foundations, typed, at)
	}
	t.saidEmpty = noCards.MatchString(m[4])
	return true
}

func (t *textReader) readMoves(text string, number int) {
	t.played.line, t.inMoves = cmp.Or(t.played.line, number), true
	if len(t.played.words) > maxPlayed {
		t.fail(number, `"played" has more than %d moves`, maxPlayed)
		return
	}
	t.played.words = append(t.played.words, moveWords(text)...)
}

// readRow starts the stock, the waste or the foundations. If the deal has that row, another deal starts too.
func (t *textReader) readRow(r *row, typed typedCards, number int) {
	if r.line != 0 && (t.last != r || !t.continues(len(typed.cards))) {
		t.finish()
	}
	if r.line == 0 {
		r.line = number
	}
	t.last = r
	t.take(r, typed, number)
}

// continues tells a wrapped stock or waste from the piles that follow it.
func (t *textReader) continues(cards int) bool {
	if t.last == nil || t.last == &t.foundations || t.saidEmpty {
		return false
	}
	g, _ := t.named.resolve(t.asked)
	if g.ID == "" {
		return true
	}
	if t.last == &t.waste && len(t.piles) == 0 {
		return len(t.waste.cards) == 0 && cards != g.Depth
	}
	unplaced := engine.Cards - t.typed // which counts a foundation as one card
	for _, top := range t.foundations.cards {
		unplaced -= int(top.Rank()) - 1
	}
	room := g.Stock() - len(t.stock.cards) - len(t.waste.cards)
	if t.foundations.line != 0 {
		room = min(room, unplaced)
	}
	return cards <= room || !t.gap && (room > 0 || cards != g.Depth)
}

func (t *textReader) readPile(label int, typed typedCards, number int) {
	if t.last != nil && t.stock.line != 0 && len(t.piles) > 0 {
		t.finish()
	}
	t.last = nil
	t.piles = append(t.piles, row{line: number})
	if label != 0 && label != len(t.piles) {
		t.fail(number, "this is marked as pile %d, but pile %d comes next", label, len(t.piles))
	}
	t.take(&t.piles[len(t.piles)-1], typed, number)
}

func (t *textReader) take(r *row, typed typedCards, number int) {
	if t.line == 0 {
		t.line = number
	}
	t.gap = false
	t.failOnStray(number, typed)
	r.add(number, typed.cards...)
	t.typed += len(typed.cards)
	if t.typed > maxTyped {
		t.finish()
	}
}

// finish ends the deal being read, if there is one.
func (t *textReader) finish() {
	if t.line == 0 {
		return
	}
	t.game = t.named
	if g, _ := t.named.resolve(t.asked); len(t.piles) < g.Piles {
		t.failOnStray(t.suspectLine, t.suspect)
	}
	deal, err := t.deal(t.asked)
	*t = textReader{asked: t.asked, named: t.named, done: append(t.done, result{deal, err})}
}
