package play

import (
	"context"
	"encoding/json"
	"iter"
	"slices"
	"time"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/race/movelog"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/leaderboard"
)

// An export as a whole has no deadline, and exports take turns. So each read has one, or a read that hung
// would hold up them all.
const exportReadTimeout = 10 * time.Second

// exportPage is how many games are read at once, since the database may be milliseconds away.
const exportPage = 100

// ExportDay returns a closed daily without its entries. ExportEntries gives those.
func ExportDay(d *store.Deal) (movelog.Day, error) {
	if !public(d) {
		return movelog.Day{}, apierr.New(apierr.Sealed, "a day can be exported once it has closed")
	}
	return movelog.Day{Format: movelog.DayFormat, Game: d.Game.ID, Day: d.Day, Seed: d.Seed, SeedHash: d.Seed.Hash(), Deal: d.Cards()}, nil
}

// ExportEntries yields a [movelog.DayEntry] for each entry of a day that ExportDay has allowed.
func (s *Service) ExportEntries(ctx context.Context, day movelog.Day, entries []leaderboard.Entry) iter.Seq2[any, error] {
	return func(yield func(any, error) bool) {
		for page := range slices.Chunk(entries, exportPage) {
			attempts, err := s.attemptsOfEntries(ctx, page)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, e := range page {
				more := yield(exportEntry(day.Deal, e, attempts))
				if !more {
					return
				}
			}
		}
	}
}

func (s *Service) attemptsOfEntries(ctx context.Context, entries []leaderboard.Entry) ([]store.Attempt, error) {
	ctx, cancel := context.WithTimeout(ctx, exportReadTimeout)
	defer cancel()
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = e.Attempt
	}
	return s.store.Attempts(ctx, ids)
}

func exportEntry(deal engine.Deal, e leaderboard.Entry, attempts []store.Attempt) (movelog.DayEntry, error) {
	i := slices.IndexFunc(attempts, func(a store.Attempt) bool { return a.PublicID == e.Attempt })
	if i < 0 {
		return movelog.DayEntry{}, apierr.New(apierr.NotFound, "a game was deleted during the export")
	}
	a := attempts[i]
	log := movelog.Log(a.Log[:a.ScoredSize])
	game, err := movelog.Replay(deal, log, nil)
	if err != nil {
		return movelog.DayEntry{}, err
	}
	steps, err := log.Decode()
	return movelog.DayEntry{Entry: e, StartedMS: a.StartedAt, Line: game.Table.Line(), Actions: steps}, err
}

// ExportGames yields each of a player's attempts, the latest first.
func (s *Service) ExportGames(ctx context.Context, p Player) iter.Seq2[any, error] {
	return func(yield func(any, error) bool) {
		for skip := 0; ; skip += exportPage {
			reading, cancel := context.WithTimeout(ctx, exportReadTimeout)
			attempts, err := s.store.AttemptsOf(reading, p.Account, skip, exportPage)
			cancel()
			if err != nil {
				yield(nil, err)
				return
			}
			for i := range attempts {
				more := yield(s.exportGame(ctx, p, &attempts[i]))
				if !more {
					return
				}
			}
			if len(attempts) < exportPage {
				return
			}
		}
	}
}

// exportGame returns a Replay with any report of the coach's, or only a Summary while the attempt is unfinished
// or its deal sealed. An export gets passed around, so here not even the player's own finished attempt opens a seal.
func (s *Service) exportGame(ctx context.Context, p Player, a *store.Attempt) (any, error) {
	ctx, cancel := context.WithTimeout(ctx, exportReadTimeout)
	defer cancel()
	if !a.Ended || !public(&a.Deal) {
		return Summarise(a, p)
	}
	game, err := s.Replay(ctx, p, a.PublicID)
	if err != nil {
		return nil, err
	}
	report, err := s.store.Analysis(ctx, a.ID)
	if apierr.Is(err, apierr.NotFound) {
		return game, nil
	}
	return struct {
		*Replay
		Analysis json.RawMessage `json:"analysis"`
	}{game, report}, err
}
