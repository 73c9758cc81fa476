package sqldb

import (
	"context"
	"time"

	"github.com/sesame/sesame/internal/platform/activity"
	"github.com/sesame/sesame/internal/platform/clock"
	"github.com/sesame/sesame/internal/platform/events"
)

// The event log has a row for each commit that had events or an attachment, which is the column "moves".
//
// On SQLite the rows' seqs have no gaps. On PostgreSQL each commit draws its seq from a sequence as its last
// step, so a commit that could see another's changes has the higher seq. But commits run side by side, and a
// reader may see 8 while 7 is still on its way to disk, or has failed. So a reader waits at a gap, and if the
// gap stays, closes it with a filler: a row with an empty body.
//
// Pruning takes rows from the front only. So the rows before the first are gone, and any other that is missing
// is a gap.

// PostgreSQL may plan a bare MAX or MIN on a small table as a scan, and keep that plan as the table grows.
const (
	selectFirstSeq = `SELECT seq FROM event_log ORDER BY seq LIMIT 1`
	selectLastSeq  = `SELECT COALESCE(MAX(seq), 0) FROM (SELECT seq FROM event_log ORDER BY seq DESC LIMIT 1) latest`
	// This is the row before the first gap, or else the last.
	selectLastUnbrokenSeq = `SELECT COALESCE(MAX(seq), 0) FROM (
		SELECT seq FROM event_log e WHERE NOT EXISTS (SELECT FROM event_log WHERE seq = e.seq + 1) ORDER BY seq LIMIT 1) unbroken`
)

// gapPatience is how long a reader waits for a commit before it puts a filler in its place.
const gapPatience = 250 * time.Millisecond

// eventRow is what a commit adds to the event log. If the log lacks a known commit, a driver fails with errRewound.
type eventRow struct {
	body, attachment []byte
	known            knownSeqs
}

// listener is what OnEvents was given.
type listener struct {
	handle events.Handler
	await  func(ctx context.Context, seq int64)
}

// commit ends a transaction. It returns the seq of its row in the event log, or 0 if it has none.
func (db *DB) commit(ctx context.Context, tx *Tx) (seq int64, err error) {
	if tx.events.Empty() && len(tx.attachment) == 0 {
		return tx.driver.commit(ctx, nil)
	}
	tx.events.Encode()
	seq, err = tx.driver.commit(ctx, &eventRow{tx.events.Body, tx.attachment, db.history.known()})
	if err != nil {
		db.noticeRewind(err)
		return 0, err
	}
	db.announce(seq, &tx.events, tx.attachment)
	return seq, nil
}

// announce hands a commit's attachment and its events to this process's handlers.
func (db *DB) announce(seq int64, batch *events.Batch, attachment []byte) {
	db.history.noteOwn(seq)
	batch.Seq = seq
	if handle := db.onAttachment.Load(); handle != nil {
		(*handle)(seq, attachment)
	}
	if l := db.listener.Load(); l != nil {
		l.handle(batch)
	}
}

// OnEvents is part of [events.Log]. There is one listener at a time.
func (db *DB) OnEvents(handle events.Handler, await func(ctx context.Context, seq int64)) {
	db.listener.Store(&listener{handle, await})
}

// OnAttachment has handle called with the attachment of each commit of this process, empty ones too, before
// the write returns. The calls may overlap, and come out of order. Handle must not keep data.
func (db *DB) OnAttachment(handle func(seq int64, data []byte)) { db.onAttachment.Store(&handle) }

// LastSeq is part of [events.Log].
func (db *DB) LastSeq(ctx context.Context) (int64, error) {
	if db.Dialect() == SQLite {
		return One(ctx, db, Value[int64], selectLastSeq)
	}
	return One(ctx, db, Value[int64], selectLastUnbrokenSeq)
}

// LogRow is a row of the event log, with one of its columns.
type LogRow struct {
	Seq  int64
	Data []byte
	// AfterGap says that a row with a lower seq may yet appear. This row's commit did not depend on that one.
	AfterGap bool
}

// selectLog returns the query for a column of the rows after $1. It also gives the row $1 itself, without its
// data, since that row's absence shows that the log has been pruned.
func selectLog(column string) string {
	return `SELECT seq, length(body) = 0, CASE WHEN seq > $1 THEN ` + column + ` END FROM event_log WHERE seq >= $1 ORDER BY seq`
}

var (
	selectBodies      = selectLog("body") + ` LIMIT $2`
	selectAttachments = selectLog("moves")
)

