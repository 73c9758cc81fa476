package realtime

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/sesame/sesame/internal/platform/apierr"
)

// A pass publishes once to each of a topic's subscribers. It lasts the topic's interval, or longer for a
// big audience.
const (
	passPerSubscriber = 200 * time.Microsecond
	longestPass       = 1500 * time.Millisecond // so that no rank is two seconds old
	retryAfter        = time.Second
)

// A batch is the subscribers that are served without a pause. Waking for it costs as much as several of them, so
// it is as large as can be without keeping a move waiting.
const (
	largestBatch = 128
	longestBatch = time.Millisecond
)

// topicKey says what a topic is about. Each kind fills in the fields that it needs.
type topicKey struct {
	kind kind
	deal int64
	name string // an attempt's id, a room's id, or a board's options
}

// source is the content of a topic. Its methods are called with the topic's lock held.
type source interface {
	// refresh brings the content up to date. stale means that what it has read from the database may have
	// changed. If refresh fails, the topic publishes nothing and tries again later.
	refresh(ctx context.Context, stale bool, subscribers []*subscription) error
	// publish sends one subscriber whatever has changed since it was last sent anything.
	publish(ctx context.Context, s *subscription)
}

// topic publishes one source to its subscribers, in passes, from a goroutine of its own. Nothing is queued:
// a subscriber whose socket is behind is skipped, and gets the newest content in a later pass.
type topic struct {
	key      topicKey
	interval time.Duration      // the shortest pass
	cancel   context.CancelFunc // stops the goroutine
	refs     int                // subscriptions, with those being set up; guarded by the hub's lock
	log      *slog.Logger
	stale    atomic.Bool // set by events, and passed to the next refresh

	mu          sync.Mutex
	source      source
	refreshedAt time.Time      // zero if the last refresh failed
	seldom      rate.Sometimes // for logging
	subscribers []*subscription
	next        int // those before this index have been served in this pass
}

// acquireTopic returns the topic with a key, and starts it on src if there is none. Each call needs a
// releaseTopic.
func (h *Hub) acquireTopic(key topicKey, interval time.Duration, src source) *topic {
	h.mu.Lock()
	defer h.mu.Unlock()
	t := h.topics[key]
	if t == nil {
		ctx, cancel := context.WithCancel(h.ctx)
		t = &topic{key: key, interval: interval, source: src, cancel: cancel, log: h.services.Log, seldom: rate.Sometimes{Interval: time.Minute}}
		h.topics[key] = t
		h.running.Go(func() { t.run(ctx) })
	}
	t.refs++
	return t
}

// releaseTopic stops a topic once nobody uses it.
func (h *Hub) releaseTopic(t *topic) {
	h.mu.Lock()
	defer h.mu.Unlock()
	t.refs--
	if t.refs == 0 {
		t.cancel()
		delete(h.topics, t.key)
	}
}

// add adds a subscriber, and sends it the content at once.
func (t *topic) add(ctx context.Context, s *subscription) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s.index = len(t.subscribers)
	t.subscribers = append(t.subscribers, s)
	t.source.publish(ctx, s)
}

// remove takes a subscriber out. Others are moved to close the gap, in such a way that none misses its turn
// in this pass, or waits longer than a pass for the next.
func (t *topic) remove(s *subscription) {
	t.mu.Lock()
	defer t.mu.Unlock()
	gap, last := s.index, len(t.subscribers)-1
	if gap < t.next {
		t.next--
		t.move(t.next, gap)
		gap = t.next
	}
	if gap < last {
		t.move(last, gap)
	}
	t.subscribers = slices.Delete(t.subscribers, last, last+1)
}

func (t *topic) move(from, to int) {
	t.subscribers[to] = t.subscribers[from]
	t.subscribers[to].index = to
}

// reload refreshes the source as if it were stale, so that a new subscriber starts from the present.
func (t *topic) reload(ctx context.Context) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stale.Store(true)
	return t.refresh(ctx)
}

// refresh brings the source up to date. The caller holds t.mu.
func (t *topic) refresh(ctx context.Context) error {
	stale := t.stale.Swap(false)
	err := t.source.refresh(ctx, stale, t.subscribers)
	if err != nil {
		t.stale.Store(true)
		t.refreshedAt = time.Time{}
		return err
	}
	t.refreshedAt = time.Now()
	return nil
}

// run publishes until ctx ends. It spreads each pass's batches over the pass, so that a big audience
// never keeps moves waiting for the CPU.
func (t *topic) run(ctx context.Context) {
	timer := time.NewTimer(t.interval)
	defer timer.Stop()
	for due := time.Now().Add(t.interval); ; {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
		}
		began := time.Now()
		pause := t.publishBatch(ctx)
		// Timers are up to a millisecond late, which over hundreds of batches would stretch the pass. So a pause
		// counts from when its batch was due. But after a stall it is at most halved: a rush would delay moves.
		late := min(began.Sub(due), pause/2)
		due = began.Add(pause - late)
		timer.Reset(time.Until(due))
	}
}

// publishBatch serves the next batch of subscribers, and returns how long after it the one that follows is due.
func (t *topic) publishBatch(ctx context.Context) (pause time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	n := len(t.subscribers)
	if n == 0 {
		return t.interval
	}
	t.next %= n
	if t.next == 0 || time.Since(t.refreshedAt) >= t.interval {
		refreshCtx, cancel := context.WithTimeout(ctx, queryTimeout)
		defer cancel()
		err := t.refresh(refreshCtx)
		if err != nil {
			t.logFailure(ctx, err) // and subscribers keep what they have
			return retryAfter
		}
	}
	began, served := time.Now(), 0
	for _, s := range t.subscribers[t.next:min(t.next+largestBatch, n)] {
		if !s.conn.ws.Behind() {
			t.source.publish(ctx, s)
		}
		served++
		if time.Since(began) >= longestBatch {
			break
		}
	}
	t.next = (t.next + served) % n
	return t.pass(n) * time.Duration(served) / time.Duration(n)
}

// logFailure logs a fault of the server's own. A database outage is logged where events are read.
func (t *topic) logFailure(ctx context.Context, err error) {
	if apierr.Is(err, apierr.Internal) && ctx.Err() == nil {
		t.seldom.Do(func() { t.log.Error("cannot refresh a subscription", "error", err) })
	}
}

// pass returns how long a pass takes with so many subscribers.
func (t *topic) pass(subscribers int) time.Duration {
	return max(t.interval, min(time.Duration(subscribers)*passPerSubscriber, longestPass))
}
