//go:build linux

package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/internal/testutil/pgtest"
	"github.com/sesame/sesame/realtime/protocol"
)

var kills = flag.Int("kills", 0, "how often the soak kills a node on each database; make soak sets it")

const (
	killsPerOtherFault = 5
	killsPerReport     = 50
)

// roundTrips is the delays between the nodes and PostgreSQL, of which the soak draws one before each kill.
var roundTrips = []time.Duration{0, time.Millisecond, 5 * time.Millisecond, 20 * time.Millisecond}

// fault does its harm, and returns once the harm is over.
type fault struct {
	name string
	do   func()
}

func TestSoak(t *testing.T) {
	if *kills == 0 {
		t.Skip("make soak runs this")
	}
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		c := open(t, sqliteFile(t), 1).startBots(t, patient)
		c.soak(t, "SQLite, one node", fault{"refused writes", func() { c.refuseWrites(t) }})
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		postgres, err := pgtest.Launch()
		must.OK(t, err)
		t.Cleanup(func() { must.OK(t, postgres.Close()) })
		s, random := openCluster(t, postgres.URL(t)), randomFor("partitions")
		pair := s.replicate(t, postgres)
		c := s.startBots(t, patient)
		c.soak(t, "PostgreSQL and NATS, three nodes",
			fault{"PostgreSQL restarts", func() { c.outage(t, pair.primary.Stop, pair.primary.Start) }},
			fault{"PostgreSQL crashes", func() { c.outage(t, pair.primary.Kill, pair.primary.Start) }},
			fault{"failovers", func() { pair.failOver(t); c.awaitPlay(t); pair.addStandby(t) }},
			fault{"nodes cut off from PostgreSQL", func() { c.cutOff(t, s.nodes[random.IntN(clusterSize)].dbProxy) }},
			fault{"partitions from NATS", func() { c.cutOff(t, s.nats.proxy) }},
			fault{"moves cut off before COMMIT", func() { c.cutMoves(t) }},
			fault{"lost answers to COMMIT", func() { s.loseCommitAnswer(t) }},
			fault{"late COMMITs", func() { s.delayCommit(t) }},
			fault{"NATS outages", func() { s.nats.down(); c.awaitPlay(t); s.nats.up(t) }},
			fault{"freezes in a transaction", func() {
				n := s.catch(t, beforeCommit, func(n *node, _ *link) { n.freeze() })
				time.Sleep(4 * time.Second) // for its lock to be taken from it
				n.thaw()
			}})
	})
	t.Run("a failover", testFailover)
	t.Run("checkpoints", testKillInCheckpoint)
	t.Run("vanished peers", testVanishedPeersAreDropped)
}

// soak kills nodes, with other faults in between, and prints the figures of docs/contributors/fault-tests.md.
func (c *crowd) soak(t *testing.T, title string, others ...fault) {
	s, random, began := c.site, randomFor(t.Name()), time.Now()
	others = append(others, fault{"cuts of all sockets", s.balancer.cut}, fault{"SIGTERMs", func() {
		n := s.nodes[random.IntN(len(s.nodes))]
		n.terminate(t)
		n.start(t)
	}})
	struck := map[string]int{}
	for i := 1; i <= *kills; i++ {
		if network := s.network.Load(); network != nil {
			network.Set(roundTrips[random.IntN(len(roundTrips))])
		}
		s.kill(t, random)
		c.awaitAck(t)
		if i%killsPerOtherFault == 0 {
			f := inTurn(random, others, i/killsPerOtherFault-1)
			f.do()
			struck[f.name]++
			c.awaitPlay(t)
		}
		if i%killsPerReport == 0 {
			t.Logf("%d kills in %v", i, time.Since(began).Round(time.Second))
		}
	}
	games := c.finish(t)
	found := s.collect(t, games).breaches()
	if len(found) > 0 {
		t.Error(strings.Join(found[:min(len(found), 20)], "\n"))
	}
	var list []string
	for name, n := range struck {
		list = append(list, fmt.Sprint(n, " ", name))
	}
	slices.Sort(list)
	sum := count(games)
	fmt.Printf(`
%s (seed %d, %d bots, %v)
  Kills                                 %d
  Other faults                          %s
  Attempts                              %d
  Games resumed                         %d
  Acks checked                          %d
  Unanswered moves found stored         %d
  Unanswered moves sent again           %d
  Breaches                              %d

`, title, *seed, crowdSize, time.Since(began).Round(time.Second), *kills, strings.Join(list, ", "),
		sum.attempts, sum.resumed(), sum.acks, sum.stored, sum.unstored, len(found))
}

// inTurn gives every fault once in each round, in a new order.
func inTurn(random *rand.Rand, faults []fault, turn int) fault {
	if turn%len(faults) == 0 {
		random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	}
	return faults[turn%len(faults)]
}

// SQLite writes to the file itself only after thousands of commits, which no node of the soak lives to see.
func testKillInCheckpoint(t *testing.T) {
	t.Parallel()
	const times = 2
	s := open(t, sqliteFile(t), 1)
	c, n := s.startBots(t, patient), s.nodes[0]
	for range times {
		onWrite(t, s.db, n.kill)
		n.start(t)
	}
	if sum := c.audit(t); !t.Failed() {
		fmt.Printf("\n%d kills in a SQLite checkpoint left no breach in %d acks\n\n", times, sum.acks)
	}
}

// This waits out two pings, which is too long for every run.
func testVanishedPeersAreDropped(t *testing.T) {
	t.Parallel()
	s := open(t, sqliteFile(t), 1)
	player := s.client()
	must.OK(t, player.Guest(callContext(t)))
	play(t, dial(t, player), protocol.Request{Practice: game})
	must.OK(t, dial(t, s.client()).Ask(callContext(t), protocol.Request{Type: "watch", Daily: game}, "board", nil))
	links, began := s.balancer.strand(), time.Now()
	for _, l := range links {
		await(t, "the node drops a peer that has vanished", l.serverGone)
	}
	fmt.Printf("\n%d half-open sockets were dropped within %v\n\n", len(links), time.Since(began).Round(time.Second))
}
