package play

import (
	"context"
	"slices"
	"time"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/platform/solverpool"
	"github.com/sesame/sesame/internal/race/movelog"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/realtime/protocol"
	"github.com/sesame/sesame/solver"
	"github.com/sesame/sesame/solver/coach"
)

const (
	// searchBudget is the positions for a hint, which spends them all if it settles nothing. Each search
	// of a review has the same, or a hint would win from positions that the review had given up on.
	searchBudget  = 300_000
	adviceTimeout = time.Minute
)

// Ask answers a hint or an outlook message later, once the mark that the attempt is assisted has been
// committed. The mark comes before the search, since even the time that a search takes is a hint.
func (s *GameSession) Ask(ctx context.Context, question string) error {
	if err := s.lockForAction(ctx); err != nil {
		return err
	}
	defer s.mu.Unlock()
	switch {
	case s.game.Score.Ended:
		return apierr.New(apierr.Ended, "the game has ended")
	case s.stopAsking != nil:
		return apierr.New(apierr.Busy, "the last question has no answer yet")
	}
	if s.guide == nil || !knows(s.guide, s.game.Table.Position()) {
		if s.service.workers.Full(solverpool.Hint) {
			return solverpool.ErrBusy
		}
		if err := s.service.searches.Take(s.account, s.service.clock.Now()); err != nil {
			return err
		}
	}
	if !s.game.Score.Assisted {
		if err := s.apply(movelog.Step{Kind: movelog.Assist}); err != nil {
			return err
		}
	}
	ctx, s.stopAsking = context.WithTimeout(context.WithoutCancel(ctx), adviceTimeout)
	log, guide := slices.Clip(s.log), s.guide
	s.guide = nil // the search has it until it answers
	s.queueAnswer(answer{start: func() {
		s.service.questions.Go(func() { s.searchAndAnswer(ctx, question, log, guide) })
	}})
	return nil
}

func knows(g *solver.Guide, p engine.Position) bool {
	_, ok := g.Next(p)
	return ok
}

