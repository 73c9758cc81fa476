// Package store is Sesame's SQL, a file for each table or two. It holds no rules: the package that owns a
// feature decides what may happen, inside a transaction that [Store.Write] lends it.
//
// Reads are methods of [Queries], and work both on a [Store] and in a [Tx]. Changes are methods of Tx. One
// that returns nothing is queued ([sqldb.Tx.Queue]), and its error fails the write. A change that running
// servers must learn of also adds its event (events.go), so that no caller can forget to.
//
// Everything behaves the same on SQLite and on PostgreSQL. Instants are Unix milliseconds, given by the caller.
package store

import (
	"context"
	"errors"

	"github.com/sesame/sesame/internal/platform/events"
	"github.com/sesame/sesame/internal/store/journal"
	"github.com/sesame/sesame/internal/store/sqldb"
)

// The roles in which a database is opened.
const (
	Server = sqldb.Server
	Tool   = sqldb.Tool
)

// Queries is every read.
type Queries struct {
	querier sqldb.Querier
	dialect sqldb.Dialect
	journal *journal.Journal
}

// Store is an open database. It is safe for concurrent use.
type Store struct {
	Queries
	db *sqldb.DB
}

// Tx is a transaction. Its reads see its own changes.
type Tx struct {
	Queries
	tx *sqldb.Tx
}

// Open connects to a SQLite file or a PostgreSQL URL, and brings its schema up to date.
func Open(ctx context.Context, location string, role sqldb.Role) (*Store, error) {
	db, err := sqldb.Open(ctx, location, role)
	if err != nil {
		return nil, err
	}
	s := &Store{Queries{db, db.Dialect(), journal.New(db)}, db}
	// Read the journal now, or the first write to need it would do so while holding the write lock.
	if _, err := s.pendingMoves(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

// Close waits for the running transaction, and disconnects.
func (s *Store) Close() error { return s.db.Close() }

// Write is the way to change the database. It runs fn in a transaction and waits for the commit. No other
// Write, on any node, runs meanwhile, so fn can check and then change without a race. If fn returns an error,
// none of its changes are kept.
//
// On PostgreSQL, games go on meanwhile: a running attempt may gain moves, or end, after fn has read it. Taking
// an attempt, closing a deal and announcing an entry each stop the moves that they must (fence.go). Each read
// costs a round trip while all other writes wait, and a change that returns nothing costs none.
//
// Fn may be run more than once, so it must change nothing outside its transaction but its own results.
func (s *Store) Write(ctx context.Context, fn func(context.Context, *Tx) error, options ...sqldb.WriteOption) error {
	return s.db.Write(ctx, func(ctx context.Context, tx *sqldb.Tx) error { return fn(ctx, s.wrap(tx)) }, options...)
}

func (s *Store) wrap(tx *sqldb.Tx) *Tx { return &Tx{Queries{tx, s.dialect, s.journal}, tx} }

// EventLog returns the stored events, for an [events.Bus].
func (s *Store) EventLog() events.Log { return s.db }

// OnWrite is [sqldb.DB.OnWrite].
func (s *Store) OnWrite(observe func(roundTrips int)) { s.db.OnWrite(observe) }

// FailedWrites is [sqldb.DB.FailedWrites].
func (s *Store) FailedWrites() (n int64, last error) { return s.db.FailedWrites() }

// RefusedWrites is [sqldb.DB.RefusedWrites].
func (s *Store) RefusedWrites() (n int64, last error) { return s.db.RefusedWrites() }

// FailedReads is [sqldb.DB.FailedReads].
func (s *Store) FailedReads() (n int64, last error) { return s.db.FailedReads() }

// Rewound is [sqldb.DB.Rewound].
func (s *Store) Rewound() context.Context { return s.db.Rewound() }
