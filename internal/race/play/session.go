package play

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"
	"unique"

	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/race/movelog"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/solver"
)

const (
	maxUnanswered = 64
	reloadTimeout = 10 * time.Second // for an evicted game, since a move brings no deadline of its own
)

// Why a session ends.
var (
	errSuperseded    = apierr.New(apierr.Superseded, "this game is now being played in another window")
	errCommitUnknown = apierr.New(apierr.Unavailable, "the database is away, so the last moves may or may not be stored: play the attempt again")
	errLeft          = apierr.New(apierr.NotPlaying, "this game has been left")
)

// Client is a socket. Send must not block, and must not call back into this package.
type Client interface{ Send(messages ...any) }

// GameSession is one socket's control of one attempt. It checks each move at once against a game that
// runs ahead of the database, and holds the answer until the database has caught up. If a commit fails
// the session ends, and what was not committed is forgotten.
//
// Only the goroutine that reads the socket may call its methods, apart from Drain, Leave and ElapsedMS.
type GameSession struct {
	service   *Service
	client    Client
	id        int64 // of the attempt
	publicID  string
	account   int64
	deal      unique.Handle[store.Deal] // one copy serves all who play it
	ranked    bool
	bot       bool // whose wins are never too quick
	startedAt int64
	epoch     int

	mu            sync.Mutex
	answered      sync.Cond     // signalled when waiting has shrunk
	game          *movelog.Game // nil while evicted
	log           movelog.Log
	committed     int          // how many bytes of the log are committed
	scored        store.Scored // as last committed
	queued        bool         // it is in the committer's queue, or in one of its commits
	late          bool         // its deal is known to have closed
	movedEpoch    int
	touchedAt     int64
	stoppedMS     int64 // where the attempt's clock stopped; math.MaxInt64 while it runs
	held          bool
	waiting       []answer      // not yet sent, in order
	ended         *apierr.Error // why the session has ended; nil until then
	endNoticeHeld bool          // the client is not to be told when it ends
	guide         *solver.Guide
	stopAsking    context.CancelFunc // set while a question for the solver is open
}

// An answer is sent once the log is committed up to logSize.
type answer struct {
	logSize int
	message any
	start   func() // is called in place of sending a message, if it is set
}

func newGameSession(s *Service, c Client, a *store.Attempt, game *movelog.Game) *GameSession {
	session := &GameSession{
		service: s, client: c, id: a.ID, publicID: a.PublicID, account: a.Account, deal: unique.Make(a.Deal), ranked: a.Ranked, bot: a.Bot,
		startedAt: a.StartedAt, epoch: a.Epoch, game: game, log: a.Log, committed: len(a.Log),
		scored: store.Scored{Score: a.Score, Size: a.ScoredSize}, late: a.Ranked && a.Deal.Closed,
		movedEpoch: a.MovedEpoch, touchedAt: s.clock.NowMS(), stoppedMS: stoppedMS(game), held: a.Hold == store.Held,
	}
	session.answered.L = &session.mu
	return session
}

// Race is what an attempt has to do with its ghosts.
type Race struct {
	Attempt string
	Deal    store.Deal
	Ranked  bool // it races people as well as pacers
}

// Race describes the attempt as a race, which it is on any deal that has pacers.
func (s *GameSession) Race() (Race, error) {
	deal := s.deal.Value()
	if !deal.Proved() {
		return Race{}, apierr.New(apierr.BadRequest, "a shuffle that is not proved winnable has no pacers, so it is not a race")
	}
	return Race{s.publicID, deal, s.ranked}, nil
}

// ElapsedMS returns the attempt's clock now, or where it stopped.
func (s *GameSession) ElapsedMS() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return max(0, min(s.service.clock.NowMS()-s.startedAt, s.stoppedMS))
}

func stoppedMS(g *movelog.Game) int64 {
	if g.Score.Ended {
		return g.AtMS
	}
	return math.MaxInt64
}

