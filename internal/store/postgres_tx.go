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
	selectRows: selectRows + `attempts a WHERE a.id = ANY($1)`,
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
const insertNews = `INSERT INTO news (tick, body, moves) SELECT last + 1, $1, $2 FROM (` + selectLastTick + `) n WHERE last >= $3`

func (t *postgresTx) commit(ctx context.Context, news *newsRow) (int64, error) {
	tick, err := t.commitWith(ctx, news, insertNews+` RETURNING tick`)
	if err == nil && news != nil && tick == 0 {
		err = errRewound
	}
	return tick, err
}

// commitWith adds the news, if there is any, by a form of insertNews. The tick is 0 if nothing was added.
func (t *postgresTx) commitWith(ctx context.Context, news *newsRow, insert string, args ...any) (tick int64, err error) {
	defer t.conn.Release()
	err = t.send(ctx, func(b *pgx.Batch) {
		if news != nil {
			b.Queue(insert, append([]any{news.body, news.moves, news.after}, args...)...).Query(func(rows pgx.Rows) error {
				return eachRow(rows, func(r row) error { return r.Scan(&tick) })
			})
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
