// Package splits times a game at each quarter of the deck, beside its player's best times at the same game.
package splits

import (
	"context"

	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/race/movelog"
	"github.com/sesame/sesame/internal/race/pacer"
	"github.com/sesame/sesame/internal/store"
)

// marks are the numbers of cards home at which a game is timed.
var marks = [...]int{26, 52, 78, 104}

// remembered is how many earlier games the best times come from. Each has to be replayed.
const remembered = 50

// Split is one mark of a game.
type Split struct {
	Home   int    `json:"home"`
	TimeMS *int64 `json:"time_ms,omitempty"` // when the game first had that many cards home, if it has
	BestMS *int64 `json:"best_ms,omitempty"` // the soonest that an earlier game had, if any did
}

// Splits is all the marks of a game.
type Splits struct {
	Splits    []Split `json:"splits"`
	HeadStart bool    `json:"head_start,omitempty"` // the game is not timed
}

// Of returns the splits of one of an account's own attempts. A fork that took over moves has no times, since its
// clock did not start at the deal.
func Of(ctx context.Context, q store.Queries, account int64, attempt string) (Splits, error) {
	a, err := q.Attempt(ctx, attempt)
	if err != nil {
		return Splits{}, err
	}
	if a.Account != account {
		return Splits{}, apierr.New(apierr.Forbidden, "only a game's own player can see its splits")
	}
	splits := make([]Split, len(marks))
	for i, home := range marks {
		splits[i].Home = home
	}
	if pacer.HeadStart(&a) {
		return Splits{Splits: splits, HeadStart: true}, nil
	}
	games, err := q.FairGamesBefore(ctx, &a, marks[0], remembered)
	if err != nil {
		return Splits{}, err
	}
	for i := range games {
		if err := keepBest(splits, &games[i]); err != nil {
			return Splits{}, err
		}
	}
	progress, err := movelog.Trace(a.Deal.Cards(), a.Log)
	for i := range splits {
		splits[i].TimeMS = reached(progress, splits[i].Home)
	}
	return Splits{Splits: splits}, err
}

// keepBest lowers each split's best time to an earlier game's, where that is sooner.
func keepBest(splits []Split, earlier *store.Attempt) error {
	if pacer.HeadStart(earlier) {
		return nil
	}
	progress, err := movelog.Trace(earlier.Deal.Cards(), earlier.Log)
	for i, split := range splits {
		if ms := reached(progress, split.Home); ms != nil && (split.BestMS == nil || *ms < *split.BestMS) {
			splits[i].BestMS = ms
		}
	}
	return err
}

// reached returns when a game first had so many cards home, or nil if it never had.
func reached(progress movelog.Progress, home int) *int64 {
	for _, point := range progress {
		if point[1] >= int64(home) {
			return &point[0]
		}
	}
	return nil
}
