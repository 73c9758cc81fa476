package play_test

import (
	"context"
	"slices"
	"testing"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/race/movelog"
	"github.com/sesame/sesame/internal/race/play"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/internal/testutil/check"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/internal/testutil/storetest"
	"github.com/sesame/sesame/leaderboard"
)

func TestAnExportOfSeveralPagesKeepsTheOrderOfItsEntries(t *testing.T) {
	t.Parallel()
	storetest.OnBoth(t, func(t *testing.T, db, _ *store.Store) {
		storetest.AddDeal(t, db, store.Deal{Game: must.Get(engine.FindGame("limited")), Purpose: store.Daily, Day: "2026-03-25"}, nil)
		deal, player := must.Get(db.Daily(t.Context(), "limited", "2026-03-25")), storetest.AddGuest(t, db, "Player")
		entries := make([]leaderboard.Entry, 205)
		must.OK(t, db.Write(t.Context(), func(ctx context.Context, tx *store.Tx) error {
			for i := range slices.Backward(entries) {
				a, err := tx.AddAttempt(ctx, store.NewAttempt{Deal: deal.ID, Account: player, StartedAt: int64(i)})
				if err != nil {
					return err
				}
				entries[i].Attempt = a.PublicID
			}
			return nil
		}))

		service, day := play.New(play.Config{Store: db}), movelog.Day{Deal: deal.Cards()}
		var exported int64
		for item, err := range service.ExportEntries(t.Context(), day, entries) {
			must.OK(t, err)
			check.Equal(t, "an entry's start", item.(movelog.DayEntry).StartedMS, exported)
			exported++
		}
		check.Equal(t, "the entries", exported, 205)

		var last error
		for _, err := range service.ExportEntries(t.Context(), day, []leaderboard.Entry{{Attempt: "deleted"}}) {
			last = err
		}
		check.Equal(t, "a missing game fails the export", apierr.Is(last, apierr.NotFound), true)
	})
}
