package store

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/sesame/sesame/internal/platform/events"
	"github.com/sesame/sesame/internal/store/sqldb"
)

// TournamentChanged has the id of a tournament that must be read again.
var TournamentChanged = events.NewKind[string]("tournaments")

// Tournament is several races in a row, with points for each.
type Tournament struct {
	ID   string
	Host int64 // 0 if the account is no more
	TournamentPlan
	TournamentProgress

	Next string // the id of a later week's that has not finished

	// These follow from the host's account.
	HostName string
	HostGone bool // deleted or banned
}

// TournamentPlan is what a host chooses. It never changes.
type TournamentPlan struct {
	Name             string
	Listed           bool // open to the club, and not only to those who have its link
	Pacers           bool // they may fill a thin field
	RoundMS, PauseMS int64
	CreatedAt        int64
	StartsAt         int64 // 0 if the host starts it
	// A weekly tournament keeps the weekday and the time of day that FirstAt has in Zone. Others have no Zone.
	Zone       string
	Series     string // the id of the first week's, or its own
	FirstAt    int64
	EmptyWeeks int // in a row before this one, in which nobody entered
}

// TournamentProgress is how far a tournament has come. Package tournament gives the values their meaning.
type TournamentProgress struct {
	Phase      string
	Round      int
	DueAt      int64 // when the phase is to end; 0 if nothing says
	Paused     bool
	WaitingFor string
	PacerCount int
	BeganAt    int64
	Ending     string
}

// TournamentRound is one of a tournament's races.
type TournamentRound struct {
	Game  string `json:"game"`
	Grade string `json:"grade"` // empty for any
	Deal  int64  `json:"-"`     // 0 until its countdown
}

const (
	// isDeleted is the condition that the account p has been deleted, and is kept for its results alone.
	isDeleted = `(p.name_key IS NULL AND NOT p.guest)`

	isHostGone        = `COALESCE(p.banned OR ` + isDeleted + `, TRUE)`
	fromTournaments   = ` FROM tournaments t LEFT JOIN accounts p ON p.id = t.host_id `
	tournamentColumns = `t.id, COALESCE(t.host_id, 0), t.name, t.listed, t.pacers, t.round_ms, t.pause_ms, t.created_at, t.starts_at,
		t.zone, t.first_at, t.empty_weeks, t.phase, t.round, t.due_at, t.paused, t.waiting_for, t.pacer_count, t.began_at, t.ending,
		t.series, COALESCE((SELECT MAX(id) FROM tournaments WHERE series = t.series AND phase <> 'finished' AND id <> t.id), ''),
		COALESCE(p.name, ''), ` + isHostGone
)

func (t *Tournament) fields() []any {
	return []any{&t.ID, &t.Host, &t.Name, &t.Listed, &t.Pacers, &t.RoundMS, &t.PauseMS, &t.CreatedAt, &t.StartsAt,
		&t.Zone, &t.FirstAt, &t.EmptyWeeks, &t.Phase, &t.Round, &t.DueAt, &t.Paused, &t.WaitingFor, &t.PacerCount, &t.BeganAt, &t.Ending,
		&t.Series, &t.Next, &t.HostName, &t.HostGone}
}

func (q Queries) tournamentsWhere(ctx context.Context, condition string, args ...any) ([]Tournament, error) {
	return sqldb.All(ctx, q.querier, func(r sqldb.Row) (t Tournament, err error) {
		err = r.Scan(t.fields()...)
		return t, err
	}, `SELECT `+tournamentColumns+fromTournaments+`WHERE `+condition, args...)
}

// Tournament returns the tournament that a link names.
func (q Queries) Tournament(ctx context.Context, id string) (Tournament, error) {
	if !isID(id) {
		return Tournament{}, notFound("tournament")
	}
	t, err := sqldb.First(q.tournamentsWhere(ctx, `t.id = $1`, id))
	return t, orNotFound(err, "tournament")
}

// hasEntrant is the condition that somebody is entered in the tournament t.
const hasEntrant = `EXISTS (SELECT 1` + fromEntered + `)`

// isNotIdle leaves out a tournament t that still has nobody to play, unless it has waited since the instant $1.
const isNotIdle = `(t.waiting_for <> 'players' OR t.due_at <= $1 OR ` + hasEntrant + `)`

