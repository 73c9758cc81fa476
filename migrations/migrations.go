// Package migrations embeds the database schema as goose migrations, one set for each dialect.
// They only go forward, and a released one is never edited.
package migrations

import "embed"

// Files holds the folders "sqlite" and "postgres".
//
//go:embed sqlite/*.sql postgres/*.sql
var Files embed.FS
