package store

import (
	"context"
	"slices"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/store/sqldb"
)

// Purpose says what a deal is for.
type Purpose string

// A Reserve deal becomes a Race. Neither that nor a Daily is offered for practice before it has closed.
const (
	Pool    Purpose = "pool"    // proved, and offered for practice
	Retired Purpose = "retired" // once in the pool
	Shuffle Purpose = "shuffle" // any shuffle, for practice
	Reserve Purpose = "reserve" // proved, and shown to nobody yet
	Daily   Purpose = "daily"
	Race    Purpose = "room"
)

// ClosedBy says what closed a daily or a race.
type ClosedBy string

// Only a race is closed by anything but the time.
const (
	ByTime       ClosedBy = "time"
	ByHost       ClosedBy = "host"
	ByNobodyLeft ClosedBy = "abandoned" // every racer had ended, left or gone
)

// Deal is a stored deal. Its Seed gives away every card: only package play decides who may see it.
type Deal struct {
	ID         int64
	PublicID   string
	Game       engine.Game
	Seed       engine.Seed
	Purpose    Purpose
	Grade      string // empty unless proved
	Par        int    // the length of its line
	Day        string // of a Daily
	Room       string // of a Race in a room
	Tournament string // of a Race that is one of its rounds
	OpensAt    int64  // of a Race
	ClosesAt   int64
	Closed     bool
	ClosedBy   ClosedBy // empty if a release closed it that did not record this
}

// Proved reports whether the solver has won it.
func (d *Deal) Proved() bool { return d.Par > 0 }

// Cards deals it.
func (d *Deal) Cards() engine.Deal { return d.Game.Deal(d.Seed) }

const (
	dealColumns = `d.id, d.public_id, d.game, d.seed, d.purpose, d.grade, d.par, d.day, d.room, d.opens_at, d.closes_at, d.closed, d.closed_by, d.tournament`
	selectDeal  = `SELECT ` + dealColumns + ` FROM deals d `
)

func scanDeal(r sqldb.Row) (Deal, error) { return scanDealAfter(r, nil) }

// scanDealAfter scans a row that has other fields before dealColumns.
func scanDealAfter(r sqldb.Row, fields []any) (d Deal, err error) {
	var game string
	var seed []byte
	err = r.Scan(append(fields, &d.ID, &d.PublicID, &game, &seed, (*string)(&d.Purpose), &d.Grade, &d.Par,
		&d.Day, &d.Room, &d.OpensAt, &d.ClosesAt, &d.Closed, (*string)(&d.ClosedBy), &d.Tournament)...)
	if err != nil {
		return d, err
	}
	copy(d.Seed[:], seed)
	d.Game = storedGame(game)
	return d, nil
}

// Deal returns the deal with an id.
func (q Queries) Deal(ctx context.Context, id int64) (Deal, error) {
	return q.dealWhere(ctx, "deal", `d.id = $1`, id)
}

// DealByPublicID returns the deal that a link names.
func (q Queries) DealByPublicID(ctx context.Context, id string) (Deal, error) {
	if !isID(id) {
		return Deal{}, notFound("deal")
	}
	return q.dealWhere(ctx, "deal", `d.public_id = $1`, id)
}

// Daily returns a game's deal for a day.
func (q Queries) Daily(ctx context.Context, game, day string) (Deal, error) {
	return q.dealWhere(ctx, "daily", `d.day = $2 AND d.game = $1 AND d.purpose = 'daily'`, game, day)
}

func (q Queries) dealWhere(ctx context.Context, what, condition string, args ...any) (Deal, error) {
	d, err := sqldb.One(ctx, q.querier, scanDeal, selectDeal+`WHERE `+condition, args...)
	if err != nil {
		return d, orNotFound(err, what)
	}
	return d, checkKnown(d.Game)
}

// Dailies returns the dailies of a range of days, in order.
func (q Queries) Dailies(ctx context.Context, from, to string) ([]Deal, error) {
	return q.dealsWhere(ctx, `d.day BETWEEN $1 AND $2 AND d.purpose = 'daily' ORDER BY d.day, d.game`, from, to)
}

