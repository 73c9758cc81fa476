package store

import (
	"context"

	"github.com/sesame/sesame/internal/platform/events"
	"github.com/sesame/sesame/internal/store/sqldb"
)

// CaseChanged says that the fair-play queue has changed, or what a player is to be told of it.
var CaseChanged = events.NewFlag("cases")

// Case is what is known against one ranked win, and what was ruled. A win that has none gets a zero one.
type Case struct {
	Win     Attempt
	Waiting bool // for a ruling
	// Source is the line that the win follows, if it follows one.
	Source Source
	// Resigned is the public id of an attempt that was resigned from the same address just before, if any.
	Resigned string
	RuledAt  int64
	Note     string // from the organiser to the player
	Unread   bool   // the player has yet to see the ruling
	Reports  int
}

// Source is a line that somebody could have seen, and how far a win follows it.
type Source struct {
	Kind            string // empty for none
	Attempt         string // the public id of the attempt or the pacer's run that it came from, if any
	Line            string // kept here, since a practice game may be deleted
	Alike, Followed int
}

const selectCase = `SELECT COALESCE(c.waiting, FALSE), COALESCE(c.source_kind, ''), COALESCE(c.source_attempt, ''),
	COALESCE(c.source_line, ''), COALESCE(c.alike, 0), COALESCE(c.followed, 0), COALESCE(c.resigned_attempt, ''),
	COALESCE(c.ruled_at, 0), COALESCE(c.note, ''), COALESCE(c.unread, FALSE),
	(SELECT COUNT(*) FROM reports WHERE attempt_id = a.id), ` + attemptColumns + fromAttempts + `LEFT JOIN cases c ON c.attempt_id = a.id `

// rowAfter is a row that has other fields before those that its reader knows.
type rowAfter struct {
	row    sqldb.Row
	fields []any
}

func (r rowAfter) Scan(rest ...any) error { return r.row.Scan(append(r.fields, rest...)...) }

func scanCase(r sqldb.Row) (c Case, err error) {
	s := &c.Source
	c.Win, err = scanAttempt(rowAfter{r, []any{&c.Waiting, &s.Kind, &s.Attempt, &s.Line, &s.Alike, &s.Followed, &c.Resigned, &c.RuledAt, &c.Note, &c.Unread, &c.Reports}})
	return c, err
}

// Case returns the case of an attempt that has ended.
func (q Queries) Case(ctx context.Context, attempt int64) (Case, error) {
	c, err := sqldb.One(ctx, q.querier, scanCase, selectCase+`WHERE a.id = $1`, attempt)
	return c, orNotFound(err, "attempt")
}

// Cases returns a page of the cases that wait, the held wins first and then the oldest, or else of those that
// have been ruled on, the latest first. It also says how many there are.
func (q Queries) Cases(ctx context.Context, waiting bool, offset, limit int) (page []Case, total int, err error) {
	condition, order := `c.waiting`, `a.hold <> 'held', a.id`
	if !waiting {
		condition, order = `NOT c.waiting AND c.ruled_at > 0`, `c.ruled_at DESC, a.id DESC`
	}
	condition += ` AND a.ranked AND ` + isKnownGame
	total, err = sqldb.One(ctx, q.querier, sqldb.Value[int], `SELECT COUNT(*)`+fromAttempts+`JOIN cases c ON c.attempt_id = a.id WHERE `+condition)
	if err != nil {
		return nil, 0, err
	}
	page, err = sqldb.All(ctx, q.querier, scanCase, selectCase+`WHERE `+condition+` ORDER BY `+order+` LIMIT $1 OFFSET $2`, limit, offset)
	return page, total, err
}

// CasesToTell returns up to limit of an account's wins that are held or have an unread ruling, the latest first.
func (q Queries) CasesToTell(ctx context.Context, account int64, limit int) ([]Case, error) {
	return sqldb.All(ctx, q.querier, scanCase, selectCase+`WHERE a.account_id = $1 AND a.ranked AND (a.hold = 'held' OR c.unread) AND `+
		isKnownGame+` ORDER BY a.id DESC LIMIT $2`, account, limit)
}

// SaveEvidence stores a case's Source and Resigned, and puts it in the queue if it is Waiting and has no ruling.
func (t *Tx) SaveEvidence(c *Case) {
	s := &c.Source
	t.tx.Queue(`
		INSERT INTO cases AS c (attempt_id, waiting, source_kind, source_attempt, source_line, alike, followed, resigned_attempt)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (attempt_id) DO UPDATE SET waiting = c.waiting OR $2 AND c.ruled_at = 0,
			source_kind = $3, source_attempt = $4, source_line = $5, alike = $6, followed = $7, resigned_attempt = $8`,
		c.Win.ID, c.Waiting, s.Kind, s.Attempt, s.Line, s.Alike, s.Followed, c.Resigned)
	CaseChanged.Add(t.tx.Events())
}

