package store

import (
	"context"

	"github.com/sesame/sesame/internal/store/sqldb"
)

// DailyRef names a daily, and holds nothing secret.
type DailyRef struct {
	Deal      int64
	Day, Game string
}

// CountedDailies returns the dailies of a range of days in order, without those of voided days.
func (q Queries) CountedDailies(ctx context.Context, from, to string) ([]DailyRef, error) {
	return sqldb.All(ctx, q.querier, func(r sqldb.Row) (d DailyRef, err error) {
		err = r.Scan(&d.Deal, &d.Day, &d.Game)
		return d, err
	}, `SELECT d.id, d.day, d.game FROM deals d WHERE d.purpose = 'daily' AND d.day BETWEEN $1 AND $2 AND `+isNotVoided+`
		ORDER BY d.day, d.game`, from, to)
}

// EntriesOf returns the entries that some accounts have on a deal's board, in no order.
func (s *Store) EntriesOf(ctx context.Context, deal int64, accounts []int64) (entries []Entry, err error) {
	among, list := amongIDs(s.dialect, accounts)
	err = s.eachEntryWhere(ctx, func(e Entry) { entries = append(entries, e) }, `a.account_id `+among+` AND a.deal_id = $2 AND NOT `+isHidden, list, deal)
	return entries, err
}
