package store

import (
	"cmp"
	"context"
	"slices"
)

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

const (
	closedToAttempt = `(a.ranked AND (SELECT closed FROM deals WHERE id = a.deal_id))`
	selectRows      = `SELECT a.id, a.epoch, length(a.log), ` + closedToAttempt + ` FROM `
)

// rowChanges gathers changes to the rows of attempts, so that PostgreSQL gets each kind in one round trip.
type rowChanges struct{ scored, late, held [][]any }

// score adds a tail that begins where the row's log ends.
func (c *rowChanges) score(attempt int64, t *tail) {
	if s := &t.score; len(t.steps) > 0 {
		c.scored = append(c.scored, []any{attempt, t.steps, t.end(), t.at, t.movedEpoch, s.Ended, s.Home, s.TimeMS, s.Moves, s.Assisted})
	}
}

// addLate adds steps, after any that are scored, and leaves the score alone.
func (c *rowChanges) addLate(e *Extension) {
	c.late = append(c.late, []any{e.Attempt, e.Steps, e.At, e.MovedEpoch, e.Score.Ended})
}

func (c *rowChanges) hold(attempt int64) { c.held = append(c.held, []any{attempt}) }

func (t *tx) changeRows(ctx context.Context, c *rowChanges) (err error) {
	run := func(lists [][]any, set string) {
		if len(lists) > 0 && err == nil {
			t.wrote = true
			err = t.execEach(ctx, `UPDATE attempts SET `+set+` WHERE id = $1`, lists)
		}
	}
	log := `log = ` + t.dialect().longerLog
	run(c.scored, log+`, scored_size = $3, touched_at = $4, moved_epoch = $5, ended = $6, home = $7, time_ms = $8, moves = $9, assisted = $10`)
	run(c.late, log+`, touched_at = $3, moved_epoch = $4, ended = $5`)
	run(c.held, `hold = CASE hold WHEN '' THEN 'held' ELSE hold END`)
	return failed(err)
}