// DealsDue returns the dailies and races of any game that are open, although their closing time has come by now.
func (q Queries) DealsDue(ctx context.Context, now int64) ([]Deal, error) {
	return q.dealsOfAnyGameWhere(ctx, `d.closes_at > 0 AND NOT d.closed AND d.closes_at <= $1`, now)
}

// dealsWhere returns the deals that meet a condition, and are of a known game (games.go).
func (q Queries) dealsWhere(ctx context.Context, condition string, args ...any) ([]Deal, error) {
	all, err := q.dealsOfAnyGameWhere(ctx, condition, args...)
	return slices.DeleteFunc(all, func(d Deal) bool { return checkKnown(d.Game) != nil }), err
}

func (q Queries) dealsOfAnyGameWhere(ctx context.Context, condition string, args ...any) ([]Deal, error) {
	return sqldb.All(ctx, q.querier, scanDeal, selectDeal+`WHERE `+condition, args...)
}

// LastDailies returns, by game, the furthest day that has its deal.
func (q Queries) LastDailies(ctx context.Context) (map[string]string, error) {
	days := map[string]string{}
	err := q.querier.Query(ctx, `SELECT game, MAX(day) FROM deals WHERE purpose = 'daily' GROUP BY game`, nil, func(r sqldb.Row) error {
		var game, day string
		err := r.Scan(&game, &day)
		days[game] = day
		return err
	})
	return days, err
}

// DealLine returns the line that proves a deal, which is empty for a Shuffle.
func (q Queries) DealLine(ctx context.Context, id int64) (engine.Line, error) {
	line, err := sqldb.One(ctx, q.querier, sqldb.Value[string], `SELECT line FROM deals WHERE id = $1`, id)
	if err != nil {
		return nil, orNotFound(err, "deal")
	}
	return engine.ParseLine(line)
}

// AddProvedDeal stores a deal with the line that wins it, and any runs of its pacers. A Daily is dropped if its
// game and day have one already.
func (t *Tx) AddProvedDeal(d Deal, line engine.Line, runs ...PacerRun) {
	id := newID()
	t.tx.Queue(`
		INSERT INTO deals (public_id, game, seed, purpose, grade, par, day, closes_at, line)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (day, game) WHERE purpose = 'daily' DO NOTHING`,
		id, d.Game.ID, d.Seed[:], string(d.Purpose), d.Grade, len(line), d.Day, d.ClosesAt, line.String())
	t.AddPacerRuns(id, runs)
}

// AddShuffle stores a deal that is not proved, and returns its id.
func (t *Tx) AddShuffle(ctx context.Context, game engine.Game, seed engine.Seed) (int64, error) {
	return sqldb.One(ctx, t.tx.Returning(), sqldb.Value[int64], `
		INSERT INTO deals (public_id, game, seed, purpose, grade, par, line) VALUES ($1, $2, $3, 'shuffle', '', 0, '') RETURNING id`,
		newID(), game.ID, seed[:])
}

// CloseDeal marks a daily or a race as closed, unless it is already.
func (t *Tx) CloseDeal(ctx context.Context, d Deal, by ClosedBy) error {
	return t.CloseDeals(ctx, []Deal{d}, by)
}

// MaxClosedAtOnce is the most deals that one write may close, since on PostgreSQL each takes a lock.
const MaxClosedAtOnce = 500

// CloseDeals is CloseDeal for several. Later reads in the transaction give their final scores.
func (t *Tx) CloseDeals(ctx context.Context, deals []Deal, by ClosedBy) error {
	ids := make([]int64, len(deals))
	for i := range deals {
		ids[i] = deals[i].ID
	}
	t.fenceDeals(ids)
	among, list := amongIDs(t.dialect, ids)
	closed, err := sqldb.All(ctx, t.tx.Returning(), sqldb.Value[int64],
		`UPDATE deals SET closed = TRUE, closed_by = $2 WHERE id `+among+` AND NOT closed RETURNING id`, list, string(by))
	if err != nil {
		return err
	}
	for i := range deals {
		d := &deals[i]
		if !slices.Contains(closed, d.ID) {
			continue
		}
		DealClosed.Add(t.tx.Events(), d.ID)
		if d.Purpose == Daily {
			t.Announce(AnnounceDayClosed, d.Day, d.ClosesAt)
		}
		t.publishRace(d)
	}
	return nil
}
