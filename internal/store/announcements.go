package store

import (
	"context"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/store/sqldb"
)

// An announcement is stored in the transaction of the change that it tells of, as a delivery to each webhook
// that takes its kind. That is one queued statement, which adds nothing in a club without webhooks, and nothing
// the second time for the same subject. Package webhook later puts it into words.

// Announcement is a kind of event that webhooks are told of. Receivers go by these names.
type Announcement string

// Each comment says what the subject is.
const (
	AnnounceDayOpened          Announcement = "day.opened"          // the day
	AnnounceDayClosed          Announcement = "day.closed"          // the day
	AnnounceLeader             Announcement = "leader.changed"      // the attempt
	AnnounceHeldWin            Announcement = "win.held"            // the attempt
	AnnounceTournamentStarted  Announcement = "tournament.started"  // the tournament
	AnnounceTournamentFinished Announcement = "tournament.finished" // the tournament
	AnnounceTest               Announcement = "webhook.test"        // nothing: any unique text
)

const insertDeliveries = `INSERT INTO webhook_deliveries (webhook_id, kind, subject, created_at) `

// announce adds the deliveries for the rows of a query, which gives subject and happened_at. A webhook is
// told nothing from before it was made.
func (t *Tx) announce(kind Announcement, query string, args ...any) {
	t.tx.Queue(insertDeliveries+`SELECT w.id, '`+string(kind)+`', e.subject, e.happened_at FROM webhooks w, (`+query+`) e
		WHERE NOT w.stopped AND w.kinds LIKE '% `+string(kind)+` %' AND w.created_at <= e.happened_at ON CONFLICT DO NOTHING`, args...)
}

// Announce tells of something that happened at an instant.
func (t *Tx) Announce(kind Announcement, subject string, at int64) {
	t.announce(kind, `SELECT CAST($1 AS TEXT) AS subject, CAST($2 AS BIGINT) AS happened_at`, subject, at)
}

// AnnounceWins tells of those of some checked attempts at a deal that are held, and of the one that leads an open daily.
func (t *Tx) AnnounceWins(deal int64, attempts []int64) {
	if len(attempts) == 0 {
		return
	}
	among, list := amongIDs(t.dialect, attempts)
	t.announce(AnnounceHeldWin, `SELECT public_id AS subject, touched_at AS happened_at FROM attempts WHERE hold = 'held' AND id `+among, list)
	t.announceLeader(`a.id `+among, list, deal)
}

// AnnounceLeaderAfterRuling tells of whoever leads an open daily, unless that has been told before.
func (t *Tx) AnnounceLeaderAfterRuling(deal int64) { t.announceLeader(`a.deal_id = $1`, deal, deal) }

// mayLead is true of an unassisted win a at the deal $2, by a person p, that has passed its check.
const mayLead = `a.deal_id = $2 AND a.ranked AND a.checked > 0 AND a.home = $3 AND NOT a.assisted AND NOT ` + isBot + ` AND NOT ` + isHidden

// announceLeader looks for the leader among the attempts that meet a condition on $1.
func (t *Tx) announceLeader(condition string, arg any, deal int64) {
	t.announce(AnnounceLeader, `SELECT subject, happened_at FROM (
			SELECT a.public_id AS subject, a.touched_at AS happened_at, a.time_ms, a.started_at`+fromAttempts+`
			WHERE `+condition+` AND d.purpose = 'daily' AND NOT d.closed AND `+mayLead+` ORDER BY a.time_ms, a.started_at, a.public_id LIMIT 1) best
		WHERE NOT EXISTS (SELECT 1 FROM attempts a JOIN accounts p ON p.id = a.account_id
			WHERE `+mayLead+` AND (a.time_ms, a.started_at, a.public_id) < (best.time_ms, best.started_at, best.subject))`, arg, deal, engine.Cards)
}

// AwaitsChecks reports whether the dailies of a day, or the rounds of a tournament, have games that are yet to be checked.
func (q Queries) AwaitsChecks(ctx context.Context, dayOrTournament string) (bool, error) {
	return sqldb.One(ctx, q.querier, sqldb.Value[bool], `SELECT EXISTS (SELECT 1 FROM attempts a JOIN deals d ON d.id = a.deal_id
		WHERE `+isUnchecked+` AND `+isKnownGame+` AND $1 IN (d.day, d.tournament))`, dayOrTournament)
}
