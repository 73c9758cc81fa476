package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	modernc "modernc.org/sqlite"
)

const sqliteReaders = 4

// sqlite is a file in WAL mode with full syncs: a few connections read, and one writes.
type sqlite struct {
	*statements
	pool       *sql.DB
	writer     *statements
	writerConn *sql.Conn
	lock       *flock.Flock // held by a server
	checkpoints
}

func openSQLite(ctx context.Context, path string, role Role) (_ database, err error) {
	db := &sqlite{}
	defer func() {
		if err != nil {
			err = fmt.Errorf("open %s: %w", path, errors.Join(err, db.close()))
		}
	}()
	if role == Server {
		if err := createPrivate(path); err != nil {
			return nil, err
		}
	}
	file, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	if db.path = file; role == Server {
		if db.lock, err = lockOutServers(file); err != nil {
			return nil, err
		}
	}
	const options = "?_busy_timeout=5000&_journal_mode=WAL&_synchronous=FULL&_foreign_keys=1&_txlock=immediate"
	_, _ = modernc.Fdatasync(true) // as safe as fsync, which also writes the file's times; not every system has it
	if db.pool, err = sql.Open("sqlite", fileURL(file)+options); err != nil {
		return nil, err
	}
	db.pool.SetMaxOpenConns(sqliteReaders + 1)
	db.pool.SetMaxIdleConns(sqliteReaders + 1)
	if err := migrate(ctx, db.pool, role, goose.DialectSQLite3, "sqlite"); err != nil {
		return nil, err
	}
	if db.writerConn, err = db.pool.Conn(ctx); err != nil {
		return nil, err
	}
	db.statements, db.writer = &statements{prepare: db.pool.PrepareContext}, &statements{prepare: db.writerConn.PrepareContext}
	// The writer keeps the rows of the games in play at hand. Its own checkpoints are only a last resort.
	_, err = db.writerConn.ExecContext(ctx, `PRAGMA cache_size = -32768; PRAGMA wal_autocheckpoint = 65536`)
	return db, err
}

func fileURL(path string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
}

var errServing = errors.New("another sesame server is using this SQLite file; several servers need PostgreSQL")

// lockOutServers takes the lock that a server holds on a file, whose links have been followed.
func lockOutServers(file string) (*flock.Flock, error) {
	lock := flock.New(file + ".lock")
	if ok, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !ok {
		return nil, errServing
	}
	return lock, nil
}

// createPrivate makes the file for its owner alone: it holds the signing key and sealed seeds.
func createPrivate(path string) error {
	if _, err := os.Stat(path); err == nil {
		return nil // closing a second descriptor would drop SQLite's locks on the file
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_CREATE, 0o600) //nolint:gosec // the operator names the file
	if err != nil {
		return err
	}
	return f.Close()
}

func (db *sqlite) close() (err error) {
	db.checkpointing.Wait()
	if db.writerConn != nil {
		err = db.writerConn.Close()
	}
	if db.pool != nil {
		err = errors.Join(err, db.pool.Close())
	}
	if db.file != nil {
		err = errors.Join(err, db.file.Close())
	}
	if db.lock != nil {
		err = errors.Join(err, db.lock.Close())
	}
	return err
}

// statements prepares each query once. Queries are not interrupted: they are short, and watching
// a context would cost a goroutine for each.
type statements struct {
	prepare  func(context.Context, string) (*sql.Stmt, error)
	prepared sync.Map
}

func (s *statements) get(ctx context.Context, query string) (*sql.Stmt, error) {
	if stmt, ok := s.prepared.Load(query); ok {
		return stmt.(*sql.Stmt), nil
	}
	stmt, err := s.prepare(ctx, query) //nolint:sqlclosecheck // closed with the database
	if err != nil {
		return nil, err
	}
	s.prepared.Store(query, stmt)
	return stmt, nil
}

func (s *statements) run(ctx context.Context, query string, args ...any) (sql.Result, error) {
	ctx = context.WithoutCancel(ctx)
	stmt, err := s.get(ctx, query)
	if err != nil {
		return nil, err
	}
	return stmt.ExecContext(ctx, args...)
}

func (s *statements) exec(ctx context.Context, query string, args ...any) (int64, error) { //nolint:unparam // sqliteTx hands it on
	result, err := s.run(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (s *statements) query(ctx context.Context, query string, args []any, each func(row) error) error {
	ctx = context.WithoutCancel(ctx)
	stmt, err := s.get(ctx, query)
	if err != nil {
		return err
	}
	rows, err := stmt.QueryContext(ctx, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
