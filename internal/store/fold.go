package store

import (
	"context"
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
// their news may be pruned. Any node may fold at any time, but one goroutine of each.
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

	attempts := slices.Sorted(maps.Keys(older)) // neighbours share a page
	for some := range slices.Chunk(attempts, max(fewestFolds, (len(attempts)+foldWrites-1)/foldWrites)) {
		// Reading other nodes' moves here keeps that out of the write lock.
		if err := j.catchUp(ctx, s.db); err != nil {
			return err
		}
		if err := s.writeAlong(ctx, func(ctx context.Context, tx *tx) error { return tx.fold(ctx, some, older) }); err != nil {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.older, j.folded = nil, j.olderTick
	return nil
}

// fold passes over attempts that are gone, or that somebody else has folded.
func (t *tx) fold(ctx context.Context, attempts []int64, from tails) error {
	rows, err := t.rowsOf(ctx, attempts)
	if err != nil {
		return err
	}
	var changes [][]any
	for _, r := range rows {
		whole, rest := from[r.id], tail{offset: r.size}
		if r.size < whole.offset {
			return failed(fmt.Errorf("attempt %d lacks bytes %d to %d of its log", r.id, r.size, whole.offset))
		}
		if rest.add(whole); len(rest.steps) > 0 {
			changes = append(changes, rest.arguments(r.id))
		}
	}
	return t.score(ctx, changes...)
}

// score adds tails to their rows. Each must begin where its row's log ends.
func (t *tx) score(ctx context.Context, changes ...[]any) error {
	if len(changes) == 0 {
		return nil
	}
	t.wrote = true
	return failed(t.execEach(ctx, `
		UPDATE attempts SET log = `+t.dialect().longerLog+`, scored_size = $3, touched_at = $4, moved_epoch = $5,
			ended = $6, home = $7, time_ms = $8, moves = $9, assisted = $10
		WHERE id = $1`, changes))
}

func (t *tail) arguments(attempt int64) []any {
	s := &t.score
	return []any{attempt, t.steps, t.end(), t.at, t.movedEpoch, s.Ended, s.Home, s.TimeMS, s.Moves, s.Assisted}
}