// HoldWins holds those of some ranked attempts at one deal that have no hold or ruling yet.
func (t *Tx) HoldWins(ctx context.Context, deal *Deal, attempts []int64) error {
	if len(attempts) == 0 {
		return nil
	}
	among, list := amongIDs(t.dialect, attempts)
	t.tx.Queue(`UPDATE attempts SET hold = 'held' WHERE hold = '' AND ranked AND id `+among, list)
	t.publishRace(deal)
	return t.publishEntries(ctx, `a.id `+among, list)
}

// SaveRuling takes a case out of the queue, with its RuledAt, Note and Unread.
func (t *Tx) SaveRuling(c *Case) {
	t.tx.Queue(`INSERT INTO cases (attempt_id, ruled_at, note, unread) VALUES ($1, $2, $3, $4)
		ON CONFLICT (attempt_id) DO UPDATE SET waiting = FALSE, ruled_at = $2, note = $3, unread = $4`, c.Win.ID, c.RuledAt, c.Note, c.Unread)
	CaseChanged.Add(t.tx.Events())
}

// MarkRulingRead records that a win's player has seen its ruling.
func (t *Tx) MarkRulingRead(attempt int64) {
	t.tx.Queue(`UPDATE cases SET unread = FALSE WHERE attempt_id = $1`, attempt)
	CaseChanged.Add(t.tx.Events())
}

// DeleteIdleCases deletes the cases that never came into the queue, of the wins from before an instant.
func (t *Tx) DeleteIdleCases(before int64) {
	t.tx.Queue(`DELETE FROM cases WHERE NOT waiting AND ruled_at = 0 AND (SELECT touched_at FROM attempts WHERE id = attempt_id) < $1`, before)
}

// Report is one player's doubt about another's win.
type Report struct {
	Attempt  string // the win's public id
	Reporter string // their present name
	At       int64
	Reason   string
}

func (q Queries) reportsWhere(ctx context.Context, condition string, args ...any) ([]Report, error) {
	return sqldb.All(ctx, q.querier, func(row sqldb.Row) (r Report, err error) {
		err = row.Scan(&r.Attempt, &r.Reporter, &r.At, &r.Reason)
		return r, err
	}, `SELECT a.public_id, p.name, r.made_at, r.reason FROM reports r JOIN attempts a ON a.id = r.attempt_id
		JOIN accounts p ON p.id = r.reporter_id WHERE `+condition+` ORDER BY r.made_at, r.attempt_id, r.reporter_id`, args...)
}

// ReportsOn returns a win's reports, the oldest first.
func (q Queries) ReportsOn(ctx context.Context, attempt int64) ([]Report, error) {
	return q.reportsWhere(ctx, `r.attempt_id = $1`, attempt)
}

// ReportsBy returns the reports that an account has made since an instant, the oldest first.
func (q Queries) ReportsBy(ctx context.Context, account, since int64) ([]Report, error) {
	return q.reportsWhere(ctx, `r.reporter_id = $1 AND r.made_at >= $2`, account, since)
}

// AddReport stores a report and puts its win in the queue, unless the account has reported that win before.
func (t *Tx) AddReport(ctx context.Context, attempt, reporter, at int64, reason string) error {
	added, err := t.tx.Exec(ctx, `INSERT INTO reports (attempt_id, reporter_id, made_at, reason) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		attempt, reporter, at, reason)
	if err != nil || added == 0 {
		return err
	}
	t.tx.Queue(`INSERT INTO cases (attempt_id, waiting) VALUES ($1, TRUE) ON CONFLICT (attempt_id) DO UPDATE SET waiting = TRUE`, attempt)
	CaseChanged.Add(t.tx.Events())
	return nil
}

// DeleteFairPlayRecordsOf deletes what an account has written in reports, what was written about its wins,
// and the hashes of its addresses.
func (t *Tx) DeleteFairPlayRecordsOf(account int64) {
	const isItsAttempt = `attempt_id IN (SELECT id FROM attempts WHERE account_id = $1)`
	t.tx.Queue(`DELETE FROM reports WHERE reporter_id = $1 OR `+isItsAttempt, account)
	t.tx.Queue(`UPDATE cases SET note = '', unread = FALSE WHERE `+isItsAttempt, account)
	t.tx.Queue(`DELETE FROM attempt_addresses WHERE `+isItsAttempt, account)
}
