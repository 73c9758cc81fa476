package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

func (db *postgres) begin(ctx context.Context) (transaction, error) { return db.acquire(ctx) }

func (db *postgres) acquire(ctx context.Context) (*postgresTx, error) {
	conn, err := db.writer.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	return &postgresTx{db: db, conn: conn}, nil
}

// postgresTx releases its connection when it ends. The pool discards one that is still in a transaction.
type postgresTx struct {
	db    *postgres
	conn  *pgxpool.Conn
	begun bool
}

// send runs statements in one round trip. The first to be sent take BEGIN with them, and the lock that
// lets one transaction write at a time. Each statement after the lock sees all that was committed before.
func (t *postgresTx) send(ctx context.Context, queue func(*pgx.Batch)) error {
	var batch pgx.Batch
	first := !t.begun
	if t.begun = true; first {
		batch.Queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
		batch.Queue(`SELECT pg_advisory_xact_lock(` + writeLock + `)`)
	}
	queue(&batch)
	err := t.conn.SendBatch(ctx, &batch).Close()
	if err != nil && first && ctx.Err() != nil {
		t.db.evictStalled(ctx)
	}
	return err
}

func (t *postgresTx) query(ctx context.Context, sql string, args []any, each func(row) error) error {
	return t.send(ctx, func(b *pgx.Batch) {
		b.Queue(sql, args...).Query(func(rows pgx.Rows) error { return eachRow(rows, each) })
	})
}

func (t *postgresTx) exec(ctx context.Context, sql string, args ...any) (changed int64, err error) {
	err = t.send(ctx, func(b *pgx.Batch) {
		b.Queue(sql, args...).Exec(func(tag pgconn.CommandTag) error {
			changed = tag.RowsAffected()
			return nil
		})
	})
	return changed, err
}

var postgresDialect = dialect{
	longerLog:  `log || $2`,
	selectRows: selectRows(`unnest($1::bigint[]) value`),
	list:       func(ids []int64) any { return ids },
}

func (*postgresTx) dialect() *dialect { return &postgresDialect }

func (t *postgresTx) execEach(ctx context.Context, sql string, lists [][]any) error {
	return t.send(ctx, func(b *pgx.Batch) {
		for _, args := range lists {
			b.Queue(sql, args...)
		}
	})
}

// insertNews adds nothing if the last tick is before $3.
const insertNews = `INSERT INTO news (tick, body, moves)
	SELECT last + 1, $1, $2 FROM (SELECT COALESCE(MAX(tick), 0) AS last FROM news) n WHERE last >= $3`

func (t *postgresTx) commit(ctx context.Context, news *newsRow) (int64, error) {
	if news == nil {
		return t.finish(ctx, "")
	}
	tick, err := t.finish(ctx, insertNews+` RETURNING tick`, news.body, news.moves, news.after)
	if err == nil && tick == 0 {
		err = errRewound
	}
	return tick, err
}

// addMovesIfHeld is a whole transaction in one round trip. It stores nothing, and returns 0, unless
// every attempt of the batch is at its epoch and its deal is open to it.
func (db *postgres) addMovesIfHeld(ctx context.Context, batch []Extension, news *newsRow) (tick int64, err error) {
	t, err := db.acquire(ctx)
	if err != nil {
		return 0, err
	}
	return t.finish(ctx, insertNews+` AND cardinality($4::bigint[]) = (
			SELECT count(*) FROM attempts a
			WHERE a.id = ANY($4) AND a.epoch = ($5::bigint[])[array_position($4, a.id)] AND NOT `+closedToAttempt+`)
		RETURNING tick`, news.body, news.moves, news.after,
		column(batch, func(e *Extension) int64 { return e.Attempt }), column(batch, func(e *Extension) int64 { return int64(e.Epoch) }))
}

// finish commits, after a last statement that may return a tick.
func (t *postgresTx) finish(ctx context.Context, sql string, args ...any) (tick int64, err error) {
	defer t.conn.Release()
	err = t.send(ctx, func(b *pgx.Batch) {
		if sql != "" {
			b.Queue(sql, args...).Query(func(rows pgx.Rows) error { return eachRow(rows, func(r row) error { return r.Scan(&tick) }) })
		}
		b.Queue(`COMMIT`).Exec(func(tag pgconn.CommandTag) error {
			if tag.String() != "COMMIT" {
				return errors.New("the transaction was rolled back")
			}
			return nil
		})
	})
	return tick, err
}

func (t *postgresTx) rollback(ctx context.Context) {
	_, _ = t.conn.Exec(ctx, `ROLLBACK`) // if it fails, releasing the connection closes it
	t.conn.Release()
}
