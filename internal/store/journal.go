package store

import (
	"context"
	"fmt"
	"sync"
)

// Rewriting an attempt's row for each move would cost a page apiece. So a commit's moves go into its one
// row of news, which makes the news a journal, and reach their attempts later, many at a time (fold.go).
// Whatever ends a game, or comes too late to rank, goes straight into the row.
//
// So the row of a running attempt may lag, and whoever reads its log or score must add its tail.

// journal is the moves in the news, by attempt, as far as this process has read them.
type journal struct {
	mu     sync.Mutex
	tick   int64 // of the last news that was read
	own    int64 // of our last commit, which may be later
	folded int64 // the moves up to this tick are in their rows
	// New moves go into newer while older is being folded. Older is then replaced, never emptied, since
	// a reader may hold it with a row from before the fold.
	older, newer tails
	olderTick    int64
}

// hear takes the moves of a commit of our own, unless another process's have come between.
func (j *journal) hear(tick int64, moves []byte) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.own = tick; tick == j.tick+1 && j.newer.read(moves) == nil {
		j.tick = tick
	}
}

func (j *journal) latest() int64 {
	j.mu.Lock()
	defer j.mu.Unlock()
	return max(j.tick, j.own)
}

// catchUp reads the moves that are committed by now. Where ticks are missing they were pruned, and so folded.
func (j *journal) catchUp(ctx context.Context, q querier) error {
	j.mu.Lock()
	after := j.tick
	j.mu.Unlock()
	var tick int64
	var moves []byte
	return failed(q.query(ctx, `SELECT tick, moves FROM news WHERE tick > $1 ORDER BY tick`, []any{after}, func(r row) error {
		if err := r.Scan(&tick, &moves); err != nil {
			return err
		}
		j.mu.Lock()
		defer j.mu.Unlock()
		if tick <= j.tick {
			return nil
		}
		if err := j.newer.read(moves); err != nil {
			return fmt.Errorf("news %d: %w", tick, err)
		}
		j.tick = tick
		return nil
	}))
}

// unfolded is all the moves that rows may lack, if those rows are read after it was taken.
type unfolded struct {
	journal *journal
	tails   [3]tails // the earliest first
}

func (j *journal) view(pending tails) unfolded {
	j.mu.Lock()
	defer j.mu.Unlock()
	return unfolded{j, [...]tails{j.older, j.newer, pending}}
}

// beyond returns what follows a row's log of that size, and reports whether anything does.
func (u *unfolded) beyond(attempt int64, size int) (rest tail, ok bool) {
	u.journal.mu.Lock()
	defer u.journal.mu.Unlock()
	rest.offset = size
	for _, ts := range u.tails {
		if t := ts[attempt]; t != nil {
			rest.add(t)
		}
	}
	return rest, len(rest.steps) > 0
}

// reader is a store or a transaction, for a query about running attempts.
type reader interface {
	querier
	unfolded(ctx context.Context) (unfolded, error)
}

func (s *Store) unfolded(ctx context.Context) (unfolded, error) {
	err := s.journal.catchUp(ctx, s.db)
	return s.journal.view(nil), err
}

// unfolded includes the transaction's own moves.
func (t *tx) unfolded(ctx context.Context) (u unfolded, err error) {
	if !t.caughtUp {
		if err := t.journal.catchUp(ctx, t); err != nil {
			return u, err
		}
		t.caughtUp = true // nobody else can write meanwhile
	}
	if t.pending == nil {
		t.pending = tails{}
	}
	err = t.pending.read(t.moves[t.pendingSize:])
	t.pendingSize = len(t.moves)
	return t.journal.view(t.pending), err
}
