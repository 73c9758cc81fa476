package main

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"github.com/sesame/sesame/internal/store"
)

// databaseFlag is the flag of every command that opens the database.
type databaseFlag struct {
	DB string `placeholder:"PATH|URL" help:"A SQLite file or a postgres:// URL. The default is sesame.db in the user's data folder."`
}

func (f databaseFlag) location() (string, error) {
	if f.DB != "" {
		return f.DB, nil
	}
	folder, err := dataFolder()
	if err != nil {
		return "", fmt.Errorf("cannot find the user's data folder, so give --db: %w", err)
	}
	return filepath.Join(folder, "sesame", "sesame.db"), nil
}

func dataFolder() (string, error) {
	switch xdg := os.Getenv("XDG_DATA_HOME"); {
	case filepath.IsAbs(xdg):
		return xdg, nil
	case runtime.GOOS == "darwin" || runtime.GOOS == "windows":
		return os.UserConfigDir()
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// describeDatabase names a database for people, without its password.
func describeDatabase(location string) string {
	if !store.IsPostgres(location) {
		full, _ := filepath.Abs(location)
		return cmp.Or(full, location)
	}
	if u, err := url.Parse(location); err == nil {
		return "postgres://" + u.Host + u.Path
	}
	return "PostgreSQL"
}