// TournamentsUnderWay returns those that are past their lobby and unfinished: first the countdowns, then the
// soonest due. One that waits for players is left out until it has some, or has waited since idleSince.
func (q Queries) TournamentsUnderWay(ctx context.Context, idleSince int64) ([]Tournament, error) {
	return q.tournamentsWhere(ctx, `t.phase <> 'finished' AND t.phase <> 'lobby' AND `+isNotIdle+`
		ORDER BY t.phase <> 'countdown', t.due_at`, idleSince)
}

// DueLobbies is like TournamentsUnderWay, for up to limit of the lobbies that are due by an instant or have lost
// their host. Those with entrants come before the empty ones, and last are those that wait for a deal.
func (q Queries) DueLobbies(ctx context.Context, idleSince, by int64, limit int) ([]Tournament, error) {
	return q.tournamentsWhere(ctx, `t.phase <> 'finished' AND t.phase = 'lobby'
		AND (t.due_at > 0 AND t.due_at <= $2 OR t.due_at = 0 AND `+isHostGone+`) AND `+isNotIdle+`
		ORDER BY t.waiting_for = 'deal', NOT `+hasEntrant+`, t.due_at LIMIT $3`, idleSince, by, limit)
}

// CountUnfinishedTournamentsOf counts those that an account hosts.
func (q Queries) CountUnfinishedTournamentsOf(ctx context.Context, host int64) (int, error) {
	return sqldb.One(ctx, q.querier, sqldb.Value[int], `SELECT COUNT(*) FROM tournaments WHERE host_id = $1 AND phase <> 'finished'`, host)
}

// TournamentListing is a tournament in a list that is made for one account.
type TournamentListing struct {
	Tournament
	Rounds  int
	Players int  // who are entered now
	Entered bool // the account is one of them
}

// ComingTournaments returns up to limit of the unfinished tournaments that are listed or are the account's own.
// Its own come first, and then those that are running or start soonest.
func (q Queries) ComingTournaments(ctx context.Context, account int64, limit int) ([]TournamentListing, error) {
	return q.tournamentListings(ctx, account, limit, `t.phase <> 'finished'`,
		isOwnTournament+` DESC, t.phase = 'lobby', t.starts_at = 0, t.starts_at, t.created_at`)
}

// PastTournaments is like ComingTournaments, for the latest finished ones in which a round was played.
func (q Queries) PastTournaments(ctx context.Context, account int64, limit int) ([]TournamentListing, error) {
	return q.tournamentListings(ctx, account, limit, `t.phase = 'finished' AND t.round > 0`, `t.began_at DESC`)
}

// TournamentsOf returns up to limit of the tournaments that an account hosts or has a place in, the latest first.
func (q Queries) TournamentsOf(ctx context.Context, account int64, limit int) ([]TournamentListing, error) {
	return q.tournamentListings(ctx, account, limit, isOwnTournament, `t.created_at DESC`)
}

// isOwnTournament is the condition that the account $1 hosts the tournament t, or has a place in it.
const isOwnTournament = `t.id IN (SELECT id FROM tournaments WHERE host_id = $1
	UNION ALL SELECT tournament_id FROM tournament_players e WHERE e.account_id = $1 AND e.status <> 'removed' AND NOT ` + hasWithdrawn + `)`

func (q Queries) tournamentListings(ctx context.Context, account int64, limit int, condition, order string) ([]TournamentListing, error) {
	return sqldb.All(ctx, q.querier, func(r sqldb.Row) (l TournamentListing, err error) {
		err = r.Scan(append(l.fields(), &l.Rounds, &l.Players, &l.Entered)...)
		return l, err
	}, `SELECT `+tournamentColumns+`, (SELECT COUNT(*) FROM tournament_rounds WHERE tournament_id = t.id),
			(SELECT COUNT(*)`+fromEntered+`), EXISTS (SELECT 1`+fromEntered+` AND p.id = $1)`+fromTournaments+`
		WHERE `+condition+` AND (t.listed AND p.banned IS NOT TRUE OR `+isOwnTournament+`) ORDER BY `+order+`, t.id LIMIT $2`, account, limit)
}

