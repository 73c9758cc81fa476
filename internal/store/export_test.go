package store

import "context"

// Write is one write for CommitTogether, which runs statements and may then fail.
type Write struct {
	SQL  []string
	Fail error
}

// CommitTogether commits writes as if they had all arrived during one transaction, and returns their errors.
func (s *Store) CommitTogether(writes ...Write) []error {
	jobs := make([]*job, len(writes))
	for i, w := range writes {
		jobs[i] = &job{done: make(chan struct{}), run: func(ctx context.Context, tx *tx) error {
			for _, sql := range w.SQL {
				if _, err := tx.exec(ctx, sql); err != nil {
					return err
				}
				tx.news.Rooms = append(tx.news.Rooms, sql)
			}
			return w.Fail
		}}
	}
	s.commitGroup(context.Background(), append([]*job(nil), jobs...))
	errs := make([]error, len(jobs))
	for i, j := range jobs {
		<-j.done
		errs[i] = j.err
	}
	return errs
}

// ForgetJournal leaves the store knowing as little as when it was opened.
func (s *Store) ForgetJournal() { s.journal = journal{newer: tails{}} }

// ExtendThenRead does both in one transaction.
func (s *Store) ExtendThenRead(ctx context.Context, e Extension) (a Attempt, err error) {
	err = s.write(ctx, func(ctx context.Context, tx *tx) error {
		tx.note(&e)
		a, err = attemptByID(ctx, tx, e.PublicID)
		return err
	})
	return a, err
}
