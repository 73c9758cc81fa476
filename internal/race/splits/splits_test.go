package splits_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/race/splits"
	"github.com/sesame/sesame/internal/testutil/check"
	"github.com/sesame/sesame/internal/testutil/testserver"
	"github.com/sesame/sesame/realtime/protocol"
)

func TestMain(m *testing.M) { testserver.Main(m) }

// describe lists each split of a game as " time/best", in seconds.
func describe(p *testserver.Player, game *testserver.Socket) (all string) {
	seconds := func(ms *int64) any {
		if ms == nil {
			return "-"
		}
		return *ms / 1000
	}
	answer := testserver.Get[splits.Splits](p, "/attempts/"+game.State.Attempt+"/splits")
	for _, split := range answer.Splits {
		all += fmt.Sprintf(" %v/%v", seconds(split.TimeMS), seconds(split.BestMS))
	}
	if answer.HeadStart {
		all += " with a head start"
	}
	return all
}

// playQuarters brings home a quarter of the deck after each pause, which is in seconds.
func playQuarters(srv *testserver.Server, game *testserver.Socket, pauses ...int) *testserver.Socket {
	for i, pause := range pauses {
		srv.Clock.Advance(time.Duration(pause) * time.Second)
		game.PlayUntilHome(26 * (i + 1))
	}
	return game
}

func TestEachMarkHasItsOwnBest(t *testing.T) {
	t.Parallel()
	testserver.OnBoth(t, func(t *testing.T, srv *testserver.Server) {
		me := srv.Register("Me")
		won := playQuarters(srv, me.Play(testserver.Daily), 60, 60, 60, 60)
		lost := playQuarters(srv, me.Play(testserver.Winnable), 40, 100)
		lost.Move("resign")
		now := playQuarters(srv, me.Play(testserver.Winnable), 50)

		check.Equal(t, "the first game, which later ones do not change", describe(me, won), " 60/- 120/- 180/- 240/-")
		check.Equal(t, "the second", describe(me, lost), " 40/60 140/120 -/180 -/240")
		check.Equal(t, "the third", describe(me, now), " 50/40 -/120 -/180 -/240")

		now.Move("restart")
		check.Equal(t, "the third after a restart", describe(me, now), " 50/40 -/120 -/180 -/240")
		err := srv.Register("Other").Get(srv.Ctx, "/attempts/"+now.State.Attempt+"/splits", nil)
		check.Refused(t, err, apierr.Forbidden)
	})
}

func TestAGameWithHelpIsNoBest(t *testing.T) {
	t.Parallel()
	srv := testserver.New(t)
	me, other := srv.Register("Me"), srv.Register("Other")
	first := playQuarters(srv, me.Play(testserver.Winnable), 90)
	first.Move("resign")

	playQuarters(srv, me.Play(protocol.Request{Deal: first.State.Deal}), 10).Move("resign")
	assisted := playQuarters(srv, me.Play(testserver.Winnable), 20)
	assisted.Advice("hint")
	assisted.Move("resign")
	theirs := playQuarters(srv, other.Play(testserver.Daily), 30)
	theirs.Move("resign")
	playQuarters(srv, me.Play(testserver.Daily), 100).Move("resign")
	fork := me.Play(protocol.Request{Fork: theirs.State.Attempt, At: 5})
	check.Equal(t, "a fork", describe(me, fork), " -/- -/- -/- -/- with a head start")

	check.Equal(t, "the best", describe(me, me.Play(testserver.Winnable)), " -/90 -/- -/- -/-")
}
