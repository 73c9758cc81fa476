// Package events tells a node what has changed in the database, whichever node changed it. It knows
// nothing of what the events mean: package store declares their kinds.
//
// A transaction's events are stored with it, as one [Batch]. A [Bus] delivers each batch once, in the order
// of their numbers, which is the same on every node. Batches reach it in three ways: from this node's own
// commits, from other nodes over NATS, and from the database. The first two are quick, but may lose some and
// mix up their order. The database has them all, and is read every second and whenever one is overdue.
package events

import (
	"context"
	"log/slog"
	"maps"
	"sync"
	"sync/atomic"
	"time"
)

const (
	pollEvery   = time.Second
	pollTimeout = 10 * time.Second
	pollLimit   = 1000 // batches in one read

	overdueAfter = 20 * time.Millisecond // a batch that others have overtaken is then read from the database
	maxEarly     = 1000                  // batches that wait for their turn; any more are read again
	awaitTimeout = time.Second
)

// Log is where batches are stored.
type Log interface {
	// LastSeq returns the Seq of the latest batch before which none is still being committed.
	LastSeq(ctx context.Context) (int64, error)
	// EventsAfter returns up to limit batches that follow a Seq, in order. It skips only those that are pruned.
	EventsAfter(ctx context.Context, seq int64, limit int) ([]*Batch, error)
	// OnEvents has handle called with each batch that this process commits, in any order and perhaps at once.
	// A write whose caller may count on its events having been handled then calls await, which may use the database.
	OnEvents(handle Handler, await func(ctx context.Context, seq int64))
	// NoteSeen says that this process has acted on a batch, so that the log notices if it is ever lost.
	NoteSeen(seq int64)
}

// Handler is given a committed batch. Commits wait for it, so it must be quick, and must not use the
// database. It must not keep the batch or its slices, whose memory is used again.
type Handler func(*Batch)

// Bus delivers batches to its subscribers. It is safe for concurrent use.
type Bus struct {
	stored Log
	log    *slog.Logger
	relay  atomic.Pointer[relay] // nil without NATS
	missed chan struct{}         // tells Run that a batch has been overtaken

	mu       sync.Mutex       // held while a batch is delivered
	seq      int64            // of the last batch delivered
	early    map[int64]*Batch // by Seq: those that have come before their turn
	latest   int64            // the highest Seq that has come early
	handlers []Handler
}

// NewBus returns a bus of what is committed from now on.
func NewBus(ctx context.Context, stored Log, log *slog.Logger) (*Bus, error) {
	seq, err := stored.LastSeq(ctx)
	if err != nil {
		return nil, err
	}
	bus := &Bus{stored: stored, log: log, missed: make(chan struct{}, 1), seq: seq, early: map[int64]*Batch{}}
	stored.OnEvents(bus.publish, bus.await)
	return bus, nil
}

// Subscribe adds handlers. Each batch goes to them in the order that they were added.
func (bus *Bus) Subscribe(handlers ...Handler) {
	bus.mu.Lock()
	defer bus.mu.Unlock()
	bus.handlers = append(bus.handlers, handlers...)
}

// publish sends a batch that this process has committed to the other nodes and to this one.
func (bus *Bus) publish(b *Batch) {
	if r := bus.relay.Load(); r != nil {
		r.publish(b)
	}
	bus.deliverInTurn(b)
}

// await returns once a batch has been delivered, or the database has failed to give those before it.
func (bus *Bus) await(ctx context.Context, seq int64) {
	if bus.LastDelivered() >= seq {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, awaitTimeout)
	defer cancel()
	_ = bus.Sync(ctx) // the write stands, and Run will deliver it
}

// deliverInTurn delivers a batch if it is the next, and otherwise keeps a copy until it is.
func (bus *Bus) deliverInTurn(b *Batch) {
	bus.mu.Lock()
	defer bus.mu.Unlock()
	switch {
	case b.Seq == bus.seq+1:
		bus.stored.NoteSeen(b.Seq)
		bus.deliver(b)
		bus.deliverEarly()
	case b.Seq > bus.seq:
		if len(bus.early) < maxEarly {
			bus.early[b.Seq] = b.clone()
		}
		bus.latest = max(bus.latest, b.Seq)
		select {
		case bus.missed <- struct{}{}:
		default:
		}
	}
}

// deliver needs bus.mu.
func (bus *Bus) deliver(b *Batch) {
	bus.seq = b.Seq
	for _, handle := range bus.handlers {
		handle(b)
	}
}

// deliverEarly delivers the kept batches whose turn has come. It needs bus.mu.
func (bus *Bus) deliverEarly() {
	for b := bus.early[bus.seq+1]; b != nil; b = bus.early[bus.seq+1] {
		delete(bus.early, b.Seq)
		bus.stored.NoteSeen(b.Seq)
		bus.deliver(b)
	}
}

// awaitOvertaken gives the batches that have been overtaken a moment to come, and reports whether one has not.
func (bus *Bus) awaitOvertaken() (overdue bool) {
	bus.mu.Lock()
	latest := bus.latest
	bus.mu.Unlock()
	time.Sleep(overdueAfter)
	return bus.LastDelivered() < latest
}

// LastDelivered returns the Seq of the last batch that was delivered.
func (bus *Bus) LastDelivered() int64 {
	bus.mu.Lock()
	defer bus.mu.Unlock()
	return bus.seq
}

// Sync returns once everything committed before the call, on any node, has been delivered.
func (bus *Bus) Sync(ctx context.Context) error {
	for {
		batches, err := bus.stored.EventsAfter(ctx, bus.LastDelivered(), pollLimit)
		if err != nil {
			return err
		}
		bus.mu.Lock()
		for _, b := range batches {
			if b.Seq > bus.seq {
				b.Lost = b.Seq > bus.seq+1
				bus.deliver(b)
			}
		}
		maps.DeleteFunc(bus.early, func(seq int64, _ *Batch) bool { return seq <= bus.seq })
		bus.deliverEarly()
		bus.mu.Unlock()
		if len(batches) < pollLimit {
			return nil
		}
	}
}

// Run reads the stored batches until ctx ends. It logs when the database stops answering, and when it is back.
func (bus *Bus) Run(ctx context.Context) {
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	failing := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
		case <-bus.missed:
			overdue := bus.awaitOvertaken()
			if !overdue {
				continue
			}
		}
		timed, cancel := context.WithTimeout(ctx, pollTimeout)
		err := bus.Sync(timed)
		cancel()
		switch {
		case err != nil && !failing && ctx.Err() == nil:
			bus.log.Error("cannot read the database", "error", err)
		case err == nil && failing:
			bus.log.Info("the database is back")
		}
		failing = err != nil
	}
}
