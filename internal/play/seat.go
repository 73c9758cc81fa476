package play

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/record"
	"github.com/sesame/sesame/internal/refusal"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/internal/wire"
	"github.com/sesame/sesame/solver"
)

// Seat is one socket's control of one attempt. It checks each move at once against a game that runs
// ahead of the database, and holds the answer until the database has caught up. If a commit fails the
// seat ends, and with it all that was not committed.
//
// The socket's reader alone calls its methods, apart from Drain, Leave and ElapsedMS.
type Seat struct {
	service   *Service
	client    Client
	id        int64
	publicID  string
	account   int64
	deal      store.Deal
	ranked    bool
	startedAt int64
	epoch     int

	mu         sync.Mutex
	answered   sync.Cond
	game       *record.Game // nil while put away
	log        record.Log
	committed  int // bytes of the log
	queued     bool
	movedEpoch int
	touchedAt  int64
	stoppedMS  int64 // on the clock; never, until the attempt ends
	held       bool
	waiting    []answer
	ended      *refusal.Error
	hushed     bool
	guide      *solver.Guide
	stopAsking context.CancelFunc // set while a question is open
}

// An answer goes out once the log is committed up to its size.
type answer struct {
	size    int
	message any
	then    func() // in place of a message
}

func newSeat(s *Service, c Client, a *store.Attempt, game *record.Game) *Seat {
	seat := &Seat{
		service: s, client: c, id: a.ID, publicID: a.PublicID, account: a.Account, deal: a.Deal, ranked: a.Ranked,
		startedAt: a.StartedAt, epoch: a.Epoch, game: game, log: a.Log, committed: len(a.Log),
		movedEpoch: a.MovedEpoch, touchedAt: s.now(), stoppedMS: stoppedMS(game), held: a.Hold == store.Held,
	}
	seat.answered.L = &seat.mu
	return seat
}

// Race returns the attempt's id, and the deal that it is ranked on.
func (s *Seat) Race() (attempt string, deal int64, err error) {
	if !s.ranked {
		err = refusal.New(refusal.BadRequest, "a practice game is not a race")
	}
	return s.publicID, s.deal.ID, err
}

// ElapsedMS returns the attempt's clock now, or where it stopped.
func (s *Seat) ElapsedMS() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return max(0, min(s.service.now()-s.startedAt, s.stoppedMS))
}

func stoppedMS(g *record.Game) int64 {
	if g.Score.Ended {
		return g.AtMS
	}
	return math.MaxInt64
}

// Move answers a move, in its turn. It waits while the most moves allowed are unanswered. It returns
// an error, and sends nothing, if the seat has ended.
func (s *Seat) Move(ctx context.Context, seq int, move string) error {
	if err := s.lock(ctx); err != nil {
		return err
	}
	defer s.mu.Unlock()
	ack, err := s.decide(seq, move)
	if err != nil {
		s.service.rejected.Add(1)
		s.enqueue(answer{message: reject(seq, err)})
	} else {
		s.service.accepted.Add(1)
		s.enqueue(answer{message: ack})
	}
	return nil
}

// Reject refuses a move unseen, in its turn.
func (s *Seat) Reject(ctx context.Context, seq int, cause error) error {
	if err := s.lock(ctx); err != nil {
		return err
	}
	defer s.mu.Unlock()
	s.service.rejected.Add(1)
	s.enqueue(answer{message: reject(seq, cause)})
	return nil
}

func reject(seq int, err error) *wire.Reject {
	r := refusal.From(err)
	return &wire.Reject{Type: "reject", Seq: seq, Code: r.Code, Message: r.Message}
}

// lock locks a seat that has not ended, has room for an answer, and has its game in memory.
func (s *Seat) lock(ctx context.Context) error {
	s.mu.Lock()
	for len(s.waiting) >= maxUnanswered {
		s.answered.Wait()
	}
	s.touchedAt = s.service.now()
	if s.game == nil && s.ended == nil {
		s.mu.Unlock()
		game, log, err := s.readBack(ctx)
		s.mu.Lock()
		if s.game, s.log = game, log; err != nil && s.ended == nil {
			s.ended = refusal.From(err)
		}
	}
	if ended := s.ended; ended != nil {
		s.mu.Unlock()
		return ended
	}
	return nil
}

func (s *Seat) readBack(ctx context.Context) (*record.Game, record.Log, error) {
	ctx, cancel := context.WithTimeout(ctx, readBackWithin)
	defer cancel()
	a, err := s.service.store.Attempt(ctx, s.publicID)
	if err != nil {
		return nil, nil, err
	}
	if a.Epoch != s.epoch {
		return nil, nil, errSuperseded
	}
	game, err := replay(&a)
	return game, a.Log, err
}

