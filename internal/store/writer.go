package store

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"
)

const (
	maxJobs      = 64              // in one transaction, which bounds how long the next one waits
	writeTimeout = 5 * time.Second // for one transaction, after which players are told
)

// A job is one write. It may be run more than once, so it changes nothing outside its transaction
// but its own results.
type job struct {
	run  func(context.Context, *tx) error
	err  error
	done chan struct{}
}

// tx is the transaction as jobs see it.
type tx struct {
	transaction
	journal     *journal
	caughtUp    bool // the journal has been read in this transaction
	rows        []attemptRow
	moves       []byte // for the journal
	pending     tails  // the first pendingSize bytes of moves, once they are asked for
	pendingSize int
	news        News
	body        bytes.Buffer // the news, encoded
	wrote       bool         // the running job has changed something
}

func (t *tx) reset(inner transaction) *tx {
	t.transaction, t.news, t.moves, t.caughtUp = inner, News{Entries: t.news.Entries[:0]}, t.moves[:0], false
	t.pending, t.pendingSize = nil, 0
	return t
}

func (t *tx) exec(ctx context.Context, sql string, args ...any) (int64, error) {
	n, err := t.transaction.exec(ctx, sql, args...)
	t.wrote = t.wrote || n > 0
	return n, failed(err)
}

// insert runs an INSERT that returns the new row's id.
func (t *tx) insert(ctx context.Context, sql string, args ...any) (int64, error) {
	t.wrote = true
	return one(ctx, t, scanValue[int64], sql, args...)
}

// write runs fn in a transaction and waits for the commit. If fn returns an error, none of its
// changes are kept. Once fn has been taken up, ctx no longer stops it.
func (s *Store) write(ctx context.Context, fn func(context.Context, *tx) error) error {
	j := &job{run: fn, done: make(chan struct{})}
	select {
	case s.jobs <- j:
		return s.await(j)
	case <-ctx.Done():
		return failed(ctx.Err())
	case <-s.closing:
		return failed(errors.New("it is closed"))
	}
}

// writeHere is write for the caller that cannot spare two changes of goroutine: it runs the transaction
// itself if no other is running. If no other write is waiting either, it first tries a shortcut, which
// reports whether it did the job.
func (s *Store) writeHere(ctx context.Context, shortcut func(context.Context) (bool, error), fn func(context.Context, *tx) error) error {
	if !s.writing.TryLock() {
		return s.write(ctx, fn)
	}
	defer s.writing.Unlock()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	j := &job{run: fn, done: make(chan struct{})}
	group := s.gather(j)
	if len(group) == 1 {
		if done, err := shortcut(ctx); done || err != nil {
			return s.count(failed(err))
		}
	}
	s.commitGroup(ctx, group)
	return s.await(j)
}

// writeAlong is write for a chore: it waits a moment to share somebody else's transaction, rather than
// keep them waiting for its own.
func (s *Store) writeAlong(ctx context.Context, fn func(context.Context, *tx) error) error {
	j := &job{run: fn, done: make(chan struct{})}
	select {
	case s.riders <- j:
		return s.await(j)
	case <-time.After(10 * time.Millisecond):
		return s.write(ctx, fn)
	}
}

func (s *Store) await(j *job) error {
	<-j.done
	return s.count(j.err)
}

func (s *Store) count(err error) error {
	if errors.Is(err, ErrUnavailable) {
		s.lastFailure.Store(new(err))
		s.failedWrites.Add(1)
	}
	return err
}

// FailedWrites returns how many writes the database has failed, and why it failed the last. Players
// are told only that it is unavailable, and a full disk shows in no read.
func (s *Store) FailedWrites() (n int64, last error) {
	if n = s.failedWrites.Load(); n > 0 {
		last = *s.lastFailure.Load()
	}
	return n, last
}

// change is write for a single statement.
func (s *Store) change(ctx context.Context, sql string, args ...any) error {
	return s.write(ctx, func(ctx context.Context, tx *tx) error {
		_, err := tx.exec(ctx, sql, args...)
		return err
	})
}

// writeLoop is group commit: the writes that arrive during one transaction share the next.
func (s *Store) writeLoop() {
	defer close(s.stopped)
	for {
		select {
		case j := <-s.jobs:
			s.writing.Lock()
			ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
			s.commitGroup(ctx, s.gather(j))
			cancel()
			s.writing.Unlock()
		case <-s.closing:
			return
		}
	}
}

func (s *Store) gather(first *job) []*job {
	group := []*job{first}
	for len(group) < maxJobs {
		select {
		case j := <-s.jobs:
			group = append(group, j)
		case j := <-s.riders:
			group = append(group, j)
		default:
			return group
		}
	}
	return group
}

// commitGroup lets a job that fails do so alone: the others are run again without it.
func (s *Store) commitGroup(ctx context.Context, group []*job) {
	for len(group) > 0 {
		spoiler, err := s.transact(ctx, group)
		if spoiler >= 0 {
			close(group[spoiler].done)
			group = slices.Delete(group, spoiler, spoiler+1)
			continue
		}
		for _, j := range group {
			if err != nil {
				j.err = failed(err)
			}
			close(j.done)
		}
		return
	}
}

// transact runs the jobs in one transaction. It returns the index of a job that forced a rollback, or -1.
func (s *Store) transact(ctx context.Context, group []*job) (spoiler int, err error) {
	if s.rewound.Err() != nil {
		return -1, errRewound
	}
	inner, err := s.db.begin(ctx)
	if err != nil {
		return -1, err
	}
	t := s.tx.reset(inner)
	for i, j := range group {
		t.wrote = false
		if j.err = j.run(ctx, t); j.err != nil && (t.wrote || errors.Is(j.err, ErrUnavailable)) {
			inner.rollback(ctx)
			return i, nil
		}
	}
	row := t.newsRow()
	tick, err := inner.commit(ctx, row)
	if errors.Is(err, errRewound) {
		s.rewind()
	} else if err == nil && row != nil {
		s.publish(tick, t, row)
	}
	return -1, err
}
