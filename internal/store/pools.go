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
// there are any. An empty grade stands for all.
func (s *Store) PoolDeal(ctx context.Context, game, grade string, account int64) (d Deal, seen bool, err error) {
	d, err = one(ctx, s.db, func(r row) (Deal, error) { return scanDealAfter(r, []any{&seen}) }, `
		SELECT d.id IN (SELECT deal_id FROM attempts WHERE account_id = $3), `+dealColumns+` FROM deals d
		WHERE d.purpose = 'pool' AND d.game = $1 AND ($2 = '' OR d.grade = $2) ORDER BY 1, random() LIMIT 1`,
		game, grade, account)
	return d, seen, missing(err, "deal")
}

// Retire takes a deal out of the pool. Its links and attempts stay.
func (s *Store) Retire(ctx context.Context, deal int64) error {
	return s.change(ctx, `UPDATE deals SET purpose = 'retired' WHERE id = $1 AND purpose = 'pool'`, deal)
}

// RetirePlayed takes the oldest n deals that anyone has played out of a game's pool.
func (s *Store) RetirePlayed(ctx context.Context, game string, n int) error {
	return s.change(ctx, `
		UPDATE deals SET purpose = 'retired' WHERE id IN (
			SELECT d.id FROM deals d
			WHERE d.purpose = 'pool' AND d.game = $1 AND EXISTS (SELECT 1 FROM attempts WHERE deal_id = d.id)
			ORDER BY d.id LIMIT $2)`, game, n)
}
