package store

import (
	"context"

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

// Extend stores a batch, which has at most one extension for each attempt. One that is fenced fails
// alone. After an error, any or none of the batch may have been stored: taking an attempt settles which.
func (s *Store) Extend(ctx context.Context, batch []Extension) ([]Outcome, error) {
	outcomes := make([]Outcome, len(batch))
	err := s.write(ctx, func(ctx context.Context, tx *tx) error {
		scored, err := tx.score(ctx, batch)
		if err != nil {
			return failed(err)
		}
		for i, e := range batch {
			if !scored[i] {
				if outcomes[i], err = tx.extendLate(ctx, e); err != nil {
					return err
				}
				continue
			}
			if outcomes[i] = Scored; e.Board != 0 {
				tx.news.Entries = append(tx.news.Entries,
					EntryChange{Deal: e.Board, Attempt: e.PublicID, Score: e.Score, At: e.At, Hidden: e.Held})
			}
		}
		return nil
	})
	return outcomes, err
}

func (t *tx) extendLate(ctx context.Context, e Extension) (Outcome, error) {
	logs, err := all(ctx, t, scanValue[[]byte],
		`SELECT log FROM attempts WHERE id = $1 AND epoch = $2 AND length(log) = $3`, e.Attempt, e.Epoch, e.Offset)
	if err != nil || len(logs) == 0 {
		return Fenced, err
	}
	_, err = t.exec(ctx, `UPDATE attempts SET log = $2, touched_at = $3, moved_epoch = $4, ended = $5 WHERE id = $1`,
		e.Attempt, append(logs[0], e.Steps...), e.At, e.MovedEpoch, e.Score.Ended)
	return Unscored, err
}
