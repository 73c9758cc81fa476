package webhook

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/platform/events"
	"github.com/sesame/sesame/internal/race/calendar"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/internal/store/sqldb"
)

// Any node may send any delivery. It first claims it, in a write that counts the try and has the webhook rest
// for as long as a try can take. So one node sends to a webhook at a time, and if that node dies, another tries
// again once the rest is over. A receiver may therefore get a message twice, under the same id.

const (
	lookEvery    = 250 * time.Millisecond // while the club has a webhook
	claimFor     = time.Minute
	storeTimeout = 10 * time.Second
	longestPause = 24 * time.Hour // that a receiver may ask for
)

// pauses come between the tries of one delivery. A chat gets only the first few, after which its news is stale.
var pauses = []time.Duration{
	5 * time.Second, time.Minute, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 5 * time.Hour, 10 * time.Hour, 14 * time.Hour, 20 * time.Hour,
}

const chatTries = 6

// HandleEvents wakes the job when the webhooks have changed.
func (s *Service) HandleEvents(b *events.Batch) {
	if store.WebhooksChanged.In(b) || b.Lost {
		s.wakeUp()
	}
}

func (s *Service) wakeUp() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// job is the state of one Run.
type job struct {
	*Service
	sending   sync.WaitGroup
	announced calendar.Day // the latest day whose opening this node has stored
}

// Run sends what is due until ctx ends. In a club without webhooks it sleeps.
func (s *Service) Run(ctx context.Context) {
	j := &job{Service: s}
	defer s.http.CloseIdleConnections()
	defer j.sending.Wait()
	seldom := rate.Sometimes{Interval: time.Minute}
	for ctx.Err() == nil {
		idle, err := j.pass(ctx)
		if err != nil && ctx.Err() == nil && !apierr.Is(err, apierr.Unavailable) { // the server logs an outage
			seldom.Do(func() { s.config.Log.Error("cannot send to webhooks", "error", err) })
		}
		next := time.After(lookEvery)
		if idle {
			next = nil
		}
		select {
		case <-ctx.Done():
		case <-s.wake:
		case <-next:
		}
	}
}

// pass starts a try for each webhook that has one due. A try outlasts the pass, so a slow receiver delays no other.
func (j *job) pass(running context.Context) (idle bool, err error) {
	ctx, cancel := context.WithTimeout(running, storeTimeout)
	defer cancel()
	all, err := j.config.Store.Webhooks(ctx)
	if err != nil || len(all) == 0 {
		return err == nil, err
	}
	failed := j.announceDay(ctx)
	due, err := j.config.Store.DueDeliveries(ctx, j.config.Clock.NowMS())
	for _, d := range due {
		w, claimed, err := j.claim(ctx, &d)
		if claimed {
			j.sending.Go(func() { j.try(running, w, d) })
		}
		removed := apierr.Is(err, apierr.NotFound) // at any moment since the deliveries were read
		if !removed && !errors.Is(err, errNotYet) {
			failed = errors.Join(failed, err)
		}
	}
	return false, errors.Join(failed, err)
}

// announceDay stores the one event that no write causes, since the day follows from the clock. It waits for the deals.
func (j *job) announceDay(ctx context.Context) error {
	days := j.config.Settings.Calendar()
	today := days.Today()
	if today == j.announced {
		return nil
	}
	err := j.config.Daily.Ready(ctx)
	if apierr.Is(err, apierr.NotReady) {
		return nil
	}
	if err == nil {
		err = j.config.Store.Write(ctx, func(_ context.Context, tx *store.Tx) error {
			tx.Announce(store.AnnounceDayOpened, string(today), days.End(today.Add(-1)).UnixMilli())
			return nil
		}, sqldb.Background)
	}
	if err == nil {
		j.announced = today
	}
	return err
}

// claim prepares a delivery, and takes its next try for this node, unless another was quicker.
func (s *Service) claim(ctx context.Context, d *store.Delivery) (w store.Webhook, claimed bool, err error) {
	w, err = s.config.Store.Webhook(ctx, d.Webhook)
	if err == nil {
		err = s.prepare(ctx, w, d)
	}
	if err != nil {
		return w, false, err
	}
	triesBefore, now := d.Tries, s.config.Clock.NowMS()
	if d.Status == store.DeliveryPending {
		d.Tries++
	}
	err = s.config.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		claimed = false
		current, err := tx.Webhook(ctx, w.ID)
		if err != nil || current.RestingUntil > now {
			return err
		}
		updated, err := tx.UpdateDelivery(ctx, *d, triesBefore)
		claimed = updated && d.Status == store.DeliveryPending
		if claimed {
			tx.RestWebhook(w.ID, now+claimFor.Milliseconds())
		}
		return err
	}, sqldb.Background)
	return w, claimed && err == nil, err
}

// prepare gives a delivery its body, or marks it as skipped. A program gets the same body at every try. A chat's is
// written afresh, or a late try could name a leader after the message that told of their defeat.
func (s *Service) prepare(ctx context.Context, w store.Webhook, d *store.Delivery) (err error) {
	if w.Stopped && d.Kind != store.AnnounceTest {
		err = skipError("The webhook had stopped")
	} else if d.Body == "" || formats[w.Format].chat {
		d.Body, err = s.body(ctx, w, *d)
	}
	if reason, skipped := errors.AsType[skipError](err); skipped {
		d.Status, d.Outcome, d.Body = store.DeliverySkipped, string(reason), ""
		return nil
	}
	return err
}

// try sends a claimed delivery, and stores what came of it, even if the server is stopping.
func (s *Service) try(ctx context.Context, w store.Webhook, d store.Delivery) {
	defer s.wakeUp()
	result := s.send(ctx, w, d)
	now := s.config.Clock.Now()
	restUntil := now.Add(min(max(formats[w.Format].gap, result.pause), longestPause)).UnixMilli()
	d.Outcome = result.words
	switch {
	case result.delivered:
		d.Status, d.Body = store.DeliveryDelivered, ""
	case result.final || d.Kind == store.AnnounceTest || d.Tries > len(pauses) || formats[w.Format].chat && d.Tries >= chatTries:
		d.Status, d.Body = store.DeliveryFailed, ""
	default:
		pause := pauses[d.Tries-1]
		d.DueAt = max(restUntil, now.Add(pause+rand.N(pause/10)).UnixMilli())
	}

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	err := s.config.Store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		stillOurs, err := tx.UpdateDelivery(ctx, d, d.Tries)
		if stillOurs {
			tx.RestWebhook(w.ID, restUntil)
			tx.SetWebhookStopped(w.ID, result.gone || w.Stopped && !result.delivered)
		}
		return err
	}, sqldb.Background)
	if err != nil {
		s.config.Log.Warn("cannot store a webhook's outcome, so its message will be sent again", "webhook", w.ID, "error", err)
	}
}
