package dealpool

import (
	"time"

	"github.com/sesame/sesame/internal/store"
)

// expectFor is how long one call of Expect counts.
const expectFor = 10 * time.Second

// Expect says that a race will soon take a deal from the reserve. If there is none, the job proves one before
// anything but today's dailies. An empty grade stands for any. Repeat the call for as long as it holds.
func (p *Pool) Expect(game, grade string) {
	p.expect(store.DealGroup{Purpose: store.Reserve, Game: game, Grade: grade})
}

func (p *Pool) expect(group store.DealGroup) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.expected[group]) > expectFor/2 {
		p.expected[group] = time.Now()
		p.Wake()
	}
}

// urgencyIfNone returns the urgency of a need that no deal meets: the usual one, unless somebody waits for it.
func (p *Pool) urgencyIfNone(n need, usual urgency) urgency {
	p.mu.Lock()
	defer p.mu.Unlock()
	askedAt := p.expected[store.DealGroup{Purpose: n.purpose, Game: n.game.ID, Grade: n.grade}]
	switch {
	case time.Since(askedAt) >= expectFor:
		return usual
	case n.purpose == store.Reserve:
		return raceAwaited
	default:
		return practiceAwaited
	}
}
