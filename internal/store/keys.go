package store

import "context"

// SigningKey signs tokens until a newer one is added.
type SigningKey struct {
	Secret    []byte
	CreatedAt int64
}

// SigningKeys returns the stored keys, the newest first.
func (s *Store) SigningKeys(ctx context.Context) ([]SigningKey, error) {
	return all(ctx, s.db, func(r row) (k SigningKey, err error) {
		err = r.Scan(&k.Secret, &k.CreatedAt)
		return k, err
	}, `SELECT secret, created_at FROM signing_keys ORDER BY id DESC`)
}

// AddSigningKey stores a key. If firstOnly is set, it does so only where there is none.
func (s *Store) AddSigningKey(ctx context.Context, k SigningKey, firstOnly bool) error {
	return s.write(ctx, func(ctx context.Context, tx *tx) error {
		if n, err := one(ctx, tx, scanValue[int], `SELECT COUNT(*) FROM signing_keys`); err != nil || firstOnly && n > 0 {
			return err
		}
		if _, err := tx.exec(ctx, `INSERT INTO signing_keys (secret, created_at) VALUES ($1, $2)`, k.Secret, k.CreatedAt); err != nil {
			return err
		}
		tx.news.NewKey = true
		return nil
	})
}
