package sqldb

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/sesame/sesame/internal/platform/clock"
)

var errEarlierNodes = errors.New("nodes of an earlier release are using this database, and cannot work beside this one: " +
	"stop them all, and then start the new ones. Nothing has been changed")

// checkNoEarlierNodes refuses to upgrade a database under running nodes of a release that committed moves under the
// write lock. Such a node does not say what it is. But it asks for events and for deals that are due at least once a
// second, and PostgreSQL shows each connection's last query. One that is missed here is stopped by the view "news".
func checkNoEarlierNodes(ctx context.Context, db *sql.DB) error {
	const looks, pause = 75, 20 * time.Millisecond
	for range looks {
		var others, earlier int
		err := db.QueryRowContext(ctx, `
			SELECT COUNT(*), COUNT(*) FILTER (WHERE query NOT LIKE '%pg_stat_activity%' -- as is this one, from another new node
				AND (query LIKE '%FROM news WHERE tick > $1%' OR query LIKE '%d.closes_at > 0 AND NOT d.closed%'))
			FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()
				AND EXISTS (SELECT FROM pg_class WHERE oid = to_regclass('news') AND relkind = 'r')`).Scan(&others, &earlier)
		switch {
		case err != nil || others == 0:
			return err
		case earlier > 0:
			return errEarlierNodes
		}
		if err := clock.Sleep(ctx, pause); err != nil {
			return err
		}
	}
	return nil
}
