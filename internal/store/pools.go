package store

import "context"

// Shelf is one game's proved deals of one grade, in the pool or in reserve.
type Shelf struct {
	Purpose Purpose
	Game    string
	Grade   string
}

// Shelves counts the deals on each shelf that has any.
func (s *Store) Shelves(ctx context.Context) (map[Shelf]int, error) {
	counts := map[Shelf]int{}
	err := s.db.query(ctx, `
		SELECT purpose, game, grade, COUNT(*) FROM deals WHERE purpose IN ('pool', 'reserve') GROUP BY purpose, game, grade`,
		nil, func(r row) error {
			var shelf Shelf
			var n int
			err := r.Scan((*string)(&shelf.Purpose), &shelf.Game, &shelf.Grade, &n)
			counts[shelf] = n
			return err
		})
	return counts, failed(err)
}

// PoolDeal picks a deal from a game's pool at random, from those that the account has not played if
// there are any, and says how many of those there are. An empty grade stands for all.
func (s *Store) PoolDeal(ctx context.Context, game, grade string, account int64) (d Deal, unseen int, err error) {
	const seen = `(d.id IN (SELECT deal_id FROM attempts WHERE account_id = $3))`
	d, err = one(ctx, s.db, func(r row) (Deal, error) { return scanDealAfter(r, []any{&unseen}) }, `
		SELECT COUNT(*) FILTER (WHERE NOT `+seen+`) OVER (), `+dealColumns+` FROM deals d
		WHERE d.purpose = 'pool' AND d.game = $1 AND ($2 = '' OR d.grade = $2) ORDER BY `+seen+`, random() LIMIT 1`,
		game, grade, account)
	return d, unseen, missing(err, "deal")
}

// RetirePlayed takes the oldest deal that anyone has played out of a game's pool. Its links and
// attempts stay. An empty grade stands for all.
func (s *Store) RetirePlayed(ctx context.Context, game, grade string) error {
	return s.change(ctx, `
		UPDATE deals SET purpose = 'retired' WHERE id = (
			SELECT MIN(d.id) FROM deals d
			WHERE d.purpose = 'pool' AND d.game = $1 AND ($2 = '' OR d.grade = $2)
				AND EXISTS (SELECT 1 FROM attempts WHERE deal_id = d.id))`, game, grade)
}
