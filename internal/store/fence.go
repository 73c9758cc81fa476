package store

import (
	"context"

	"github.com/sesame/sesame/internal/store/sqldb"
)

// On PostgreSQL, moves are committed beside other writes. This file is all that keeps the two apart; its argument
// is in docs/contributors/commits.md.
//
// Each attempt and each deal has an advisory lock, whose key is the attempt's id or the deal's id made negative. A
// commit of moves tries for the shared locks, and never waits. A Write takes the exclusive ones, which is called
// a fence, before it does something that a move must come wholly before or after.

// fenceAttempts stops the moves of the attempts that meet a condition, until the transaction ends.
func (t *Tx) fenceAttempts(condition string, args ...any) {
	t.tx.Fence(`SELECT pg_advisory_xact_lock(a.id)`+fromAttempts+`WHERE `+condition, args...)
}

// fenceScores is fenceAttempts for those whose entry a move could still change. An event that has an entry's score
// needs this, or a move could come between the read and the commit, and the event would take the score back.
func (t *Tx) fenceScores(condition string, args ...any) {
	t.fenceAttempts(`a.ranked AND NOT a.ended AND NOT d.closed AND `+condition, args...)
}

// fenceDeals stops the moves that would change the deals' boards, until the transaction ends.
func (t *Tx) fenceDeals(ids []int64) {
	t.tx.Fence(`SELECT pg_advisory_xact_lock(-id) FROM unnest($1::bigint[]) id`, ids)
}

// MaxTriedMoves is the most batches for one TryMoves. Each takes a place in PostgreSQL's table of locks.
const MaxTriedMoves = 200

// MoveWriters returns how many commits of moves a process may have under way at once.
func (s *Store) MoveWriters() int {
	if s.dialect == sqldb.SQLite {
		return 1
	}
	return sqldb.OptimisticWriters
}

// CanTryMoves reports whether TryMoves may be called, which it never may on SQLite.
func (s *Store) CanTryMoves() bool { return s.db.CanWriteOptimistically() }

// TryMoves commits batches of different attempts in one round trip, and waits for no other write. It stores all or
// none. If none, it returns the attempts that only a Write can decide on: those that are fenced, gone, at another
// epoch, or on a closed deal without being Late, and those whose end a challenge must hear of.
func (s *Store) TryMoves(ctx context.Context, batches []*MoveBatch) (declined []int64, err error) {
	n := len(batches)
	columns := make([]int64, 3*n)
	attempts, epochs, boards := columns[:n], columns[n:2*n], columns[2*n:]
	var rewritten, ended []int64
	return s.db.WriteOptimistically(ctx, func(tx *sqldb.OptimisticTx) {
		var buffer [128]byte
		for i, b := range batches {
			attempts[i], epochs[i] = b.Attempt, int64(b.Epoch)
			if !b.Late {
				boards[i] = b.RankedOn
			}
			if b.FitsJournal() {
				tx.Attach(b.Append(buffer[:0], b.Attempt))
			} else {
				tx.Queue(updateWholeAttempt, b.wholeAttempt()...)
				rewritten = append(rewritten, b.Attempt)
			}
			if b.endsUnannounced() {
				ended = append(ended, b.Attempt)
			}
			publishScore(tx.Events(), b)
		}

		// The locks and the check must be two statements. One alone would read the rows as they were when it
		// began, and could get a lock that a takeover has let go of since.
		tx.Decline(`SELECT id FROM unnest($1::bigint[], $2::bigint[]) m (id, board)
			WHERE NOT (pg_try_advisory_xact_lock_shared(id) AND (board = 0 OR pg_try_advisory_xact_lock_shared(-board)))`, attempts, boards)
		// Unlike a join, the inner queries can only be planned as look-ups by key.
		tx.Decline(`SELECT id FROM unnest($1::bigint[], $2::bigint[], $3::bigint[]) m (id, epoch, board)
			WHERE (SELECT a.epoch = m.epoch AND (m.board = 0 OR NOT `+isClosedToAttempt+`) FROM attempts a WHERE a.id = m.id) IS NOT TRUE`,
			attempts, epochs, boards)
		if len(rewritten) > 0 {
			tx.Decline(`SELECT id FROM unnest($1::bigint[]) m (id)
				WHERE (SELECT TRUE FROM attempts a WHERE a.id = m.id FOR NO KEY UPDATE SKIP LOCKED) IS NULL`, rewritten)
		}
		if len(ended) > 0 {
			tx.Decline(selectChallenged+`= ANY($1)`, ended)
		}
	})
}
