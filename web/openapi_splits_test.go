package web_test

import (
	"testing"
	"time"

	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/internal/testutil/testserver"
	"github.com/sesame/sesame/realtime/protocol"
)

// tourSplits asks for the splits of a second game, which has times of its own and best times, and of a fork.
func tourSplits(t *testing.T, s *testserver.Server, c *testserver.Player) {
	must.OK(t, c.SignIn(s.Ctx, "/auth/guest", nil))
	var game *testserver.Socket
	for range 2 {
		game = c.Play(testserver.Winnable)
		s.Clock.Advance(time.Second)
		game.PlayUntilHome(26).Move("resign")
		must.OK(t, c.Get(s.Ctx, "/attempts/"+game.State.Attempt+"/splits", nil))
	}
	fork := c.Play(protocol.Request{Fork: game.State.Attempt, At: 5})
	must.OK(t, c.Get(s.Ctx, "/attempts/"+fork.State.Attempt+"/splits", nil))
}
