package sqldb

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jackc/pgx/v5/stdlib"
	"golang.org/x/sync/errgroup"

	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/internal/testutil/pgtest"
	"github.com/sesame/sesame/migrations"
)

func TestOnlyAServerUpgradesAndNothingGoesBack(t *testing.T) {
	later := fstest.MapFS{}
	names, _ := fs.Glob(migrations.Files, "*/*.sql")
	for _, name := range names {
		data, _ := migrations.Files.ReadFile(name)
		later[name] = &fstest.MapFile{Data: data}
		later[filepath.Dir(name)+"/09999_later.sql"] = &fstest.MapFile{Data: []byte("-- +goose Up\nCREATE TABLE later (x TEXT);")}
	}
	defer func() { schemas = migrations.Files }()
	upgrade := func(t *testing.T, db string) {
		for i, step := range []struct {
			release   fs.FS
			role      Role
			complaint string
		}{
			{migrations.Files, Server, ""},
			{later, Tool, "upgrade the server first"},
			{migrations.Files, Server, ""},
			{later, Server, ""},
			{later, Tool, ""},
			{migrations.Files, Server, "run a newer one"},
		} {
			schemas = step.release
			s, err := Open(t.Context(), db, step.role)
			if err == nil {
				err = s.Close()
			}
			if (err == nil) != (step.complaint == "") || err != nil && !strings.Contains(err.Error(), step.complaint) {
				t.Fatalf("step %d: got %v, want %q", i, err, step.complaint)
			}
		}
	}
	t.Run("sqlite", func(t *testing.T) { upgrade(t, filepath.Join(t.TempDir(), "sesame.db")) })
	t.Run("postgres", func(t *testing.T) { upgrade(t, pgtest.URL(t)) })
}

func TestNewNodesThatStartTogetherTakeNoneForAnEarlierOne(t *testing.T) {
	url := pgtest.URL(t)
	other := connect(t, url)
	must.Get(other.Exec(t.Context(), `CREATE TABLE news (tick BIGINT)`))
	check := func() error {
		db := stdlib.OpenDB(*must.Get(PostgresConfig(url)).ConnConfig)
		defer db.Close()
		return checkNoEarlierNodes(t.Context(), db)
	}
	var both errgroup.Group
	both.Go(check)
	both.Go(check)
	must.OK(t, both.Wait())

	must.Get(other.Exec(t.Context(), `SELECT tick FROM news WHERE tick > $1`, 0))
	if err := check(); !errors.Is(err, errEarlierNodes) {
		t.Errorf("beside an earlier node, got %v", err)
	}
}
