package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
)

// A round of folding is cut into so many writes at most, each small enough that no move waits long for it.
const (
	foldWrites  = 1000
	fewestFolds = 5 // attempts in a write
)

// Fold brings the journal's moves into their attempts' rows, with a pause between writes, so that
// their news may be pruned. Any node may fold at any time, but one goroutine of each. It reports a hole
// in a log, and carries on.
func (s *Store) Fold(ctx context.Context, pause time.Duration) error {
	j := &s.journal
	if err := j.catchUp(ctx, s.db); err != nil {
		return err
	}
	j.mu.Lock()
	if j.older == nil { // or the last round failed, and is run again
		j.older, j.newer, j.olderTick = j.newer, tails{}, j.tick
	}
	older := j.older
	j.mu.Unlock()

	var holes []error
	attempts := slices.Sorted(maps.Keys(older)) // neighbours share a page
	for some := range slices.Chunk(attempts, max(fewestFolds, (len(attempts)+foldWrites-1)/foldWrites)) {
		var found []error
		err := j.catchUp(ctx, s.db) // which keeps the reading of other nodes' moves out of the write lock
		if err == nil {
			err = s.writeAlong(ctx, func(ctx context.Context, tx *tx) (err error) {
				found, err = tx.fold(ctx, some, older)
				return err
			})
		}
		if holes = append(holes, found...); err == nil {
			err = sleep(ctx, pause)
		}
		if err != nil {
			return errors.Join(append(holes, err)...)
		}
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.older, j.folded = nil, j.olderTick
	return errors.Join(holes...)
}

// fold passes over attempts that are gone, or that somebody else has folded. Only a database that has
// lost commits leaves a hole before a tail. That tail is given up, and its holder made to read what stands.
func (t *tx) fold(ctx context.Context, attempts []int64, from tails) (holes []error, err error) {
	rows, err := t.rowsOf(ctx, attempts)
	var changes rowChanges
	for i := 0; i < len(rows) && err == nil; i++ {
		r := rows[i]
		if whole := from[r.id]; r.size < whole.offset {
			holes = append(holes, fmt.Errorf("attempt %d lacks bytes %d to %d of its log, so its later moves are dropped", r.id, r.size, whole.offset))
			err = t.fence(ctx, r.id, r.epoch+1)
		} else {
			rest := tail{offset: r.size}
			rest.add(whole)
			changes.score(r.id, &rest)
		}
	}
	if err != nil {
		return nil, err
	}
	return holes, t.changeRows(ctx, &changes)
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
