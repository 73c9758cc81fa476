package store

import (
	"context"

	"github.com/sesame/sesame/internal/platform/events"
	"github.com/sesame/sesame/internal/store/sqldb"
	"github.com/sesame/sesame/leaderboard"
)

// ChallengeChanged says that a challenge has gained or lost an opponent, or that a game in one has ended.
var ChallengeChanged = events.NewFlag("challenges")

// Challenge is a game that others are invited to beat.
type Challenge struct {
	ID         string
	Deal       int64
	Game       string
	Return     bool // it is a return match
	Challenger Side
}

// Side is a player in a challenge.
type Side struct {
	Account      int64
	Name         string
	Guest        bool
	Attempt      int64 // the one that counts, or 0 if they have not begun
	FirstAttempt int64 // at the deal, which may be an earlier one
	ToBeat       bool  // the challenge was made from Attempt, once that had ended
}

// Match is a challenge and one opponent.
type Match struct {
	ID        string
	Challenge Challenge
	Opponent  Side
	ReturnID  string // of the return match's challenge, if there is one
}

// The reads here pass over whatever a banned player has a part in. The challenger is p, and the opponent o.
const (
	// A race gives every entrant an attempt, present or not. One that was never opened showed no card.
	wasOpened = `(NOT a.ranked OR d.purpose <> 'room' OR a.epoch > 1)`
	// Such an attempt can also be opened after the close, which must not change the game that counts. So from
	// then on, it takes a move made in time to have raced.
	wasRaced = `a.ranked AND (d.purpose <> 'room' OR a.scored_size > 0 OR a.epoch > 1 AND NOT d.closed)`

	firstAtDeal       = `SELECT MIN(a.id) FROM attempts a WHERE a.deal_id = d.id AND `
	firstOfChallenger = `COALESCE((` + firstAtDeal + `a.account_id = p.id AND ` + wasOpened + `), 0)`
	firstOfOpponent   = `COALESCE((` + firstAtDeal + `a.account_id = o.id AND ` + wasOpened + `), 0)`
	gameOfOpponent    = `COALESCE((` + firstAtDeal + `a.account_id = o.id AND ` + wasRaced + `),
		(` + firstAtDeal + `a.account_id = o.id AND NOT a.ranked AND a.id > m.last_attempt), 0)`
	challengeColumns = `c.id, d.id, d.game, p.id, p.name, p.guest, COALESCE(c.attempt_id, 0), ` + firstOfChallenger
	fromChallenges   = ` FROM challenges c JOIN deals d ON d.id = c.deal_id JOIN accounts p ON p.id = c.account_id `
	// isInMatch is the condition that the account in $1 is on either side of the match m.
	isInMatch = `m.id IN (SELECT id FROM challenge_matches WHERE account_id = $1
		UNION ALL SELECT theirs.id FROM challenges mine JOIN challenge_matches theirs ON theirs.challenge_id = mine.id WHERE mine.account_id = $1)`
)

// scanChallengeAfter scans a row that has other fields before challengeColumns.
func scanChallengeAfter(r sqldb.Row, fields ...any) (c Challenge, err error) {
	p := &c.Challenger
	err = r.Scan(append(fields, &c.ID, &c.Deal, &c.Game, &p.Account, &p.Name, &p.Guest, &p.Attempt, &p.FirstAttempt)...)
	p.ToBeat = p.Attempt != 0
	if !p.ToBeat {
		c.Return, p.Attempt = true, p.FirstAttempt
	}
	return c, err
}

func (q Queries) challengeWhere(ctx context.Context, condition string, args ...any) (Challenge, error) {
	c, err := sqldb.One(ctx, q.querier, func(r sqldb.Row) (Challenge, error) { return scanChallengeAfter(r) },
		`SELECT `+challengeColumns+fromChallenges+`WHERE NOT p.banned AND `+condition, args...)
	return c, orNotFound(err, "challenge")
}

// Challenge returns the challenge that a link names.
func (q Queries) Challenge(ctx context.Context, id string) (Challenge, error) {
	if !isID(id) {
		return Challenge{}, notFound("challenge")
	}
	return q.challengeWhere(ctx, `c.id = $1`, id)
}

