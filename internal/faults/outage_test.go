//go:build linux

package faults

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sys/unix"

	"github.com/sesame/sesame/internal/pgtest"
)

// outage takes the database away until every bot has been refused, and brings it back.
func (c *crowd) outage(t *testing.T, begin, end func() error) {
	t.Helper()
	ok(t, begin())
	c.isRefused(t)
	ok(t, end())
}

func TestPostgresRestartsAndCrashes(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Start(t)
	db := postgres.URL(t)
	// A common piece of tuning, with which a crash forgets the last commits unless the node overrides it.
	conn := must(pgx.Connect(t.Context(), db))
	must(conn.Exec(t.Context(), "ALTER DATABASE "+must(url.Parse(db)).Path[1:]+" SET synchronous_commit = off"))
	ok(t, conn.Close(t.Context()))

	c := open(t, db, 1).gather(t, patient)
	for _, end := range []func() error{postgres.Stop, postgres.Kill, postgres.Kill} {
		c.outage(t, end, postgres.Start)
		c.playsOn(t)
	}
	c.audit(t)
}

// loseCommitAnswer lets a COMMIT through, and cuts the connection in place of its answer.
func (s *site) loseCommitAnswer(t *testing.T) {
	t.Helper()
	s.catch(t, afterCommit, func(_ *node, l *link) { l.cut() })
}

// delayCommit cuts a node off as it says COMMIT, and delivers that only after the node has had time
// to tell its players and to hear from them again.
func (s *site) delayCommit(t *testing.T) {
	t.Helper()
	delivered := make(chan error, 1)
	s.catch(t, beforeCommit, func(_ *node, l *link) {
		l.intercept.Store(new(func(request []byte) {
			l.client.Close()
			time.Sleep(400 * time.Millisecond)
			_, err := l.server.Write(request)
			time.Sleep(100 * time.Millisecond)
			l.server.Close()
			delivered <- err
		}))
	})
	ok(t, await(t, "the COMMIT is delivered", delivered))
}

func TestCommitInDoubt(t *testing.T) {
	t.Parallel()
	s := open(t, pgtest.URL(t), 1)
	for name, fault := range map[string]func(*testing.T){"answer lost": s.loseCommitAnswer, "arrives late": s.delayCommit} {
		t.Run(name, func(t *testing.T) {
			eventually(t, "a move was stored although its player was told unavailable", func() bool {
				c := s.gather(t, patient)
				for range 3 {
					fault(t)
					c.playsOn(t)
				}
				sum := c.audit(t)
				if sum.resumes[dropped] > 0 {
					t.Error("sockets were lost:", sum.resumes)
				}
				return t.Failed() || sum.stored > 0 && sum.resumes[unavailable] > 0
			})
		})
	}
}

// No connection from before the partition ever answers again, or says that it will not.
func TestPostgresFallsSilent(t *testing.T) {
	t.Parallel()
	s := open(t, pgtest.URL(t), 1)
	c := s.gather(t, patient)
	heal := s.nodes[0].wire.partition()
	c.isTold(t)
	heal()
	c.audit(t)
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
	t.Run("tmpfs", func(t *testing.T) {
		dir := t.TempDir()
		if err := unix.Mount("tmpfs", dir, "tmpfs", 0, "size=48m"); err != nil {
			t.Skip("cannot mount a tmpfs, so a limit on file size stands in:", err)
		}
		t.Cleanup(func() { ok(t, unix.Unmount(dir, unix.MNT_DETACH)) })
		s := open(t, filepath.Join(dir, "sesame.db"), 1)
		c, ballast := s.gather(t, patient), filepath.Join(dir, "ballast")
		fill := func() error {
			if err := os.WriteFile(ballast, make([]byte, 48<<20), 0o600); !errors.Is(err, unix.ENOSPC) {
				return errors.Join(errors.New("the disk is not full"), err)
			}
			return nil
		}
		c.outage(t, fill, func() error { return os.Remove(ballast) })
		c.playsOn(t)
		c.outage(t, fill, func() error { // what the failed commits left in the log must not come back to life
			s.nodes[0].kill()
			return os.Remove(ballast)
		})
		s.nodes[0].start(t)
		c.audit(t)
	})
	t.Run("file size limit", func(t *testing.T) {
		c := open(t, sqliteFile(t), 1).gather(t, patient)
		c.refuseWrites(t)
		c.audit(t)
	})
}

// refuseWrites is an outage of SQLite in which the kernel fails each of the node's writes to a file.
func (c *crowd) refuseWrites(t *testing.T) {
	t.Helper()
	pid := c.site.nodes[0].now.Load().Pid
	var usual unix.Rlimit
	ok(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &usual))
	c.outage(t,
		func() error { return unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: usual.Max}, nil) },
		func() error { return unix.Prlimit(pid, unix.RLIMIT_FSIZE, &usual, nil) })
}
