package store

import (
	"context"
	"sync"
	"sync/atomic"
)

const (
	// The same few pages are written over and over, so a long log makes for little copying: 64 MB.
	checkpointPages = 16384
	pagesPerCommit  = 4 // a guess, beside the one for each move
)

// checkpoints copies the write-ahead log into the database beside the writer. Left to itself, SQLite
// does that inside a commit, and every player waits for it.
type checkpoints struct {
	pages         int // about as many as the log has; the writer's alone
	copied        atomic.Bool
	checkpointing sync.WaitGroup
}

// checkpoint is called by the writer between transactions. The log can start over only when all of it
// has been copied, so the writer itself copies the little that it added meanwhile. A checkpoint that
// fails or is held up by a reader loses nothing, and the next one makes up for it.
func (db *sqlite) checkpoint(ctx context.Context) {
	const passive = `PRAGMA wal_checkpoint(PASSIVE)`
	if db.copied.Swap(false) {
		_, _ = db.writer.exec(ctx, passive)
	}
	if db.pages += pagesPerCommit; db.pages < checkpointPages {
		return
	}
	db.pages = 0
	db.checkpointing.Go(func() {
		for range 3 { // each pass has less to copy
			_, _ = db.exec(ctx, passive)
		}
		db.copied.Store(true)
	})
}