// ChallengeFrom returns the challenge that was made from an attempt.
func (q Queries) ChallengeFrom(ctx context.Context, attempt int64) (Challenge, error) {
	return q.challengeWhere(ctx, `c.attempt_id = $1`, attempt)
}

// matchesWhere returns the matches that meet a condition, the latest first.
func (q Queries) matchesWhere(ctx context.Context, condition, limit string, args ...any) ([]Match, error) {
	return sqldb.All(ctx, q.querier, func(r sqldb.Row) (m Match, err error) {
		o := &m.Opponent
		m.Challenge, err = scanChallengeAfter(r, &m.ID, &m.ReturnID, &o.Account, &o.Name, &o.Guest, &o.Attempt, &o.FirstAttempt)
		return m, err
	}, `SELECT m.id, COALESCE(m.return_id, ''), o.id, o.name, o.guest, `+gameOfOpponent+`, `+firstOfOpponent+`, `+challengeColumns+fromChallenges+`
		JOIN challenge_matches m ON m.challenge_id = c.id JOIN accounts o ON o.id = m.account_id
		WHERE NOT p.banned AND NOT o.banned AND `+isKnownGame+` AND `+condition+` ORDER BY m.created_at DESC, m.id `+limit, args...)
}

// MatchesIn returns a challenge's matches, the latest first.
func (q Queries) MatchesIn(ctx context.Context, challenge string) ([]Match, error) {
	return q.matchesWhere(ctx, `c.id = $1`, ``, challenge)
}

// MatchesOf returns up to limit of the matches that an account is in, the latest first, after skipping some.
func (q Queries) MatchesOf(ctx context.Context, account int64, skip, limit int) ([]Match, error) {
	return q.matchesWhere(ctx, isInMatch, `LIMIT $3 OFFSET $2`, account, skip, limit)
}

// MatchesAt returns the matches that an account has at a deal, the latest first.
func (q Queries) MatchesAt(ctx context.Context, account, deal int64) ([]Match, error) {
	return q.matchesWhere(ctx, `c.deal_id = $2 AND `+isInMatch, ``, account, deal)
}

// RacedAttemptID returns the id of the attempt with which an account took part in a daily or a race, or 0 if it did not.
func (q Queries) RacedAttemptID(ctx context.Context, account, deal int64) (int64, error) {
	return sqldb.One(ctx, q.querier, sqldb.Value[int64],
		`SELECT COALESCE(MIN(a.id), 0)`+fromAttempts+`WHERE a.account_id = $1 AND a.deal_id = $2 AND `+wasRaced, account, deal)
}

// AttemptHead is what can be read of an attempt at the same cost however long its log is.
type AttemptHead struct {
	ID        int64
	PublicID  string
	Ranked    bool
	StartedAt int64
	TouchedAt int64
	Hold      Hold
	Score     leaderboard.Score
	Late      bool // play went on after the deal closed, which Score leaves out
	LogSize   int
	LogStart  []byte // its first three bytes, which hold a first step that was inherited
}

// AttemptHeads returns the heads of those of some attempts that exist, in no order.
func (s *Store) AttemptHeads(ctx context.Context, ids []int64) ([]AttemptHead, error) {
	snapshot, err := s.pendingMoves(ctx)
	if err != nil {
		return nil, err
	}
	among, list := amongIDs(s.dialect, ids)
	return sqldb.All(ctx, s.querier, func(r sqldb.Row) (h AttemptHead, err error) {
		fields := []any{&h.ID, &h.PublicID, &h.Ranked, &h.StartedAt, &h.TouchedAt, (*string)(&h.Hold), &h.Late, &h.LogSize, &h.LogStart}
		err = r.Scan(append(fields, scoreFields(&h.Score)...)...)
		if pending, ok := snapshot.Pending(h.ID, h.LogSize); ok {
			h.TouchedAt, h.Score, h.LogSize = pending.At, pending.Score, pending.End()
		}
		return h, err
	}, `SELECT a.id, a.public_id, a.ranked, a.started_at, a.touched_at, a.hold, a.scored_size < length(a.log), length(a.log),
		substr(a.log, 1, 3), `+scoreColumns+` FROM attempts a WHERE a.id `+among, list)
}