// lockForAction waits until there is room for another answer, loads the game if it was evicted, and returns
// with s.mu held. If the session has ended it returns why, and does not hold the lock.
func (s *GameSession) lockForAction(ctx context.Context) error {
	s.mu.Lock()
	for len(s.waiting) >= maxUnanswered {
		s.answered.Wait()
	}
	s.touchedAt = s.service.clock.NowMS()
	if s.game == nil && s.ended == nil {
		s.mu.Unlock()
		game, log, err := s.reload(ctx)
		s.mu.Lock()
		s.game, s.log = game, log
		if err != nil && s.ended == nil {
			s.ended = apierr.From(err)
		}
	}
	if ended := s.ended; ended != nil {
		s.mu.Unlock()
		return ended
	}
	return nil
}

func (s *GameSession) reload(ctx context.Context) (*movelog.Game, movelog.Log, error) {
	ctx, cancel := context.WithTimeout(ctx, reloadTimeout)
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

// evictIfIdle frees the game if it was last touched before an instant, and reports whether it is out of memory.
func (s *GameSession) evictIfIdle(before int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.touchedAt < before && s.committed >= len(s.log) && s.stopAsking == nil {
		s.game, s.log, s.guide, s.waiting = nil, nil, nil, nil
	}
	return s.game == nil
}

// queueAnswer has an answer sent once all that is in the log now has been committed. It needs s.mu.
func (s *GameSession) queueAnswer(a answer) {
	a.logSize = len(s.log)
	s.waiting = append(s.waiting, a)
	s.sendCommittedAnswers()
}

// sendCommittedAnswers sends the answers whose moves are committed. It needs s.mu.
func (s *GameSession) sendCommittedAnswers() {
	n := 0
	for n < len(s.waiting) && s.waiting[n].logSize <= s.committed {
		n++
	}
	if n == 0 {
		return
	}
	messages := make([]any, 0, n)
	for _, a := range s.waiting[:n] {
		if a.start != nil {
			a.start() // what it starts needs s.mu to send, and so cannot overtake these messages
		} else {
			messages = append(messages, a.message)
		}
	}
	s.client.Send(messages...)
	s.waiting = slices.Delete(s.waiting, 0, n)
	if len(s.waiting) == 0 && n > 1 {
		s.waiting = nil // or the room for a burst would be kept for the whole game
	}
	s.answered.Broadcast()
}

// Drain waits until every move so far has had its answer.
func (s *GameSession) Drain() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.waiting) > 0 {
		s.answered.Wait()
	}
}

// holdEndNotice keeps the client from being told if this session ends. A socket that plays its own attempt
// again supersedes its own session, and must not get a "superseded" error for that. holdEndNotice first
// waits for the answers that the socket is owed.
func (s *GameSession) holdEndNotice() {
	s.Drain()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endNoticeHeld = s.ended == nil
}

// releaseEndNotice undoes holdEndNotice, after the socket has failed to open another session.
func (s *GameSession) releaseEndNotice(commitUnknown bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	endedMeanwhile := s.endNoticeHeld && s.ended != nil
	s.endNoticeHeld = false
	switch {
	case endedMeanwhile && commitUnknown:
		// The opening failed with a database error, but may have been committed, and so be what ended this
		// session. "Superseded" would then be false. The client's next move is told to play the attempt again.
		s.ended = errCommitUnknown
	case endedMeanwhile:
		// Another socket really has taken the attempt.
		s.client.Send(apierr.Message(s.ended, ""))
	}
}

// Leave ends the session without telling the client. Moves that have no answer yet may still be committed.
func (s *GameSession) Leave() {
	s.mu.Lock()
	s.endNoticeHeld = true
	s.mu.Unlock()
	s.end(errLeft)
}

// end ends the session, and tells the client why in place of the answers that it is still owed.
func (s *GameSession) end(why *apierr.Error) {
	s.service.unregister(s)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended != nil {
		return
	}
	s.ended, s.waiting = why, nil
	if s.stopAsking != nil {
		s.stopAsking()
	}
	if !s.endNoticeHeld {
		s.client.Send(apierr.Message(why, ""))
	}
	s.answered.Broadcast()
}
