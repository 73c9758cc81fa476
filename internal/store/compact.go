package store

import (
	"context"
	"fmt"
	"time"

	"github.com/sesame/sesame/internal/store/journal"
	"github.com/sesame/sesame/internal/store/sqldb"
)

// CompactJournal writes the journal's moves into their attempts' rows, with a pause between writes. Only
// one goroutine of a process may call it at a time. It reports a gap in an attempt's log, and carries on.
func (s *Store) CompactJournal(ctx context.Context, pause time.Duration) error {
	return s.journal.Compact(ctx, pause, s.saveMoves)
}

// saveMoves is a [journal.SaveFunc]. It skips attempts that are gone, or that another node has compacted.
func (s *Store) saveMoves(ctx context.Context, sqlTx *sqldb.Tx, attempts []int64, moves journal.ByAttempt) (dropped []error, err error) {
	tx := s.wrap(sqlTx)
	rows, err := tx.AttemptRows(ctx, attempts)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		known := moves[row.ID]
		if known.Offset > row.logSize {
			// Only a database that has lost commits leaves such a gap. Raising the epoch makes the player's
			// socket read the attempt again, and go on from what is stored.
			dropped = append(dropped, fmt.Errorf("attempt %d lacks bytes %d to %d of its log, so its later moves are dropped", row.ID, row.logSize, known.Offset))
			tx.SetEpoch(row.ID, row.Epoch+1)
			continue
		}
		lacking := journal.Moves{Offset: row.logSize}
		lacking.Extend(known)
		tx.appendToRow(row.ID, &lacking)
	}
	return dropped, nil
}

// appendToRow adds moves that begin where the row's log ends. If the log has grown since it was read, the game's
// end or a late move has just written all of it, and nothing is lacking.
func (t *Tx) appendToRow(attempt int64, m *journal.Moves) {
	if len(m.Steps) == 0 {
		return
	}
	log := `log || $2`
	if t.dialect == sqldb.SQLite {
		log = `CAST(log || $2 AS BLOB)` // its || makes text
	}
	s := m.Score
	t.tx.Queue(`UPDATE attempts SET log = `+log+`, scored_size = $3, touched_at = $4, moved_epoch = $5,
		home = $6, time_ms = $7, moves = $8, assisted = $9 WHERE id = $1 AND length(log) = $10`,
		attempt, m.Steps, m.End(), m.At, m.MovedEpoch, s.Home, s.TimeMS, s.Moves, s.Assisted, m.Offset)
}

// PruneEvents deletes the event log's rows before a seq, with a pause between writes. It keeps those whose
// moves CompactJournal has yet to save.
func (s *Store) PruneEvents(ctx context.Context, before int64, pause time.Duration) error {
	return s.db.PruneEventLog(ctx, min(before, s.journal.CompactedSeq()), pause)
}
