package play

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sesame/sesame/internal/store"
)

const (
	maxBatch = 2000 // attempts in one transaction, where there is only the long way
	// maxSpread bounds the spacing that follows from how long commits take, so that a slow one holds up no others.
	maxSpread = 5 * time.Millisecond
)

// committer stores the moves of all sessions together: those made since one commit began share the next.
//
// On PostgreSQL several writers take turns at the queue, so that a move need not wait for the answer to the commit
// before it. Once half are away, the rest begin evenly apart, or they would all be away at the same time.
type committer struct {
	store    *store.Store
	logger   *slog.Logger
	wake     chan struct{}
	observe  func(took time.Duration, err error) // may be nil
	sessions atomic.Int64
	lastTook atomic.Int64   // a time.Duration: that of the last commit by the short way
	away     atomic.Int64   // the writers that are in a commit
	running  sync.WaitGroup // the writers, and the declined moves that wait for their turn

	turn    sync.Mutex // held by the writer that will begin the next commit
	lastAt  time.Time  // when the last one began
	nextAt  time.Time  // when the next one may
	spacing spacing

	mu    sync.Mutex
	queue []*GameSession
}

// add queues a session that has new moves.
func (c *committer) add(s *GameSession) {
	c.mu.Lock()
	c.queue = append(c.queue, s)
	c.mu.Unlock()
	c.wakeWriter()
}

func (c *committer) wakeWriter() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// run commits moves until ctx ends.
func (c *committer) run(ctx context.Context) {
	for range c.store.MoveWriters() {
		c.running.Go(func() { c.write(ctx) })
	}
	c.running.Wait()
}

// write is one writer. It uses the memory of its slices again for each commit.
func (c *committer) write(ctx context.Context) {
	var sessions []*GameSession
	var moves []NewMoves
	var batch []*NewMoves
	for ctx.Err() == nil {
		sessions, moves, batch = c.next(ctx, sessions[:0]), moves[:0], batch[:0]
		for _, s := range sessions {
			m, ok := s.takeNewMoves()
			if ok {
				moves = append(moves, m)
			}
		}
		for i := range moves {
			batch = append(batch, &moves[i])
		}
		if len(batch) > 0 {
			c.away.Add(1)
			c.commit(ctx, batch)
			c.away.Add(-1)
		}
		clear(sessions)
		clear(moves)
	}
}

// next waits until it is time for another commit, and appends the sessions for it. It appends none if ctx ends.
func (c *committer) next(ctx context.Context, sessions []*GameSession) []*GameSession {
	c.turn.Lock()
	defer c.turn.Unlock()
	time.Sleep(time.Until(c.nextAt))
	for len(sessions) == 0 {
		select {
		case <-ctx.Done():
			return sessions
		case <-c.wake:
		}
		time.Sleep(time.Until(c.lastAt.Add(c.spread())))
		sessions = c.dequeue(sessions)
	}
	c.lastAt = time.Now()
	c.nextAt = c.lastAt.Add(c.spacing.after(c.lastAt, len(sessions), c.sessions.Load()))
	return sessions
}

// spread returns how far apart commits must begin for a writer to be free whenever one is due.
func (c *committer) spread() time.Duration {
	writers := int64(c.store.MoveWriters())
	if 2*c.away.Load() < writers {
		return 0
	}
	return min(time.Duration(c.lastTook.Load()/writers), maxSpread)
}

// dequeue appends as many of the queued sessions as one commit takes.
func (c *committer) dequeue(sessions []*GameSession) []*GameSession {
	most := maxBatch
	if c.store.MoveWriters() > 1 {
		most = store.MaxTriedMoves
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	n := min(len(c.queue), most)
	sessions = append(sessions, c.queue[:n]...)
	c.queue = slices.Delete(c.queue, 0, n)
	if len(c.queue) > 0 {
		c.wakeWriter()
	}
	return sessions
}

// commit stores the moves of some sessions. It does not keep the batch.
func (c *committer) commit(ctx context.Context, batch []*NewMoves) {
	began := time.Now()
	if c.store.MoveWriters() == 1 {
		err := saveInTurn(ctx, c.store, batch)
		c.finish(batch, began, err)
		return
	}
	tried, declined, err := saveAtOnce(ctx, c.store, batch)
	c.lastTook.Store(int64(time.Since(began)))
	c.finish(tried, began, err)
	if len(declined) == 0 {
		return
	}
	waiting := make([]*NewMoves, len(declined))
	for i, m := range declined {
		waiting[i] = new(*m)
	}
	c.running.Go(func() {
		err := saveInTurn(ctx, c.store, waiting)
		c.finish(waiting, began, err)
	})
}

// finish lets each session of a commit send its answers, or ends it.
func (c *committer) finish(batch []*NewMoves, began time.Time, err error) {
	if len(batch) == 0 {
		return
	}
	if c.observe != nil {
		c.observe(time.Since(began), err)
	}
	if err != nil {
		c.logger.Error("cannot commit moves", "attempts", len(batch), "error", err)
	}
	for _, m := range batch {
		switch {
		case err != nil:
			m.session.end(errCommitUnknown)
		case m.Outcome == Refused:
			m.session.end(errSuperseded)
		default:
			m.session.markCommitted(m)
		}
	}
}
