package beam

import (
	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/board"
)

// habit names a step by the cards of the piles that it touches and the number of empty ones.
// The same habit changes the cost of most boards by much the same. Zero is no habit.
type habit uint32

func habitOf(b *board.Board, step board.Step, empty int) habit {
	if step.From >= engine.Waste {
		return 0
	}
	key := uint64(step.Run)<<60 | uint64(b.Piles[step.From-1])<<32 | uint64(empty)<<28
	if step.To != engine.Foundation {
		key |= uint64(b.Piles[step.To-1]) + 1
	}
	return habit(board.Mix(key)) | 1
}

// habits remembers what each habit did to the cost when it was last tried.
type habits [1 << 11]struct {
	habit       habit
	layer, harm int16
}

func (h *habits) forget() { clear(h[:]) }

func (h *habits) note(habit habit, layer int, harm int32) {
	if habit != 0 {
		e := &h[habit>>21]
		e.habit, e.layer, e.harm = habit, int16(layer), int16(max(min(harm, 1<<14), 0))
	}
}

// expect returns a guess at a habit's harm, hopeful or wary, which fades as the layers pass.
func (h *habits) expect(habit habit, layer int, hopeful bool) int32 {
	e := &h[habit>>21]
	switch harm, age := int32(e.harm), int32(layer)-int32(e.layer); {
	case e.habit != habit || habit == 0:
		return 0
	case hopeful:
		return harm*7/8 - 6*age
	default:
		return harm*3/2 + 48 - 3*age
	}
}
