package play

import (
	"context"
	"errors"
	"slices"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/race/fairplay"
	"github.com/sesame/sesame/internal/race/movelog"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/realtime/protocol"
)

const (
	maxActions = 10_000
	maxLogSize = 64 << 10
)

// Move checks a move, and queues its ack or reject. Answers are sent in order, each once the moves up to
// its own are committed. Move waits while maxUnanswered are queued. If the session has ended, it returns
// why and sends nothing.
func (s *GameSession) Move(ctx context.Context, seq int, move string) error {
	if err := s.lockForAction(ctx); err != nil {
		return err
	}
	defer s.mu.Unlock()
	ack, err := s.tryMove(seq, move)
	if err != nil {
		s.service.rejected.Add(1)
		s.queueAnswer(answer{message: reject(seq, err)})
	} else {
		s.service.accepted.Add(1)
		s.queueAnswer(answer{message: ack})
	}
	return nil
}

// Reject queues a reject for a move without looking at it, as when the token has expired.
func (s *GameSession) Reject(ctx context.Context, seq int, cause error) error {
	if err := s.lockForAction(ctx); err != nil {
		return err
	}
	defer s.mu.Unlock()
	s.service.rejected.Add(1)
	s.queueAnswer(answer{message: reject(seq, cause)})
	return nil
}

func reject(seq int, err error) *protocol.Reject {
	r := apierr.From(err)
	return &protocol.Reject{Type: "reject", Seq: seq, Code: r.Code, Message: r.Message}
}

// tryMove checks a move and, if it is the next and is legal, makes it. It needs s.mu.
func (s *GameSession) tryMove(seq int, move string) (*protocol.Ack, error) {
	if next := s.game.Seq + 1; seq < 1 || seq > next {
		return nil, apierr.New(apierr.OutOfOrder, "the next seq is %d, not %d", next, seq)
	}
	action, err := engine.ParseAction(move)
	if seq <= s.game.Seq {
		return s.ackAgain(seq, action, err == nil)
	}
	if err != nil {
		return nil, apierr.New(apierr.Illegal, "%v", err)
	}
	if (seq > maxActions || len(s.log) > maxLogSize) && action.Kind != engine.Resign {
		return nil, apierr.New(apierr.TooLong, "this game has reached the most actions allowed: only resign is left")
	}
	err = s.apply(movelog.Step{Action: action})
	switch {
	case errors.Is(err, engine.ErrEnded):
		return nil, apierr.New(apierr.Ended, "%v", err)
	case err != nil:
		return nil, apierr.New(apierr.Illegal, "%v", err)
	}
	s.movedEpoch = s.epoch
	s.held = s.ranked && !s.bot && !s.service.unguarded && fairplay.ShouldHold(s.game.Score)
	return s.ack(s.game, action), nil
}

// apply adds a step to the game and its log at the present time, and hands the session to the committer.
func (s *GameSession) apply(step movelog.Step) error {
	last := s.game.AtMS
	step.AtMS = max(last, s.touchedAt-s.startedAt) // another node's clock may have been ahead
	if err := s.game.Apply(step); err != nil {
		return err
	}
	s.log, s.stoppedMS = s.log.Append(step, last), stoppedMS(s.game)
	if !s.queued {
		s.queued = true
		s.service.committer.add(s)
	}
	return nil
}

// takeNewMoves returns all of the log that is not committed, or false if the session has ended. Moves that
// are made after this wait for markCommitted, so that one attempt's commits never overlap.
func (s *GameSession) takeNewMoves() (NewMoves, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended != nil {
		return NewMoves{}, false
	}
	m := NewMoves{session: s}
	m.Attempt, m.PublicID, m.Epoch, m.MovedEpoch = s.id, s.publicID, s.epoch, s.movedEpoch
	m.Offset, m.Steps = s.committed, s.log[s.committed:]
	m.Log, m.Before = s.log, s.scored
	m.At, m.Score, m.Held = s.startedAt+s.game.AtMS, s.game.Score, s.held
	if s.ranked {
		deal := s.deal.Value()
		m.RankedOn, m.Late = deal.ID, s.late || m.At >= deal.ClosesAt
	}
	return m, true
}

// markCommitted sends the answers that were waiting for these moves, and queues any that have been made since.
func (s *GameSession) markCommitted(m *NewMoves) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.committed = m.End()
	if m.Outcome == Scored {
		s.scored = store.Scored{Score: m.Score, Size: m.End()}
	} else {
		s.late = true
	}
	s.queued = s.committed < len(s.log)
	if s.queued {
		s.service.committer.add(s)
	}
	if m.Held && m.Outcome == Unscored { // a win that came too late for the board is not held off it
		s.held = false
		for _, a := range s.waiting {
			if ack, ok := a.message.(*protocol.Ack); ok {
				ack.Held = false
			}
		}
	}
	s.sendCommittedAnswers()
}

// ackAgain answers a seq that was accepted before. It rebuilds the same ack from the log, if the move is the same.
func (s *GameSession) ackAgain(seq int, action engine.Action, parsed bool) (*protocol.Ack, error) {
	var accepted engine.Action
	deal := s.deal.Value()
	game, err := movelog.Replay(deal.Cards(), s.log, func(g *movelog.Game, step movelog.Step) bool {
		accepted = step.Action
		return g.Seq < seq
	})
	if err != nil {
		return nil, err
	}
	if !parsed || action.Kind != accepted.Kind || action.Count != accepted.Count || !slices.Equal(action.Line, accepted.Line) {
		return nil, apierr.New(apierr.Conflict, "seq %d was accepted as %q", seq, accepted)
	}
	return s.ack(game, accepted), nil
}

func (s *GameSession) ack(g *movelog.Game, action engine.Action) *protocol.Ack {
	ack := &protocol.Ack{Type: "ack", Counters: counters(g), Held: s.held && g.Score.Won()}
	switch p := g.Table.Position(); {
	case action.Kind == engine.Gesture && action.Line[len(action.Line)-1] == engine.Draw():
		ack.Drawn = p.Top(engine.Waste)
	case action.Kind != engine.Gesture && action.Kind != engine.Resign:
		ack.View = new(p.View())
	}
	return ack
}
