package rooms

import (
	"context"
	"errors"
	"slices"

	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/leaderboard"
)

// ending says why a closed race ended, as protocol.Room.Ending does.
func ending(race store.Deal, entries []leaderboard.Entry) string {
	if slices.ContainsFunc(entries, func(e leaderboard.Entry) bool { return !e.Ended }) {
		return string(race.ClosedBy)
	}
	return "finished"
}

// End closes the race for everyone, at its host's request. The host's own attempt must have ended. A host
// whose unassisted win is on the board can no longer be passed, and may end the race at any time. Any other host could
// gain by cutting it short, and must wait until nobody is playing.
func (s *Service) End(ctx context.Context, id string, account int64) error {
	return s.editAsHost(ctx, id, account, func(ctx context.Context, tx *store.Tx, r *store.Room, now int64) error {
		if !raceRunning(r) {
			return apierr.New(apierr.Conflict, "no race is running in this room")
		}
		host := member(r, account)
		if host.Attempt != "" && !host.Ended {
			return apierr.New(apierr.Conflict, "finish or resign your own game first")
		}
		won, err := wonUnassisted(ctx, tx, host)
		if err != nil {
			return err
		}
		// The close comes first, since it fences the race: no move can then slip in after the check. A refusal undoes it.
		err = tx.CloseDeal(ctx, r.Race, store.ByHost)
		if err != nil || won {
			return err
		}
		return s.checkNobodyPlaying(ctx, tx, r.Race, now)
	})
}

func wonUnassisted(ctx context.Context, tx *store.Tx, m *store.Member) (bool, error) {
	if m.Attempt == "" {
		return false, nil
	}
	a, err := tx.Attempt(ctx, m.Attempt)
	onBoard := a.Hold != store.Held && a.Hold != store.Struck
	return a.Score.Won() && !a.Score.Assisted && onBoard, err
}

// checkNobodyPlaying refuses, naming a racer, if any has moved within goneAfter. The start of the race counts
// as a move, and so does the start of the server, since nobody could move while it was down.
func (s *Service) checkNobodyPlaying(ctx context.Context, tx *store.Tx, race store.Deal, now int64) error {
	running, err := tx.RunningAttemptsOfMembers(ctx, race.ID)
	if err != nil {
		return err
	}
	for _, a := range running {
		if now-max(a.TouchedAt, s.startedAt) <= goneAfter.Milliseconds() {
			return apierr.New(apierr.Conflict,
				"the race cannot be ended while %s is playing: wait until nobody has moved for two minutes", a.Name)
		}
	}
	return nil
}

// CloseFinished closes the races that nobody is left to finish: each racer has ended, has left the room,
// or is gone, having neither been seen nor moved for a while. With waitForGone, nobody counts as gone. A
// server that has just started sets that, until its players have had time to come back.
func (s *Service) CloseFinished(ctx context.Context, waitForGone bool) error {
	since := s.clock.NowMS() - goneAfter.Milliseconds()
	if waitForGone {
		since = 0
	}
	races, err := s.store.RacesWithNoRacerSeen(ctx, since-presentFor.Milliseconds())
	if err != nil {
		return err
	}
	for _, race := range races {
		err := s.closeUnlessMovedSince(ctx, race, since)
		if err != nil && !errors.Is(err, errMoved) {
			return err
		}
	}
	return nil
}

var errMoved = errors.New("a racer has moved")

// closeUnlessMovedSince looks twice: first to spare a write, and then behind the close's fence, which no move can pass.
func (s *Service) closeUnlessMovedSince(ctx context.Context, race store.Deal, since int64) error {
	if err := checkNoMoveSince(ctx, s.store.Queries, race, since); err != nil {
		return err
	}
	return s.store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if err := tx.CloseDeal(ctx, race, store.ByNobodyLeft); err != nil {
			return err
		}
		return checkNoMoveSince(ctx, tx.Queries, race, since)
	})
}

func checkNoMoveSince(ctx context.Context, q store.Queries, race store.Deal, since int64) error {
	running, err := q.RunningAttemptsOfMembers(ctx, race.ID)
	if slices.ContainsFunc(running, func(a store.Attempt) bool { return a.TouchedAt >= since }) {
		return errMoved
	}
	return err
}
