package store

import (
	"context"

	"github.com/sesame/sesame/internal/store/sqldb"
	"github.com/sesame/sesame/leaderboard"
)

// Hold says whether a win waits for an operator's ruling, or has had one. Most attempts have none: "".
type Hold string

// A held or struck attempt is off its board.
const (
	Held    Hold = "held"
	Cleared Hold = "cleared"
	Struck  Hold = "struck"
)

// Attempt is one player's game on one deal.
type Attempt struct {
	ID         int64
	PublicID   string
	Deal       Deal
	Account    int64
	Name       string
	Banned     bool // its player is
	Bot        bool // its player is
	Ranked     bool // it is the account's one attempt at a daily or a race
	StartedAt  int64
	TouchedAt  int64 // of its last step
	Epoch      int   // rises each time that a socket takes control
	MovedEpoch int   // the epoch of its last move
	Ended      bool
	Hold       Hold
	Log        []byte // in the format of package movelog
	// Score follows from Log[:ScoredSize]. The rest of the log came after the deal closed.
	Score      leaderboard.Score
	ScoredSize int
}

// Opened reports whether an attempt at a race has shown its cards. The race's start makes it at epoch 1.
func (a *Attempt) Opened() bool { return a.Epoch > 1 }

// Late reports whether play went on after the deal closed.
func (a *Attempt) Late() bool { return a.ScoredSize < len(a.Log) }

const (
	// scoreColumns shows an attempt as it stood at the close: one that ended later had not ended.
	scoreColumns   = `a.home, a.time_ms, a.moves, a.assisted, a.first_try, a.ended AND a.scored_size = length(a.log)`
	attemptColumns = `a.id, a.public_id, a.account_id, p.name, ` + isBanned + `, ` + isBot + `, a.ranked, a.started_at, a.touched_at, a.epoch,
		a.moved_epoch, a.ended, a.hold, a.log, a.scored_size, ` + scoreColumns + `, ` + dealColumns
	fromAttempts  = ` FROM attempts a JOIN deals d ON d.id = a.deal_id JOIN accounts p ON p.id = a.account_id `
	selectAttempt = `SELECT ` + attemptColumns + fromAttempts
)

func scoreFields(s *leaderboard.Score) []any {
	return []any{&s.Home, &s.TimeMS, &s.Moves, &s.Assisted, &s.FirstTry, &s.Ended}
}

// scanAttempt reads a row of selectAttempt as it is, without the moves that are in the journal.
func scanAttempt(r sqldb.Row) (a Attempt, err error) {
	fields := append([]any{&a.ID, &a.PublicID, &a.Account, &a.Name, &a.Banned, &a.Bot, &a.Ranked, &a.StartedAt, &a.TouchedAt, &a.Epoch,
		&a.MovedEpoch, &a.Ended, (*string)(&a.Hold), &a.Log, &a.ScoredSize}, scoreFields(&a.Score)...)
	a.Deal, err = scanDealAfter(r, fields)
	return a, err
}

// attemptsWhere returns the attempts that meet a condition and are of a known game (games.go), with all
// their committed moves. The condition may go on with ORDER BY and LIMIT. An OR in it needs brackets.
func (q Queries) attemptsWhere(ctx context.Context, condition string, args ...any) ([]Attempt, error) {
	return q.attemptsOfAnyGameWhere(ctx, isKnownGame+` AND `+condition, args...)
}

func (q Queries) attemptsOfAnyGameWhere(ctx context.Context, condition string, args ...any) ([]Attempt, error) {
	snapshot, err := q.pendingMoves(ctx)
	if err != nil {
		return nil, err
	}
	return sqldb.All(ctx, q.querier, func(r sqldb.Row) (Attempt, error) {
		a, err := scanAttempt(r)
		if pending, ok := snapshot.Pending(a.ID, len(a.Log)); ok {
			a.Log, a.ScoredSize = append(a.Log, pending.Steps...), pending.End()
			a.TouchedAt, a.MovedEpoch, a.Score = pending.At, pending.MovedEpoch, pending.Score
		}
		return a, err
	}, selectAttempt+`WHERE `+condition, args...)
}

// Attempt returns the attempt with a public id.
func (q Queries) Attempt(ctx context.Context, id string) (Attempt, error) {
	if !isID(id) {
		return Attempt{}, notFound("attempt")
	}
	a, err := sqldb.First(q.attemptsOfAnyGameWhere(ctx, `a.public_id = $1`, id))
	if err != nil {
		return a, orNotFound(err, "attempt")
	}
	return a, checkKnown(a.Deal.Game)
}

// Attempts returns those of some public ids that exist, in any order.
func (q Queries) Attempts(ctx context.Context, ids []string) ([]Attempt, error) {
	among, list := amongIDs(q.dialect, ids)
	return q.attemptsWhere(ctx, `a.public_id `+among, list)
}

// RankedAttempt returns an account's attempt at a daily or a race.
func (q Queries) RankedAttempt(ctx context.Context, deal, account int64) (Attempt, error) {
	a, err := sqldb.First(q.attemptsWhere(ctx, `a.account_id = $2 AND a.deal_id = $1 AND a.ranked`, deal, account))
	return a, orNotFound(err, "attempt")
}

