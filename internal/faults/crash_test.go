//go:build linux

package faults

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sesame/sesame/internal/store"
)

// kill ends a node with SIGKILL and starts it again. Three kills in four are aimed at a commit: on
// PostgreSQL just before or just after it, and on SQLite as its write-ahead log is written.
func (s *site) kill(t *testing.T, dice *rand.Rand) {
	t.Helper()
	victim := s.nodes[dice.IntN(len(s.nodes))]
	switch aim := dice.IntN(4); {
	case aim == 0:
		time.Sleep(upTo(dice, 50*time.Millisecond))
		victim.kill()
	case !store.IsPostgres(s.db):
		onWrite(t, s.db+"-wal", victim.kill)
	case aim == 1:
		victim = s.catch(t, beforeCommit, func(n *node, _ *link) { n.kill() })
	default:
		victim = s.catch(t, afterCommit, func(n *node, _ *link) { n.kill() })
	}
	victim.start(t)
}

func TestKillInMidCommit(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		dice := dice(t.Name())
		// Where a kill lands is up to the scheduler, so go on until there was one on each side of a commit.
		var stored, unstored int
		eventually(t, "kills have left moves both stored and not stored without an answer", func() bool {
			c := s.gather(t, patient)
			for range 6 {
				s.kill(t, dice)
				c.playsOn(t)
			}
			sum := c.audit(t)
			stored, unstored = stored+sum.stored, unstored+sum.unstored
			return t.Failed() || stored > 0 && unstored > 0
		})
	})
}

func TestTerminateDrains(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		c := s.gather(t, patient)
		for range 4 {
			s.nodes[0].terminate(t)
			s.nodes[0].start(t)
			c.playsOn(t)
		}
		if sum := c.audit(t); len(sum.resumes) != 1 || sum.resumes[restarted] == 0 {
			t.Errorf("games were interrupted by %v, and should be by 1012 alone", sum.resumes)
		}
	})
}
