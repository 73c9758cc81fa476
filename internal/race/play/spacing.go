package play

import "time"

// A commit costs as much CPU as several moves, so it pays to let moves gather.
const (
	spacingPerSession = time.Microsecond // a club's moves are committed at once
	movesPerCommit    = 12               // what a crowd's commits wait for, within the next two limits
	leastCrowdSpacing = time.Millisecond
	mostSpacing       = 5 * time.Millisecond // which no player can feel
	paceWindow        = 250 * time.Millisecond
)

// spacing works out how far apart commits begin. It is not safe for concurrent use.
type spacing struct {
	since   time.Time     // the start of the present window
	moves   int           // in it
	between time.Duration // from one move to the next, on average, in the window before
}

// after returns how long after a commit of so many moves, which begins now, the next one may begin.
func (s *spacing) after(now time.Time, moves int, sessions int64) time.Duration {
	s.moves += moves
	if elapsed := now.Sub(s.since); elapsed >= paceWindow {
		s.between = min(elapsed/time.Duration(s.moves), mostSpacing)
		s.since, s.moves = now, 0
	}
	forCrowd := min(max(movesPerCommit*s.between, leastCrowdSpacing), mostSpacing)
	return min(time.Duration(sessions)*spacingPerSession, forCrowd)
}
