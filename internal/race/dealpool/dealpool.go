// Package dealpool keeps deals in stock that the solver has proved winnable: the dailies of the coming
// week, a pool for practice, and a reserve for rooms. A background job proves whatever is lacking.
package dealpool

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/platform/solverpool"
	"github.com/sesame/sesame/internal/race/calendar"
	"github.com/sesame/sesame/internal/race/daily"
	"github.com/sesame/sesame/internal/race/deals"
	"github.com/sesame/sesame/internal/store"
)

// When a player has this few unplayed deals left in a pool, the job replaces one that has been played.
const fewUnplayed = 3

// Config is what a Pool works with.
type Config struct {
	Store    *store.Store
	Workers  *solverpool.Workers
	Calendar calendar.Calendar
	Lineup   func() daily.Lineup
	Size     int // of each game's pool for practice
	Log      *slog.Logger
	Pacers   bool // each deal is stored with its pacers' runs
}

// Pool is safe for concurrent use.
type Pool struct {
	config Config
	wake   chan struct{}

	mu           sync.Mutex
	replacements map[need]bool
	expected     map[store.DealGroup]time.Time // when expect last noted each
}

// New returns a Pool, which is filled while its Run runs.
func New(c Config) *Pool {
	return &Pool{config: c, wake: make(chan struct{}, 1), replacements: map[need]bool{}, expected: map[store.DealGroup]time.Time{}}
}

// Wake has the job look now for what is lacking.
func (p *Pool) Wake() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// Winnable picks a proved deal for practice: one that the account has not played, while the pool has any.
// If it has none of that grade, the job proves one before anything but today's dailies and a tournament's round.
func (p *Pool) Winnable(ctx context.Context, game engine.Game, grade string, account int64) (store.Deal, error) {
	if err := deals.CheckGrade(grade); err != nil {
		return store.Deal{}, err
	}
	deal, unplayed, err := p.config.Store.RandomPoolDeal(ctx, game.ID, grade, account)
	if apierr.Is(err, apierr.NotFound) {
		p.expect(store.DealGroup{Purpose: store.Pool, Game: game.ID, Grade: grade})
		return store.Deal{}, deals.ErrNotReady
	}
	if err == nil && unplayed <= fewUnplayed {
		p.mu.Lock()
		p.replacements[need{game: game, purpose: store.Pool, grade: grade, replaces: true}] = true
		p.mu.Unlock()
		p.Wake()
	}
	return deal, err
}
