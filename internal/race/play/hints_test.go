package play_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/race/play"
	"github.com/sesame/sesame/internal/testutil/check"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/internal/testutil/testserver"
	"github.com/sesame/sesame/realtime/protocol"
	"github.com/sesame/sesame/solver"
)

// jam is the cause of the loss that GetStuck brings about.
const jam = "No pile can ever be emptied: each holds a card that will never have a place to go."

func TestAssistedMarkIsCommittedBeforeTheAnswer(t *testing.T) {
	t.Parallel()
	srv := testserver.New(t)
	for _, question := range []string{"hint", "outlook"} {
		s := srv.Register(question).Play(testserver.Daily)
		// While another process writes, nothing can be committed, and so nothing may be answered.
		blocker := must.Get(srv.SQL().Conn(srv.Ctx))
		must.Get(blocker.ExecContext(srv.Ctx, `PRAGMA busy_timeout = 60000; BEGIN IMMEDIATE`))
		s.Send(protocol.Request{Type: question}).WantRefusal(protocol.Request{Type: question}, apierr.Busy)
		for range 50 {
			s.WantQuiet()
		}
		must.Get(blocker.ExecContext(srv.Ctx, `ROLLBACK`))
		must.OK(t, blocker.Close())
		must.OK(t, s.Client.Await(srv.Ctx, question, nil))
		check.Equal(t, "assisted, as stored", srv.StoredAttempt(s.State.Attempt).Score.Assisted, true)

		s.Move("restart")
		check.Equal(t, "assisted, after a restart and a reload", s.Player.Play(testserver.Daily).State.Assisted, true)
	}
	srv.Register("Unaided").Play(testserver.Daily)
	check.Equal(t, "the board", srv.Anonymous().Board(testserver.Today).Entries[0].Name, "Unaided")
}

func TestFollowingHintsWins(t *testing.T) {
	t.Parallel()
	srv := testserver.New(t)
	s := srv.Register("North").Play(testserver.Daily)
	line := srv.WinningLine(s.State.Attempt)
	// Late in the game a stray move rarely loses, and leaves the solver a search that is short.
	s.PlayLine(line[:len(line)-25])
	deal, _ := srv.DailyDeal(testserver.Today)
	p := must.Get(deal.Cards().Start())
	must.OK(t, p.Play(line[:s.Seq()]))
	for _, m := range p.Moves() {
		if m != line[len(line)-25] && m.To != engine.Foundation {
			s.Move(m.String())
			hint := s.Advice("hint")
			if hint.Verdict == "winnable" {
				break
			}
			s.Move("undo")
		}
	}
	check.Equal(t, "the player has left the deal's line", s.Play(testserver.Daily).State.Undos, len(line)-24)
	for status := engine.Playing; status != engine.Won; {
		hint := s.Advice("hint")
		if hint.Verdict != "winnable" || hint.Reason == "" || hint.Seq != s.Seq() || s.Seq() > 2*len(line) {
			t.Fatalf("after action %d the hint is %+v", s.Seq(), hint)
		}
		status = s.Move(hint.Move).Status
	}
	s.WantRefusal(protocol.Request{Type: "hint"}, apierr.Ended)
}

func TestOutlookLeadsBackToAWin(t *testing.T) {
	t.Parallel()
	srv := testserver.New(t)
	s := srv.Register("North").Play(testserver.Daily)
	check.Equal(t, "the outlook at the start", s.Advice("outlook"), protocol.Advice{Type: "outlook", Verdict: "winnable"})
	s.GetStuck()
	hint := s.Advice("hint")
	check.Equal(t, "the hint's verdict", hint.Verdict, "unwinnable")
	check.Equal(t, "its cause", hint.Cause, jam)
	check.Equal(t, "the outlook", s.Advice("outlook"), protocol.Advice{Type: "outlook", Seq: s.Seq(), Verdict: "unwinnable", Cause: jam, Back: 1})
	s.Move("undo")
	check.Equal(t, "the outlook after going back", s.Advice("outlook"), protocol.Advice{Type: "outlook", Seq: s.Seq(), Verdict: "winnable"})
}

func TestReviewThenPlayOnAsPractice(t *testing.T) {
	t.Parallel()
	srv := testserver.New(t)
	s := srv.Register("North").Play(testserver.Daily)
	played, id := s.GetStuck(), s.State.Attempt
	path := "/attempts/" + id + "/review"
	check.Refused(t, s.Player.Post(path, nil), apierr.Sealed)
	s.Move("resign")
	winner := srv.Register("South").Play(testserver.Daily)
	winner.Win()
	check.Refused(t, winner.Player.Post(path, nil), apierr.Forbidden)
	check.Refused(t, winner.Player.Post("/attempts/"+winner.State.Attempt+"/review", nil), apierr.Conflict)

	var review play.Review
	must.OK(t, s.Player.Do(srv.Ctx, http.MethodPost, path, nil, &review))
	check.Equal(t, "the last good position", review.Last, len(played)-1)
	check.Equal(t, "the next", review.Next, solver.Unwinnable)
	check.Equal(t, "its cause", review.Cause, jam)
	before := s.Player.Board(testserver.Today)
	s.WantRefusal(protocol.Request{Type: "play", Fork: id, At: len(played) + 1}, apierr.BadRequest)
	s.Play(protocol.Request{Fork: id, At: review.Last})
	check.Equal(t, "the fork", fmt.Sprintf("%s %d %d %q", s.State.Kind, s.State.Seq, s.State.Undos, s.State.Deal), fmt.Sprintf(`practice 0 %d ""`, review.Last))
	check.Equal(t, "the end of the review's line", s.PlayLine(review.Line).Status, engine.Won)
	check.Equal(t, "the fork's line", must.Get(s.Player.Replay(srv.Ctx, s.State.Attempt)).Line.String(), append(played[:review.Last], review.Line...).String())
	check.DeepEqual(t, "the board", s.Player.Board(testserver.Today), before)
}