// AttemptsOf returns up to limit of an account's attempts, the latest first, after skipping some.
func (q Queries) AttemptsOf(ctx context.Context, account int64, skip, limit int) ([]Attempt, error) {
	return q.attemptsWhere(ctx, `a.account_id = $1 ORDER BY a.started_at DESC, a.id DESC LIMIT $3 OFFSET $2`, account, skip, limit)
}

// DailyAttemptsOf returns an account's attempts at the dailies of a range of days.
func (q Queries) DailyAttemptsOf(ctx context.Context, account int64, from, to string) ([]Attempt, error) {
	return q.attemptsWhere(ctx, `a.account_id = $1 AND a.ranked AND d.purpose = 'daily' AND d.day BETWEEN $2 AND $3`, account, from, to)
}

// HeldAttempts returns those that wait for a ruling, the oldest first. With ruled, it also returns those that have had one.
func (q Queries) HeldAttempts(ctx context.Context, ruled bool) ([]Attempt, error) {
	return q.attemptsWhere(ctx, `(a.hold = 'held' OR $1 AND a.hold <> '') ORDER BY a.id`, ruled)
}

// CountUnfinishedPractice counts the practice games that an account has started since an instant and not ended.
func (q Queries) CountUnfinishedPractice(ctx context.Context, account, since int64) (int, error) {
	return sqldb.One(ctx, q.querier, sqldb.Value[int],
		`SELECT COUNT(*) FROM attempts WHERE account_id = $1 AND started_at >= $2 AND NOT ranked AND NOT ended`, account, since)
}

// NewAttempt is how an attempt begins.
type NewAttempt struct {
	Deal      int64
	Account   int64
	Ranked    bool
	StartedAt int64
	Log       []byte // the moves that a fork inherits
	Score     leaderboard.Score
}

// AddAttempt stores an attempt at epoch 1, and returns it with its deal as that now stands.
func (t *Tx) AddAttempt(ctx context.Context, n NewAttempt) (Attempt, error) {
	id := newID()
	t.tx.Queue(`
		INSERT INTO attempts (public_id, deal_id, account_id, ranked, started_at, touched_at, epoch, scored_size, home, moves, log, assisted)
		VALUES ($1, $2, $3, $4, $5, $5, 1, $6, $7, $8, $9, $10)`,
		id, n.Deal, n.Account, n.Ranked, n.StartedAt, len(n.Log), n.Score.Home, n.Score.Moves, append([]byte{}, n.Log...), n.Score.Assisted) // nil would be NULL
	a, err := sqldb.One(ctx, t.tx, scanAttempt, selectAttempt+`WHERE a.public_id = $1`, id)
	if err == nil && a.Ranked {
		EntryChanged.Add(t.tx.Events(),
			Entry{Deal: a.Deal.ID, Attempt: id, Score: a.Score, At: a.StartedAt, Account: a.Account, Name: a.Name, Bot: a.Bot, StartedAt: a.StartedAt})
	}
	return a, err
}

// AttemptToTake is Attempt before a SetEpoch. If it is the account's, no move can be added to it meanwhile.
func (t *Tx) AttemptToTake(ctx context.Context, id string, account int64) (Attempt, error) {
	if isID(id) {
		t.fenceAttempts(`a.public_id = $1 AND a.account_id = $2`, id, account)
	}
	return t.Attempt(ctx, id)
}

// RankedAttemptToTake is AttemptToTake for RankedAttempt.
func (t *Tx) RankedAttemptToTake(ctx context.Context, deal, account int64) (Attempt, error) {
	t.fenceAttempts(`a.account_id = $2 AND a.deal_id = $1 AND a.ranked`, deal, account)
	return t.RankedAttempt(ctx, deal, account)
}

// SetEpoch takes an attempt from whoever controls it at a lower epoch. A caller who goes on from its log must
// have read that with AttemptToTake.
func (t *Tx) SetEpoch(attempt int64, epoch int) {
	t.fenceAttempts(`a.id = $1`, attempt)
	t.tx.Queue(`UPDATE attempts SET epoch = $2 WHERE id = $1`, attempt, epoch)
	AttemptTaken.Add(t.tx.Events(), Takeover{attempt, epoch})
}

// SetHold changes a ranked attempt's hold.
func (t *Tx) SetHold(ctx context.Context, a *Attempt, hold Hold) error {
	t.tx.Queue(`UPDATE attempts SET hold = $2 WHERE id = $1`, a.ID, string(hold))
	t.publishRace(&a.Deal)
	return t.publishEntries(ctx, `a.id = $1`, a.ID)
}

// DeletePracticeOf deletes an account's practice games, and the shuffles that nobody else has played.
func (t *Tx) DeletePracticeOf(ctx context.Context, account int64) error {
	return t.deletePracticeWhere(ctx, `account_id = $1`, account)
}

// deletePracticeWhere is DeletePracticeOf for a condition on the attempts' account_id.
func (t *Tx) deletePracticeWhere(ctx context.Context, condition string, account int64) error {
	shuffles, err := sqldb.All(ctx, t.tx, sqldb.Value[int64],
		`SELECT DISTINCT d.id`+fromAttempts+`WHERE `+condition+` AND d.purpose = 'shuffle'`, account)
	if err != nil {
		return err
	}
	t.tx.Queue(`DELETE FROM attempts WHERE `+condition+` AND NOT ranked`, account)
	for _, deal := range shuffles {
		t.tx.Queue(`DELETE FROM deals WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM attempts WHERE deal_id = $1)`, deal)
	}
	return nil
}
