package store

import (
	"context"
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
