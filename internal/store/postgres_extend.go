package store

import (
	"context"
	"slices"
)

// insertNewsIfHeld adds nothing unless each attempt in $4 is at its epoch in $5, and its deal is open to it.
// Unlike a join, the inner query can only be planned as a look-up by key.
const insertNewsIfHeld = insertNews + ` AND NOT EXISTS (
		SELECT FROM unnest($4::bigint[], $5::bigint[]) held (id, epoch)
		WHERE (SELECT a.epoch = held.epoch AND NOT ` + closedToAttempt + ` FROM attempts a WHERE a.id = held.id) IS NOT TRUE)
	RETURNING tick`

// extendAtOnce is Extend in one round trip to PostgreSQL, for the usual case where the whole batch goes
// into the journal. In any other it stores nothing, and reports so.
func (s *Store) extendAtOnce(ctx context.Context, batch []Extension) (done bool, err error) {
	db, ok := s.db.(*postgres)
	if !ok || s.rewound.Err() != nil || slices.ContainsFunc(batch, func(e Extension) bool { return e.Late || e.Score.Ended }) {
		return false, nil
	}
	inner, err := db.acquire(ctx)
	if err != nil {
		return false, err
	}
	t := s.tx.reset(inner)
	for i := range batch {
		t.note(&batch[i])
	}
	row := t.newsRow()
	tick, err := inner.commitWith(ctx, row, insertNewsIfHeld,
		column(batch, func(e *Extension) int64 { return e.Attempt }), column(batch, func(e *Extension) int64 { return int64(e.Epoch) }))
	if err != nil || tick == 0 {
		return false, err
	}
	s.publish(tick, t, row)
	for i := range batch {
		batch[i].Outcome = Scored
	}
	return true, nil
}
