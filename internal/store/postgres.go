package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	connectTimeout = 5 * time.Second
	briefly        = 2 * time.Second // for connections to close, or an idle one to show that it lives
)

// postgres keeps the writer's connection apart, so that a crowd of readers never delays a move.
type postgres struct {
	readers, writer *pgxpool.Pool
}

func postgresConfig(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, err // pgx leaves the password out
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	if config.PingTimeout == 0 {
		config.PingTimeout = briefly
	}
	return config, nil
}

func openPostgres(ctx context.Context, url string, role Role) (database, error) {
	config, err := postgresConfig(url)
	if err != nil {
		return nil, err
	}
	if err := migratePostgres(ctx, config.ConnConfig, role); err != nil {
		return nil, err
	}
	db := &postgres{}
	if db.readers, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, err
	}
	if db.writer, err = pgxpool.NewWithConfig(ctx, writerConfig(config)); err != nil {
		db.readers.Close()
		return nil, err
	}
	return db, nil
}

func migratePostgres(ctx context.Context, config *pgx.ConnConfig, role Role) error {
	db := stdlib.OpenDB(*config)
	defer db.Close()
	if err := db.PingContext(ctx); err != nil {
		return fmt.Errorf("cannot reach PostgreSQL: %w", err)
	}
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
	if err != nil {
		return err
	}
	return migrate(ctx, db, role, goose.DialectPostgres, "postgres", goose.WithSessionLocker(locker))
}

func (db *postgres) close() error {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		db.readers.Close()
		db.writer.Close()
	}()
	select {
	case <-closed:
	case <-time.After(briefly): // a server that has fallen silent is not worth waiting for
	}
	return nil
}

func (db *postgres) query(ctx context.Context, sql string, args []any, each func(row) error) error {
	rows, _ := db.readers.Query(ctx, sql, args...)
	return eachRow(rows, each)
}

// eachRow also reports an error from starting the query, which pgx keeps in its rows.
func eachRow(rows pgx.Rows, each func(row) error) error {
	defer rows.Close()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// begin takes the lock that lets one transaction write at a time. Each later statement then sees
// all that was committed before it.
func (db *postgres) begin(ctx context.Context) (transaction, error) {
	conn, err := db.writer.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := conn.Exec(ctx, `BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(`+writeLock+`)`); err != nil {
		conn.Release()
		if ctx.Err() != nil {
			db.evictStalled(ctx)
		}
		return nil, err
	}
	return postgresTx{conn}, nil
}

// postgresTx releases its connection when it ends. The pool discards one that is still in a transaction.
type postgresTx struct{ conn *pgxpool.Conn }

func (t postgresTx) query(ctx context.Context, sql string, args []any, each func(row) error) error {
	rows, _ := t.conn.Query(ctx, sql, args...)
	return eachRow(rows, each)
}

func (t postgresTx) exec(ctx context.Context, sql string, args ...any) (int64, error) {
	tag, err := t.conn.Exec(ctx, sql, args...)
	return tag.RowsAffected(), err
}

func (t postgresTx) score(ctx context.Context, batch []Extension) ([]bool, error) {
	rows, err := all(ctx, t, scanValue[int], `
		UPDATE attempts a SET log = a.log || e.steps, scored_size = e.size + length(e.steps), touched_at = e.at,
			moved_epoch = e.moved_epoch, ended = e.ended, hold = CASE WHEN e.held AND a.hold = '' THEN 'held' ELSE a.hold END,
			home = e.home, time_ms = e.time_ms, moves = e.moves, assisted = e.assisted
		FROM unnest($1::bigint[], $2::int[], $3::int[], $4::bytea[], $5::bigint[], $6::int[], $7::bool[], $8::bool[],
				$9::int[], $10::bigint[], $11::int[], $12::bool[], $13::bool[])
			WITH ORDINALITY e (id, epoch, size, steps, at, moved_epoch, ended, held, home, time_ms, moves, assisted, late, n)
		WHERE a.id = e.id AND a.epoch = e.epoch AND length(a.log) = e.size AND NOT e.late
			AND NOT (a.ranked AND (SELECT closed FROM deals WHERE id = a.deal_id))
		RETURNING e.n`,
		column(batch, func(e *Extension) int64 { return e.Attempt }),
		column(batch, func(e *Extension) int { return e.Epoch }),
		column(batch, func(e *Extension) int { return e.Offset }),
		column(batch, func(e *Extension) []byte { return e.Steps }),
		column(batch, func(e *Extension) int64 { return e.At }),
		column(batch, func(e *Extension) int { return e.MovedEpoch }),
		column(batch, func(e *Extension) bool { return e.Score.Ended }),
		column(batch, func(e *Extension) bool { return e.Held }),
		column(batch, func(e *Extension) int { return e.Score.Home }),
		column(batch, func(e *Extension) int64 { return e.Score.TimeMS }),
		column(batch, func(e *Extension) int { return e.Score.Moves }),
		column(batch, func(e *Extension) bool { return e.Score.Assisted }),
		column(batch, func(e *Extension) bool { return e.Late }))
	if err != nil {
		return nil, err
	}
	stored := make([]bool, len(batch))
	for _, n := range rows {
		stored[n-1] = true
	}
	return stored, nil
}

func column[T any](batch []Extension, field func(*Extension) T) []T {
	values := make([]T, len(batch))
	for i := range batch {
		values[i] = field(&batch[i])
	}
	return values
}

func (t postgresTx) commit(ctx context.Context, news []byte) (tick int64, err error) {
	defer t.conn.Release()
	var batch pgx.Batch
	if news != nil {
		batch.Queue(insertNews, news).QueryRow(func(r pgx.Row) error { return r.Scan(&tick) })
	}
	batch.Queue(`COMMIT`).Fn = func(results pgx.BatchResults) error {
		tag, err := results.Exec()
		if err == nil && tag.String() != "COMMIT" {
			err = errors.New("the transaction was rolled back")
		}
		return err
	}
	err = t.conn.SendBatch(ctx, &batch).Close()
	return tick, err
}

func (t postgresTx) rollback(ctx context.Context) {
	_, _ = t.conn.Exec(ctx, `ROLLBACK`) // if it fails, releasing the connection closes it
	t.conn.Release()
}
