package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/sesame/sesame/internal/record"
)

// Extension adds steps to the end of an attempt's log.
type Extension struct {
	Attempt    int64
	PublicID   string
	Board      int64 // the deal, if the attempt is ranked
	Epoch      int   // at which the writer took the attempt
	Offset     int   // the size of the log so far
	Steps      []byte
	At         int64
	MovedEpoch int
	Score      record.Score
	Held       bool // a win that waits for an operator
	Late       bool // made after its deal was due to close

	Outcome Outcome // set by Extend
}

// Outcome is what became of an Extension.
type Outcome int

const (
	// Fenced means that nothing was stored: the attempt has been taken over, or is gone.
	Fenced Outcome = iota
	// Scored means that steps and score were stored.
	Scored
	// Unscored means that the steps were stored, but too late to change a rank.
	Unscored
)

// Extend stores a batch, which has at most one extension for each attempt, and sets each one's outcome.
// One that is fenced fails alone. After an error, any or none of the batch may have been stored: taking
// an attempt settles which.
func (s *Store) Extend(ctx context.Context, batch []Extension) error {
	shortcut := func(ctx context.Context) (bool, error) { return s.extendAtOnce(ctx, batch) }
	return s.writeHere(ctx, shortcut, func(ctx context.Context, tx *tx) error {
		rows, err := tx.rowsOf(ctx, column(batch, func(e *Extension) int64 { return e.Attempt }))
		for i := 0; i < len(batch) && err == nil; i++ {
			e := &batch[i]
			at, found := slices.BinarySearchFunc(rows, e.Attempt, func(r attemptRow, id int64) int { return cmp.Compare(r.id, id) })
			if e.Outcome = Fenced; found && rows[at].epoch == e.Epoch {
				err = tx.extend(ctx, e, rows[at])
			}
		}
		return err
	})
}

const maxAtOnce = 64 // extensions; the cost of the check grows with their square

// extendAtOnce spares PostgreSQL a round trip in the usual case, where the whole batch goes into the journal.
func (s *Store) extendAtOnce(ctx context.Context, batch []Extension) (done bool, err error) {
	db, ok := s.db.(*postgres)
	if !ok || len(batch) > maxAtOnce || slices.ContainsFunc(batch, func(e Extension) bool { return e.Late || e.Score.Ended }) {
		return false, nil
	}
	t := s.tx.reset(nil)
	for i := range batch {
		t.note(&batch[i])
	}
	b := Bulletin{News: t.news, Body: t.news.encode(&t.body)}
	if b.Tick, err = db.addMovesIfHeld(ctx, batch, b.Body, t.moves); err != nil || b.Tick == 0 {
		return false, err
	}
	s.publish(b, t.moves)
	return true, nil
}

func column(batch []Extension, field func(*Extension) int64) []int64 {
	values := make([]int64, len(batch))
	for i := range batch {
		values[i] = field(&batch[i])
	}
	return values
}

// attemptRow is what decides how steps may be added to an attempt.
type attemptRow struct {
	id          int64
	epoch, size int
	closed      bool // it is ranked, on a deal that has closed
}

// rowsOf returns those of the attempts that exist, by id, in a slice that the next call overwrites.
func (t *tx) rowsOf(ctx context.Context, attempts []int64) ([]attemptRow, error) {
	var next attemptRow
	fields, d := []any{&next.id, &next.epoch, &next.size, &next.closed}, t.dialect()
	t.rows = t.rows[:0]
	err := t.query(ctx, d.selectRows, []any{d.list(attempts)}, func(r row) error {
		err := r.Scan(fields...)
		t.rows = append(t.rows, next)
		return err
	})
	slices.SortFunc(t.rows, func(a, b attemptRow) int { return cmp.Compare(a.id, b.id) })
	return t.rows, failed(err)
}

const closedToAttempt = `(a.ranked AND (SELECT closed FROM deals WHERE id = a.deal_id))`

// selectRows takes a table of ids, in a column named value.
func selectRows(ids string) string {
	return `SELECT a.id, a.epoch, length(a.log), ` + closedToAttempt + ` FROM ` + ids + ` CROSS JOIN attempts a WHERE a.id = value`
}

// extend stores an extension from the attempt's present holder.
func (t *tx) extend(ctx context.Context, e *Extension, r attemptRow) error {
	t.wrote = true
	if e.Outcome = Scored; e.Late || r.closed {
		e.Outcome = Unscored
	} else if !e.Score.Ended {
		t.note(e)
		return nil
	}
	err := t.extendRow(ctx, e, r.size)
	if e.Outcome == Scored {
		t.rank(e)
	}
	return err
}

// note adds an extension to the journal.
func (t *tx) note(e *Extension) {
	e.Outcome, t.moves = Scored, new(e.tail()).appendTo(t.moves, e.Attempt)
	t.rank(e)
}

func (e *Extension) tail() tail { return tail{e.Offset, e.Steps, e.At, e.MovedEpoch, e.Score} }

// rank tells the boards of a new score.
func (t *tx) rank(e *Extension) {
	if e.Board != 0 {
		t.news.Entries = append(t.news.Entries, EntryChange{Deal: e.Board, Attempt: e.PublicID, Score: e.Score, At: e.At, Hidden: e.Held})
	}
}

// extendRow writes an extension to its row, after all that the journal has for it.
func (t *tx) extendRow(ctx context.Context, e *Extension, size int) error {
	u, err := t.unfolded(ctx)
	if err != nil {
		return err
	}
	rest, _ := u.beyond(e.Attempt, size)
	if rest.end() != e.Offset {
		e.Outcome = Fenced
		return nil
	}
	if e.Outcome == Scored {
		rest.add(new(e.tail()))
	}
	if len(rest.steps) > 0 {
		err = t.score(ctx, rest.arguments(e.Attempt))
	}
	switch {
	case err != nil:
	case e.Outcome == Unscored:
		_, err = t.exec(ctx, `UPDATE attempts SET log = `+t.dialect().longerLog+`, touched_at = $3, moved_epoch = $4, ended = $5 WHERE id = $1`,
			e.Attempt, e.Steps, e.At, e.MovedEpoch, e.Score.Ended)
	case e.Held:
		_, err = t.exec(ctx, `UPDATE attempts SET hold = 'held' WHERE id = $1 AND hold = ''`, e.Attempt)
	}
	return err
}
