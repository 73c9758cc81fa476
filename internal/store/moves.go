package store

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/sesame/sesame/internal/platform/events"
	"github.com/sesame/sesame/internal/store/journal"
	"github.com/sesame/sesame/internal/store/sqldb"
	"github.com/sesame/sesame/leaderboard"
)

// MoveBatch is the steps that one attempt has made since its last commit.
type MoveBatch struct {
	journal.Moves
	Attempt  int64
	PublicID string
	RankedOn int64 // the id of its deal, or 0 for a practice game
	Epoch    int   // at which the sender took control of the attempt
	Held     bool  // the steps end in a win that is to wait for a ruling
	Late     bool  // they come after the close, and leave the score as it was

	// These are needed unless the batch FitsJournal.
	Log    []byte // all of it, ending in Steps
	Before Scored // the last score that was committed
}

// Scored is an attempt's score, and how much of its log that follows from.
type Scored struct {
	Score leaderboard.Score
	Size  int
}

// FitsJournal reports whether the steps can be stored the cheap way. The journal has no place for an attempt's
// end, nor for steps without a score.
func (b *MoveBatch) FitsJournal() bool { return !b.Late && !b.Score.Ended }

// endsUnannounced reports whether the steps end a game without an EntryChanged to tell of it.
func (b *MoveBatch) endsUnannounced() bool { return b.Score.Ended && (b.Late || b.RankedOn == 0) }

// AttemptRow is as much of an attempt's row as is needed to add steps to it.
type AttemptRow struct {
	ID     int64
	Epoch  int
	Closed bool // it is ranked, on a deal that has closed

	logSize int // without the moves that are in the journal
}

// AttemptRows is sorted by id.
type AttemptRows []AttemptRow

// Find returns the row with an id.
func (rows AttemptRows) Find(id int64) (AttemptRow, bool) {
	i, found := slices.BinarySearchFunc(rows, id, func(r AttemptRow, id int64) int { return cmp.Compare(r.ID, id) })
	if !found {
		return AttemptRow{}, false
	}
	return rows[i], true
}

const (
	isClosedToAttempt = `(a.ranked AND (SELECT closed FROM deals WHERE id = a.deal_id))`
	selectAttemptRows = `SELECT a.id, a.epoch, length(a.log), ` + isClosedToAttempt + ` FROM `
)

// AttemptRows returns those of the attempts that exist.
func (t *Tx) AttemptRows(ctx context.Context, ids []int64) (AttemptRows, error) {
	query, list := selectAttemptRows+`attempts a WHERE a.id = ANY($1)`, any(ids)
	if t.dialect == sqldb.SQLite {
		text, _ := json.Marshal(ids) // numbers cannot fail
		query, list = selectAttemptRows+`json_each($1) CROSS JOIN attempts a WHERE a.id = value`, string(text)
	}
	var next AttemptRow
	fields := []any{&next.ID, &next.Epoch, &next.logSize, &next.Closed}
	rows := make(AttemptRows, 0, len(ids))
	err := t.tx.Query(ctx, query, []any{list}, func(r sqldb.Row) error {
		err := r.Scan(fields...)
		rows = append(rows, next)
		return err
	})
	slices.SortFunc(rows, func(a, b AttemptRow) int { return cmp.Compare(a.ID, b.ID) })
	return rows, err
}

// AppendMoves stores a batch that FitsJournal.
func (t *Tx) AppendMoves(b *MoveBatch) {
	var buffer [128]byte
	t.tx.Attach(b.Append(buffer[:0], b.Attempt))
	publishScore(t.tx.Events(), b)
}

// WriteMovesToRows stores the batches that do not fit the journal.
func (t *Tx) WriteMovesToRows(ctx context.Context, batches []*MoveBatch) error {
	var ended []int64
	for _, b := range batches {
		t.tx.Queue(updateWholeAttempt, b.wholeAttempt()...)
		publishScore(t.tx.Events(), b)
		if b.endsUnannounced() {
			ended = append(ended, b.Attempt)
		}
	}
	return t.publishEndsInChallenges(ctx, ended)
}

// updateWholeAttempt takes all from the batch, and so needs neither the row nor the journal to be read. Whoever has
// the latest epoch has the whole log.
const updateWholeAttempt = `UPDATE attempts SET log = $2, touched_at = $3, moved_epoch = $4, ended = $5,
	scored_size = $6, home = $7, time_ms = $8, moves = $9, assisted = $10, first_try = $11,
	hold = CASE WHEN $12 AND hold = '' THEN 'held' ELSE hold END WHERE id = $1`

// wholeAttempt returns the arguments of updateWholeAttempt.
func (b *MoveBatch) wholeAttempt() []any {
	scored := Scored{b.Score, b.End()}
	if b.Late {
		scored = b.Before
	}
	s := scored.Score
	return []any{
		b.Attempt, b.Log, b.At, b.MovedEpoch, b.Score.Ended,
		scored.Size, s.Home, s.TimeMS, s.Moves, s.Assisted, s.FirstTry, b.Held && !b.Late,
	}
}

func publishScore(batch *events.Batch, b *MoveBatch) {
	if b.RankedOn != 0 && !b.Late {
		EntryChanged.Add(batch, Entry{Deal: b.RankedOn, Attempt: b.PublicID, Score: b.Score, At: b.At, Hidden: b.Held})
	}
}

// pendingMoves returns the moves that attempts' rows lack. Call it before reading those rows.
func (q Queries) pendingMoves(ctx context.Context) (journal.Snapshot, error) {
	return q.journal.Snapshot(ctx, q.querier)
}