// TournamentRounds returns a tournament's rounds in order. One has no deal if a backup that leaves out sealed
// cards has put an unproved shuffle in its place.
func (q Queries) TournamentRounds(ctx context.Context, id string) ([]TournamentRound, error) {
	return sqldb.All(ctx, q.querier, func(r sqldb.Row) (round TournamentRound, err error) {
		err = r.Scan(&round.Game, &round.Grade, &round.Deal)
		return round, err
	}, `SELECT r.game, r.grade, COALESCE(d.id, 0) FROM tournament_rounds r LEFT JOIN deals d ON d.id = r.deal_id AND d.grade <> ''
		WHERE r.tournament_id = $1 ORDER BY r.number`, id)
}

// AddTournament stores a tournament that is in its lobby and due at its StartsAt, and returns its id.
func (t *Tx) AddTournament(host int64, p TournamentPlan, rounds []TournamentRound) string {
	id := newID()
	t.tx.Queue(`
		INSERT INTO tournaments (id, host_id, name, listed, pacers, round_ms, pause_ms, created_at, starts_at, due_at,
			zone, first_at, empty_weeks, series)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $9, $10, $11, $12, $13)`,
		id, host, p.Name, p.Listed, p.Pacers, p.RoundMS, p.PauseMS, p.CreatedAt, p.StartsAt, p.Zone, p.FirstAt, p.EmptyWeeks, cmp.Or(p.Series, id))
	list, _ := json.Marshal(rounds) // strings cannot fail
	numbered := `number, value ->> 'game', value ->> 'grade' FROM json_array_elements(CAST(CAST($2 AS TEXT) AS JSON)) WITH ORDINALITY r (value, number)`
	if t.dialect == sqldb.SQLite {
		numbered = `key + 1, value ->> 'game', value ->> 'grade' FROM json_each($2)`
	}
	t.tx.Queue(`INSERT INTO tournament_rounds (tournament_id, number, game, grade) SELECT $1, `+numbered, id, string(list))
	TournamentChanged.Add(t.tx.Events(), id)
	return id
}

// SetTournamentProgress stores how far a tournament has come.
func (t *Tx) SetTournamentProgress(id string, p TournamentProgress) {
	t.tx.Queue(`UPDATE tournaments SET phase = $2, round = $3, due_at = $4, paused = $5, waiting_for = $6, pacer_count = $7,
		began_at = $8, ending = $9 WHERE id = $1`,
		id, p.Phase, p.Round, p.DueAt, p.Paused, p.WaitingFor, p.PacerCount, p.BeganAt, p.Ending)
	TournamentChanged.Add(t.tx.Events(), id)
}

// PublishSeries adds a TournamentChanged for every week's tournament in a series, whose Next has changed.
func (t *Tx) PublishSeries(ctx context.Context, series string) error {
	ids, err := sqldb.All(ctx, t.tx, sqldb.Value[string], `SELECT id FROM tournaments WHERE series = $1`, series)
	TournamentChanged.Add(t.tx.Events(), ids...)
	return err
}

// SetRoundDeal takes a deal out of the reserve for a tournament's round. It has no times until [Tx.OpenRace].
func (t *Tx) SetRoundDeal(id string, round int, deal int64) {
	t.tx.Queue(`UPDATE deals SET purpose = 'room', tournament = $2 WHERE id = $1`, deal, id)
	t.tx.Queue(`UPDATE tournament_rounds SET deal_id = $3 WHERE tournament_id = $1 AND number = $2`, id, round, deal)
}

// ReturnRoundDeal undoes SetRoundDeal, for a round that has not opened.
func (t *Tx) ReturnRoundDeal(id string, deal int64) {
	t.tx.Queue(`UPDATE deals SET purpose = 'reserve', tournament = '' WHERE id = $1`, deal)
	t.tx.Queue(`UPDATE tournament_rounds SET deal_id = 0 WHERE tournament_id = $1 AND deal_id = $2`, id, deal)
}

// DeleteTournamentsNeverBegun deletes those from before an instant that were called off or still wait for
// their host. Weekly ones stay, since a link to any of them leads to the next.
func (t *Tx) DeleteTournamentsNeverBegun(ctx context.Context, before int64) error {
	deleted, err := sqldb.All(ctx, t.tx.Returning(), sqldb.Value[string], `DELETE FROM tournaments
		WHERE began_at = 0 AND due_at = 0 AND zone = '' AND created_at < $1 AND starts_at < $1 RETURNING id`, before)
	TournamentChanged.Add(t.tx.Events(), deleted...)
	return err
}