// searchAndAnswer runs on a goroutine of its own, so that the player can go on moving.
func (s *GameSession) searchAndAnswer(ctx context.Context, question string, log movelog.Log, guide *solver.Guide) {
	deal := s.deal.Value()
	var advice *protocol.Advice
	var err error
	if guide == nil {
		guide, err = s.service.newGuide(ctx, &deal)
	}
	if err == nil {
		advice, err = s.service.advise(ctx, question, deal.Cards(), log, guide)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	timedOut := ctx.Err() != nil
	s.stopAsking()
	s.stopAsking = nil
	switch {
	case s.ended != nil:
	case err == nil:
		if !timedOut { // or a search may still be writing to it
			s.guide = guide
		}
		s.client.Send(advice)
	case timedOut:
		s.client.Send(apierr.Message(solverpool.ErrBusy, question))
	default:
		if apierr.Is(err, apierr.Internal) {
			s.service.logger.Error("cannot advise", "error", err)
		}
		s.client.Send(apierr.Message(err, question))
	}
}

// newGuide knows the line that proved the deal, if one did.
func (s *Service) newGuide(ctx context.Context, deal *store.Deal) (*solver.Guide, error) {
	guide := new(solver.Guide)
	line, err := s.store.DealLine(ctx, deal.ID)
	if err != nil || len(line) == 0 {
		return guide, err
	}
	start, err := deal.Cards().Start()
	if err != nil {
		return nil, err
	}
	return guide, guide.Learn(start, line)
}

func (s *Service) advise(ctx context.Context, question string, deal engine.Deal, log movelog.Log, guide *solver.Guide) (*protocol.Advice, error) {
	game, err := movelog.Replay(deal, log, nil)
	if err != nil {
		return nil, err
	}
	p := game.Table.Position()
	hint := solver.Hint{Verdict: solver.Winnable}
	move, known := guide.Next(p)
	hint.Move = move
	if !known {
		hint, err = s.workers.Hint(ctx, guide, p, searchBudget)
		if err != nil {
			return nil, err
		}
	}
	advice := &protocol.Advice{Type: question, Seq: game.Seq, Verdict: hint.Verdict.String(), Cause: hint.Cause}
	switch {
	case question == "hint" && hint.Move != engine.Move{}:
		advice.Move, advice.Reason = hint.Move.String(), coach.Explain(p, hintedLine(guide, p, hint.Move))
	case question == "outlook" && hint.Verdict != solver.Winnable:
		err = s.addWayBack(ctx, advice, deal, game.Table, guide)
	}
	return advice, err
}

// addWayBack completes an outlook whose own search found no win. It undoes moves on the table.
func (s *Service) addWayBack(ctx context.Context, outlook *protocol.Advice, deal engine.Deal, table *engine.Table, guide *solver.Guide) error {
	start, err := deal.Start()
	if err != nil {
		return err
	}
	played := table.Line()
	review, err := s.workers.WayBack(ctx, guide, start, played, searchBudget)
	if solverpool.TooBusy(err) {
		return nil // the verdict holds, though nobody can say how far to go back
	}
	if err != nil {
		return err
	}
	if verdict := verdictAfter(len(played), &review); verdict != solver.Unknown {
		outlook.Verdict = verdict.String()
	}
	if review.Last >= 0 {
		outlook.Back, err = undosToWin(table, &review, guide)
	}
	return err
}

// verdictAfter returns what a review knows of the position after all its moves.
func verdictAfter(moves int, review *solver.Review) solver.Verdict {
	switch {
	case review.Last == moves:
		return solver.Winnable
	case review.Lost <= moves: // all that follows a lost position is lost
		return solver.Unwinnable
	}
	return solver.Unknown
}

// hintedLine returns the guide's win from p, or else the hinted move alone.
func hintedLine(guide *solver.Guide, p engine.Position, hinted engine.Move) engine.Line {
	if win := guide.Win(p); len(win) > 0 {
		return win
	}
	return engine.Line{hinted}
}

// undosToWin returns how many undos lead back to the review's win, and makes them on the table.
// An undo takes back a whole gesture, so they may end a few moves before that win starts. The guide
// learns the way from where they end, so that a player who goes back is sure to get a winning hint.
func undosToWin(table *engine.Table, review *solver.Review, guide *solver.Guide) (int, error) {
	played, undos := table.Line(), table.UndosTo(review.Last)
	if undos == 0 {
		return 0, nil
	}
	if err := table.Do(engine.Action{Kind: engine.Undo, Count: undos}); err != nil {
		return 0, err
	}
	if knows(guide, table.Position()) {
		return undos, nil
	}
	line := slices.Concat(played[len(table.Line()):review.Last], review.Line)
	return undos, guide.Learn(table.Position(), line)
}

// Review says up to which move a resigned game is known to have been winnable. Its fields are those
// of [solver.Review].
type Review struct {
	Last int            `json:"last"`
	Next solver.Verdict `json:"next"`
	Line engine.Line    `json:"line"`
	// Cause is left out unless the loss that it explains is the one just after Last.
	Cause string `json:"cause,omitempty"`
}

// OwnEnded returns an attempt that the player has ended, with all its cards.
func (s *Service) OwnEnded(ctx context.Context, p Player, id string) (store.Attempt, error) {
	a, _, err := s.ownEnded(ctx, p, id)
	return a, err
}

func (s *Service) ownEnded(ctx context.Context, p Player, id string) (store.Attempt, *movelog.Game, error) {
	a, game, err := s.finished(ctx, p, id)
	if err == nil && a.Account != p.Account {
		return store.Attempt{}, nil, apierr.New(apierr.Forbidden, "only its player may have a game reviewed")
	}
	return a, game, err
}

// Review has the solver go over a game that the player has resigned.
func (s *Service) Review(ctx context.Context, p Player, id string) (Review, error) {
	a, game, err := s.ownEnded(ctx, p, id)
	switch {
	case err != nil:
		return Review{}, err
	case game.Score.Won():
		return Review{}, apierr.New(apierr.Conflict, "this game was won, so there is nothing to review")
	}
	if err := s.searches.Take(p.Account, s.clock.Now()); err != nil {
		return Review{}, err
	}
	guide, err := s.newGuide(ctx, &a.Deal)
	if err != nil {
		return Review{}, err
	}
	start, err := a.Deal.Cards().Start()
	if err != nil {
		return Review{}, err
	}
	review, err := s.workers.Review(ctx, guide, start, game.Table.Line(), searchBudget)
	if err != nil {
		return Review{}, err
	}
	if review.Last >= 0 && !public(&a.Deal) { // a win that follows this line is a copy
		shown := slices.Concat(game.Table.Line()[:review.Last], review.Line).String()
		err = s.store.Write(ctx, func(_ context.Context, tx *store.Tx) error {
			tx.AddShownLine(a.ID, s.clock.NowMS(), shown)
			return nil
		})
	}
	result := Review{Last: review.Last, Next: review.Next, Line: review.Line}
	if review.Next == solver.Unwinnable {
		result.Cause = review.Cause
	}
	return result, err
}
