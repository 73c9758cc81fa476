package store

import (
	"context"

	"github.com/sesame/sesame/internal/store/sqldb"
)

// Each ranked attempt is checked once after it has ended. Those that wait are found by an index, so the
// queue needs no write of its own, survives a kill, and has the games that an earlier release stored.
const isUnchecked = `a.ranked AND a.ended AND a.checked = 0`

// UncheckedAttempts returns up to limit of the attempts that wait for their check, in the order that they
// ended. All are at one deal, the newest that has any.
func (q Queries) UncheckedAttempts(ctx context.Context, limit int) ([]Attempt, error) {
	return sqldb.All(ctx, q.querier, scanAttempt, selectAttempt+`WHERE `+isUnchecked+` AND a.deal_id = (
			SELECT a.deal_id FROM attempts a JOIN deals d ON d.id = a.deal_id
			WHERE `+isUnchecked+` AND `+isKnownGame+` ORDER BY a.deal_id DESC LIMIT 1)
		ORDER BY a.touched_at, a.id LIMIT $1`, limit)
}

// CheckedAttempts visits the attempts at a deal that were checked in later batches than one, and have had at
// least so many cards home. It returns the number of the last batch among them, or else the one given.
func (q Queries) CheckedAttempts(ctx context.Context, deal, afterBatch int64, leastHome int, visit func(*Attempt)) (lastBatch int64, err error) {
	lastBatch = afterBatch
	err = q.querier.Query(ctx, `SELECT a.checked, `+attemptColumns+fromAttempts+`
		WHERE a.deal_id = $1 AND a.checked > 0 AND a.checked > $2 AND a.home >= $3 ORDER BY a.checked`,
		[]any{deal, afterBatch, leastHome}, func(r sqldb.Row) error {
			a, err := scanAttempt(rowAfter{r, []any{&lastBatch}})
			if err == nil {
				visit(&a)
			}
			return err
		})
	return lastBatch, err
}

// PracticeAt returns up to limit of the practice games at a deal whose rows have at least so many cards home,
// the latest first.
func (q Queries) PracticeAt(ctx context.Context, deal int64, leastHome, limit int) ([]Attempt, error) {
	return q.attemptsWhere(ctx, `a.deal_id = $1 AND NOT a.ranked AND a.home >= $2 ORDER BY a.id DESC LIMIT $3`, deal, leastHome, limit)
}

// ShownLine is a winning line that the solver showed somebody, from the start of a sealed deal.
type ShownLine struct {
	Attempt string // the public id of the game that was reviewed
	At      int64
	Line    string
}

// ShownLines returns up to limit of a deal's shown lines, the latest first.
func (q Queries) ShownLines(ctx context.Context, deal int64, limit int) ([]ShownLine, error) {
	return sqldb.All(ctx, q.querier, func(r sqldb.Row) (l ShownLine, err error) {
		err = r.Scan(&l.Attempt, &l.At, &l.Line)
		return l, err
	}, `SELECT a.public_id, l.shown_at, l.line FROM shown_lines l JOIN attempts a ON a.id = l.attempt_id
		WHERE l.deal_id = $1 ORDER BY l.shown_at DESC LIMIT $2`, deal, limit)
}

// AddShownLine stores the line that the review of an attempt has shown, unless it has one already.
func (t *Tx) AddShownLine(attempt, at int64, line string) {
	t.tx.Queue(`INSERT INTO shown_lines (attempt_id, deal_id, shown_at, line) SELECT id, deal_id, $2, $3 FROM attempts WHERE id = $1
		ON CONFLICT DO NOTHING`, attempt, at, line)
}

// DeleteShownLines deletes the shown lines of the deals that closed before an instant.
func (t *Tx) DeleteShownLines(before int64) {
	t.tx.Queue(`DELETE FROM shown_lines WHERE (SELECT closed AND closes_at < $1 FROM deals WHERE id = deal_id)`, before)
}

// PutAddress records the hash of the address from which an attempt was last opened.
func (t *Tx) PutAddress(attempt, at int64, hash []byte) {
	t.tx.Queue(`INSERT INTO attempt_addresses (attempt_id, seen_at, hash) VALUES ($1, $2, $3)
		ON CONFLICT (attempt_id) DO UPDATE SET seen_at = $2, hash = $3`, attempt, at, hash)
}

// AttemptsFromSameAddress returns up to limit of the other attempts whose address has the hash of one's, the
// latest first.
func (q Queries) AttemptsFromSameAddress(ctx context.Context, attempt int64, limit int) ([]Attempt, error) {
	return q.attemptsWhere(ctx, `a.id IN (
		SELECT other.attempt_id FROM attempt_addresses own JOIN attempt_addresses other ON other.hash = own.hash
		WHERE own.attempt_id = $1 AND other.attempt_id <> $1 ORDER BY other.seen_at DESC LIMIT $2) ORDER BY a.touched_at DESC`, attempt, limit)
}

// DeleteAddresses deletes the hashes that were recorded before an instant.
func (t *Tx) DeleteAddresses(before int64) {
	t.tx.Queue(`DELETE FROM attempt_addresses WHERE seen_at < $1`, before)
}

// MarkChecked takes some attempts at one deal out of the queue. It returns those that were still in it,
// since another node may have been quicker.
func (t *Tx) MarkChecked(ctx context.Context, deal int64, attempts []int64) ([]int64, error) {
	among, list := amongIDs(t.dialect, attempts)
	return sqldb.All(ctx, t.tx.Returning(), sqldb.Value[int64], `
		UPDATE attempts SET checked = 1 + (SELECT COALESCE(MAX(checked), 0) FROM attempts WHERE deal_id = $2 AND checked > 0)
		WHERE checked = 0 AND id `+among+` RETURNING id`, list, deal)
}

// MarkFirstTries gives the first-try mark to wins that were stored without it.
func (t *Tx) MarkFirstTries(ctx context.Context, attempts []int64) error {
	if len(attempts) == 0 {
		return nil
	}
	among, list := amongIDs(t.dialect, attempts)
	t.tx.Queue(`UPDATE attempts SET first_try = TRUE WHERE id `+among, list)
	return t.publishEntries(ctx, `a.id `+among, list)
}
