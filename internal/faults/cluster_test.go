//go:build linux

package faults

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sesame/sesame/internal/bot"
	"github.com/sesame/sesame/internal/must"
	"github.com/sesame/sesame/internal/wire"
	"github.com/sesame/sesame/leaderboard"
)

const clusterSize = 3

// cluster is three nodes on PostgreSQL and NATS.
type cluster struct {
	*site
	nats  *broker
	names int
}

func openCluster(t *testing.T, db string) *cluster {
	c := &cluster{nats: newBroker(t)}
	c.nats.up(t)
	c.site = open(t, db, clusterSize, "--nats", c.nats.url())
	c.nats.serves(t, clusterSize)
	return c
}

// withAndWithoutNATS runs a test twice on one cluster.
func (c *cluster) withAndWithoutNATS(t *testing.T, name string, test func(*testing.T)) {
	c.nats.serves(t, clusterSize)
	t.Run(name, test)
	c.nats.down()
	t.Run(name+" with NATS down", test)
}

// newcomer registers through the balancer.
func (c *cluster) newcomer(t *testing.T) *bot.Client {
	t.Helper()
	c.names++
	client := c.client()
	must.OK(t, client.Register(soon(t), fmt.Sprint("player", c.names), password))
	return client
}

// at returns the same player as a client of one node.
func (c *cluster) at(node int, client *bot.Client) *bot.Client {
	there := *client
	there.URL = c.nodes[node].url()
	return &there
}

func (c *cluster) dial(t *testing.T, node int, client *bot.Client) *bot.Socket {
	t.Helper()
	return dial(t, c.at(node, client))
}

func (c *cluster) sit(t *testing.T, node int, client *bot.Client) (*bot.Socket, wire.State) {
	t.Helper()
	s := c.dial(t, node, client)
	return s, play(t, s, wire.Request{Daily: game})
}

// watchers returns a socket at each node that has had the daily's board.
func (c *cluster) watchers(t *testing.T) (sockets []*bot.Socket) {
	t.Helper()
	for node := range c.nodes {
		s := c.dial(t, node, bot.New(""))
		must.OK(t, s.Ask(soon(t), wire.Request{Type: "watch", Daily: game}, "board", nil))
		sockets = append(sockets, s)
	}
	return sockets
}

func showsWin(attempt string) func(wire.Board) bool {
	return func(b wire.Board) bool {
		return slices.ContainsFunc(b.Entries, func(e leaderboard.Entry) bool { return e.Attempt == attempt && e.Won })
	}
}