// scanLog returns the function that scans the rows of a selectLog.
func (db *DB) scanLog(after int64, visit func(LogRow) error) func(Row) error {
	var row LogRow
	var filler, begun bool
	return func(r Row) error {
		previous := row.Seq
		if err := r.Scan(&row.Seq, &filler, &row.Data); err != nil {
			return err
		}
		if begun && row.Seq != previous+1 && db.Dialect() == Postgres {
			row.AfterGap = true
		}
		begun = true
		if !filler {
			db.history.noteRead(row.Seq)
		}
		if row.Seq == after {
			return nil
		}
		return visit(row)
	}
}

// EachAttachment reads the attachments that follow a seq, in order. It does not wait at a gap.
func (db *DB) EachAttachment(ctx context.Context, after int64, visit func(LogRow) error) error {
	return db.Query(ctx, selectAttachments, []any{after}, db.scanLog(after, visit))
}

// EachAttachment is [DB.EachAttachment] in a transaction. It is a [Tx.QueueQuery].
func (tx *Tx) EachAttachment(ctx context.Context, after int64, visit func(LogRow) error) error {
	return tx.QueueQuery(ctx, selectAttachments, []any{after}, tx.db.scanLog(after, visit))
}

// EventsAfter is part of [events.Log].
func (db *DB) EventsAfter(ctx context.Context, seq int64, limit int) ([]*events.Batch, error) {
	batches, last, err := db.eventsUntilGap(ctx, seq, limit)
	began := time.Now()
	for err == nil && len(batches) < limit {
		if len(batches) > 0 {
			seq = batches[len(batches)-1].Seq
		}
		if seq >= last {
			break
		}
		// The pauses double, since nearly every gap closes within the time that a disk takes to sync.
		if waited := time.Since(began); waited < gapPatience {
			err = clock.Sleep(ctx, waited)
		} else {
			err = db.fillGaps(ctx, seq, last)
		}
		if err != nil {
			return nil, unavailable(err)
		}
		var more []*events.Batch
		var seen int64
		more, seen, err = db.eventsUntilGap(ctx, seq, limit-len(batches))
		batches = append(batches, more...)
		last = min(last, seen) // which is less only if the database has lost those commits meanwhile
	}
	return batches, err
}

// eventsUntilGap reads up to limit rows. It returns the batches before the first gap, and the last seq that it saw.
func (db *DB) eventsUntilGap(ctx context.Context, after int64, limit int) (batches []*events.Batch, last int64, err error) {
	err = db.Query(ctx, selectBodies, []any{after, limit + 1}, db.scanLog(after, func(row LogRow) error {
		last = row.Seq
		if row.AfterGap || len(batches) == limit {
			return nil
		}
		batch, err := events.Decode(row.Seq, row.Data)
		batches = append(batches, batch)
		return err
	}))
	return batches, last, err
}

// fillGaps puts a filler in the place of each row that is missing between two seqs. The primary key settles any
// race: a filler waits for a commit that has added its row and gives way to it, and a commit that has only drawn
// its seq fails. The write lock keeps pruning away, so that no filler lands before the first row.
//
// No other write may share the transaction. It would take a filler for settled that may yet be rolled back, and
// could wait at a fence for a commit that is waiting for the filler.
func (db *DB) fillGaps(ctx context.Context, after, before int64) error {
	return db.Write(ctx, func(_ context.Context, tx *Tx) error {
		tx.Queue(`INSERT INTO event_log (seq, body) SELECT n, '' FROM generate_series($1::bigint + 1, $2::bigint - 1) n
			WHERE n > (`+selectFirstSeq+`) ON CONFLICT DO NOTHING`, after, before)
		return nil
	}, alone)
}

// deleteOldest deletes up to $2 rows before seq $1, but never the last row. The three limits are made one because
// SQLite would stop its scan at only one of several, and read most of the log while every move waits.
const deleteOldest = `DELETE FROM event_log WHERE seq < (SELECT MIN(seq) FROM (
	SELECT CAST($1 AS BIGINT) AS seq UNION ALL SELECT (` + selectFirstSeq + `) + $2 UNION ALL ` + selectLastSeq + `) limits)`

// PruneEventLog deletes the rows before a seq, in small writes with a pause between them. There must be no gap
// before that seq. The last row always stays, since on SQLite the next seq follows from it.
func (db *DB) PruneEventLog(ctx context.Context, before int64, pause time.Duration) error {
	chunk, pause := db.Pace(200, pause)
	if db.Dialect() == SQLite { // moves wait for each write, and a crowd's rows are long
		chunk, pause = chunk/5, pause/5
	}
	for {
		var deleted int64
		err := db.Write(ctx, func(ctx context.Context, tx *Tx) (err error) {
			defer activity.Note("pruning", time.Now())
			deleted, err = tx.Exec(ctx, deleteOldest, before, chunk)
			return err
		}, Background)
		if err != nil || deleted < int64(chunk) {
			return err
		}
		if err := clock.Sleep(ctx, pause); err != nil {
			return err
		}
	}
}