// putAway frees the game if it was last touched before an instant, and reports whether it is out of memory.
func (s *Seat) putAway(before int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.touchedAt < before && s.committed >= len(s.log) && s.stopAsking == nil {
		s.game, s.log, s.guide, s.waiting = nil, nil, nil, nil
	}
	return s.game == nil
}

func (s *Seat) decide(seq int, move string) (*wire.Ack, error) {
	if next := s.game.Seq + 1; seq < 1 || seq > next {
		return nil, refusal.New(refusal.OutOfOrder, "the next seq is %d, not %d", next, seq)
	}
	action, err := engine.ParseAction(move)
	if seq <= s.game.Seq {
		return s.repeat(seq, action, err == nil)
	}
	if err != nil {
		return nil, refusal.New(refusal.Illegal, "%v", err)
	}
	if (seq > maxActions || len(s.log) > maxLogSize) && action.Kind != engine.Resign {
		return nil, refusal.New(refusal.TooLong, "this game has reached the most actions allowed: only resign is left")
	}
	switch err := s.apply(record.Step{Action: action}); {
	case errors.Is(err, engine.ErrEnded):
		return nil, refusal.New(refusal.Ended, "%v", err)
	case err != nil:
		return nil, refusal.New(refusal.Illegal, "%v", err)
	}
	s.movedEpoch = s.epoch
	s.held = s.ranked && s.game.Score.Won() && s.game.AtMS < quickestWin.Milliseconds() && !s.service.unguarded
	return s.ack(s.game, action), nil
}

// apply takes the game a step on at the present time, and asks for that to be committed.
func (s *Seat) apply(step record.Step) error {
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

// repeat rebuilds the ack of an accepted seq from the log.
func (s *Seat) repeat(seq int, action engine.Action, parsed bool) (*wire.Ack, error) {
	var accepted engine.Action
	game, err := record.Replay(s.deal.Cards(), s.log, func(g *record.Game, step record.Step) bool {
		accepted = step.Action
		return g.Seq < seq
	})
	if err != nil {
		return nil, err
	}
	if !parsed || action.Kind != accepted.Kind || action.Count != accepted.Count || !slices.Equal(action.Line, accepted.Line) {
		return nil, refusal.New(refusal.Conflict, "seq %d was accepted as %q", seq, accepted)
	}
	return s.ack(game, accepted), nil
}

func (s *Seat) ack(g *record.Game, action engine.Action) *wire.Ack {
	ack := &wire.Ack{Type: "ack", Standing: standing(g), Held: s.held && g.Score.Won()}
	switch p := g.Table.Position(); {
	case action.Kind == engine.Gesture && action.Line[len(action.Line)-1] == engine.Draw():
		ack.Drawn = p.Top(engine.Waste)
	case action.Kind != engine.Gesture && action.Kind != engine.Resign:
		ack.View = new(p.View())
	}
	return ack
}

func (s *Seat) enqueue(a answer) {
	a.size = len(s.log)
	s.waiting = append(s.waiting, a)
	s.release()
}

// release sends the answers whose turn has come.
func (s *Seat) release() {
	n := 0
	for n < len(s.waiting) && s.waiting[n].size <= s.committed {
		n++
	}
	if n == 0 {
		return
	}
	messages := make([]any, 0, n)
	for _, a := range s.waiting[:n] {
		if a.then != nil {
			a.then() // whatever it starts must lock the seat to send, and so comes after these
		} else {
			messages = append(messages, a.message)
		}
	}
	s.client.Send(messages...)
	s.waiting = slices.Delete(s.waiting, 0, n)
	s.answered.Broadcast()
}

// Drain waits until every move so far has had its answer.
func (s *Seat) Drain() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.waiting) > 0 {
		s.answered.Wait()
	}
}

// hush keeps the seat's end from the client until unhush.
func (s *Seat) hush() {
	s.Drain()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hushed = s.ended == nil
}

// unhush tells of an end that came meanwhile. After a commit of unknown fate, the taker may have been
// this very socket, which is then told only to try again.
func (s *Seat) unhush(unsure bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hushed && s.ended != nil && unsure {
		s.ended = errUnsure
	} else if s.hushed && s.ended != nil {
		s.client.Send(wire.NewError(s.ended, ""))
	}
	s.hushed = false
}

// Leave ends the seat without a word. Moves that have no answer yet may still be committed.
func (s *Seat) Leave() {
	s.mu.Lock()
	s.hushed = true
	s.mu.Unlock()
	s.end(refusal.New(refusal.NotPlaying, "this game has been left"))
}

// end tells the client why, in place of the answers that it is still owed.
func (s *Seat) end(why *refusal.Error) {
	s.service.forget(s)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended != nil {
		return
	}
	s.ended, s.waiting = why, nil
	if s.stopAsking != nil {
		s.stopAsking()
	}
	if !s.hushed {
		s.client.Send(wire.NewError(why, ""))
	}
	s.answered.Broadcast()
}
