package rooms_test

import (
	"context"
	"testing"
	"time"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/race/dealpool"
	"github.com/sesame/sesame/internal/race/rooms"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/internal/store/journal"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/internal/testutil/storetest"
)

// loneRace is a running race of one, on a service whose clock the test sets.
type loneRace struct {
	*rooms.Service
	db      *store.Store
	now     time.Time
	room    string
	attempt int64
}

func startLoneRace(t *testing.T, db *store.Store) *loneRace {
	r := &loneRace{db: db, now: time.Date(2026, 3, 25, 12, 0, 0, 0, time.UTC)}
	r.Service = rooms.New(rooms.Config{Store: db, Pool: dealpool.New(dealpool.Config{}), Clock: func() time.Time { return r.now }})
	ctx, racer := t.Context(), storetest.AddGuest(t, db, "Player")
	storetest.AddDeal(t, db, store.Deal{Game: must.Get(engine.FindGame("limited")), Purpose: store.Reserve}, nil)
	r.room = must.Get(r.Create(ctx, racer, rooms.Choice{Game: "limited"})).Room
	must.OK(t, r.Start(ctx, r.room, racer, rooms.Choice{}))
	r.attempt = must.Get(db.Attempt(ctx, must.Get(db.Room(ctx, r.room)).Members[0].Attempt)).ID
	return r
}

func (r *loneRace) move(tx *store.Tx, at time.Time) {
	tx.AppendMoves(&store.MoveBatch{Attempt: r.attempt, Moves: journal.Moves{Steps: []byte{1}, At: at.UnixMilli()}})
}

func (r *loneRace) closed(t *testing.T) bool {
	return must.Get(r.db.Room(t.Context(), r.room)).Race.Closed
}

func TestARaceIsNotFinishedWhileItsMovesAreInTheJournal(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, db, _ *store.Store) {
		r := startLoneRace(t, db)
		movedAt := r.now.Add(time.Minute)
		storetest.Write(t, db, func(tx *store.Tx) { r.move(tx, movedAt) })
		for _, after := range []time.Duration{2 * time.Minute, 2*time.Minute + time.Millisecond} {
			r.now = movedAt.Add(after)
			must.OK(t, r.CloseFinished(t.Context(), false))
			if closed := r.closed(t); closed != (after > 2*time.Minute) {
				t.Errorf("%v after the last move, closed is %v", after, closed)
			}
		}
	})
}

func TestAMoveThatComesAsARaceIsBeingFinishedKeepsItOpen(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, db, _ *store.Store) {
		r := startLoneRace(t, db)
		r.now = r.now.Add(5 * time.Minute)
		finished := make(chan error)
		must.OK(t, db.Write(t.Context(), func(_ context.Context, tx *store.Tx) error {
			go func() { finished <- r.CloseFinished(t.Context(), false) }()
			time.Sleep(200 * time.Millisecond) // in which it sees no move, and begins to wait for this write
			r.move(tx, r.now)
			return nil
		}))
		must.OK(t, <-finished)
		if r.closed(t) {
			t.Error("the race was closed just after a move")
		}
	})
}