// AddChallenge stores a challenge to beat an attempt, and returns its id.
func (t *Tx) AddChallenge(a *Attempt) string {
	id := newID()
	t.tx.Queue(`INSERT INTO challenges (id, deal_id, account_id, attempt_id) VALUES ($1, $2, $3, $4)`, id, a.Deal.ID, a.Account, a.ID)
	return id
}

// AddReturnChallenge stores the challenge that follows a match, with no opponent yet, and returns its id.
// It takes a deal out of the reserve, and makes it public.
func (t *Tx) AddReturnChallenge(match string, deal, challenger int64) string {
	id := newID()
	t.tx.Queue(`UPDATE deals SET purpose = 'retired' WHERE id = $1 AND purpose = 'reserve'`, deal)
	t.tx.Queue(`INSERT INTO challenges (id, deal_id, account_id) VALUES ($1, $2, $3)`, id, deal, challenger)
	t.tx.Queue(`UPDATE challenge_matches SET return_id = $2 WHERE id = $1`, match, id)
	return id
}

// AddMatch gives a challenge an opponent.
func (t *Tx) AddMatch(challenge string, opponent, now int64) {
	t.tx.Queue(`
		INSERT INTO challenge_matches (id, challenge_id, account_id, created_at, last_attempt)
		VALUES ($1, $2, $3, $4, (SELECT COALESCE(MAX(id), 0) FROM attempts))`, newID(), challenge, opponent, now)
	ChallengeChanged.Add(t.tx.Events())
}

// DeleteMatch takes an opponent out of a challenge.
func (t *Tx) DeleteMatch(id string) {
	t.tx.Queue(`DELETE FROM challenge_matches WHERE id = $1`, id)
	ChallengeChanged.Add(t.tx.Events())
}

// DeleteChallenge deletes a challenge with its matches.
func (t *Tx) DeleteChallenge(id string) {
	t.tx.Queue(`DELETE FROM challenges WHERE id = $1`, id)
	ChallengeChanged.Add(t.tx.Events())
}

// DeleteChallengesOf deletes an account's challenges, and its part in those of others.
func (t *Tx) DeleteChallengesOf(account int64) {
	t.tx.Queue(`DELETE FROM challenges WHERE account_id = $1`, account)
	t.tx.Queue(`DELETE FROM challenge_matches WHERE account_id = $1`, account)
}

// MoveChallenges puts one account in another's place in all challenges. A match is dropped if that would set
// the account against itself, or give it two in one challenge.
func (t *Tx) MoveChallenges(from, to int64) {
	t.tx.Queue(`UPDATE challenges SET account_id = $2 WHERE account_id = $1`, from, to)
	t.tx.Queue(`DELETE FROM challenge_matches WHERE account_id = $1
		AND challenge_id IN (SELECT challenge_id FROM challenge_matches WHERE account_id = $2)`, from, to)
	t.tx.Queue(`UPDATE challenge_matches SET account_id = $2 WHERE account_id = $1`, from, to)
	t.tx.Queue(`DELETE FROM challenge_matches WHERE account_id = $1 AND challenge_id IN (SELECT id FROM challenges WHERE account_id = $1)`, to)
	ChallengeChanged.Add(t.tx.Events())
}

// selectChallenged lacks the end of its condition on a.id. It gives the attempts on whose deal there is a challenge.
const selectChallenged = `SELECT a.id FROM attempts a WHERE EXISTS (SELECT 1 FROM challenges c WHERE c.deal_id = a.deal_id) AND a.id `

// publishEndsInChallenges adds a ChallengeChanged if there is a challenge on the deal of a game that has just
// ended. It is for the ends that no EntryChanged tells of.
func (t *Tx) publishEndsInChallenges(ctx context.Context, attempts []int64) error {
	if len(attempts) == 0 {
		return nil
	}
	among, list := amongIDs(t.dialect, attempts)
	challenged, err := sqldb.All(ctx, t.tx, sqldb.Value[int64], selectChallenged+among, list)
	if len(challenged) > 0 {
		ChallengeChanged.Add(t.tx.Events())
	}
	return err
}
