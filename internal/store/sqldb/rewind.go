package sqldb

import (
	"context"
	"errors"
	"sync"
)

// A database goes back in time when it is restored, or fails over to a standby that lags. So each commit checks
// that the event log still has the commits that this process knows of.

var errRewound = errors.New("the database has lost commits that this server saw, as after a failover or a restore: start the server again")

// knownSeqs is rows of the event log that this process has seen committed, with 0 for none.
//
// A database loses its latest commits. On PostgreSQL those need not have the highest seqs, nor be the last whose
// answers came. But a process has only so many under way at once, so its latest is among the last so many.
type knownSeqs struct {
	highest int64
	own     [OptimisticWriters + 1]int64
}

// list returns those that are not 0.
func (k *knownSeqs) list() []int64 {
	seqs := make([]int64, 0, 1+len(k.own))
	if k.highest != 0 {
		seqs = append(seqs, k.highest)
	}
	for _, seq := range k.own {
		if seq != 0 && seq != k.highest {
			seqs = append(seqs, seq)
		}
	}
	return seqs
}

// history keeps a process's knownSeqs. It is safe for concurrent use.
type history struct {
	mu      sync.Mutex
	seqs    knownSeqs
	commits int
}

func (h *history) known() knownSeqs {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.seqs
}

func (h *history) noteRead(seq int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.seqs.highest = max(h.seqs.highest, seq)
}

func (h *history) noteOwn(seq int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.seqs.highest = max(h.seqs.highest, seq)
	h.seqs.own[h.commits%len(h.seqs.own)] = seq
	h.commits++
}

// NoteSeen is part of [events.Log].
func (db *DB) NoteSeen(seq int64) { db.history.noteRead(seq) }

// noticeRewind ends the Rewound context, if that is why a commit failed.
func (db *DB) noticeRewind(commitErr error) {
	if errors.Is(commitErr, errRewound) {
		db.markRewound(errRewound)
	}
}

// Rewound returns a context that ends, with a cause, if the database proves to have gone back in time.
// Nothing more is written then, since it would build on commits that are gone.
func (db *DB) Rewound() context.Context { return db.rewound }
