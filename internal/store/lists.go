package store

import (
	"encoding/json"

	"github.com/sesame/sesame/internal/store/sqldb"
)

// amongIDs returns the end of a condition, that a value is one of some ids, and the argument for its $1.
func amongIDs[ID int64 | string](dialect sqldb.Dialect, ids []ID) (condition string, list any) {
	if dialect == sqldb.SQLite {
		text, _ := json.Marshal(ids) // numbers and strings cannot fail
		return `IN (SELECT value FROM json_each($1))`, string(text)
	}
	return `= ANY($1)`, ids
}
