package solver

import (
	"context"
	"math"
	"slices"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/beam"
	"github.com/sesame/sesame/solver/internal/board"
	"github.com/sesame/sesame/solver/internal/network"
)

// Rating is how a varied player that cannot see the stock fares on a deal.
type Rating struct {
	Grade       Grade // Expert exactly when Wins is 0
	Wins, Plays int   // a deal with a win is fair without foresight
}

const plays = 16

// Rate grades a deal. It does not ask whether the deal can be won at all: a lost one is Expert.
func (s *Solver) Rate(ctx context.Context, d engine.Deal) (Rating, error) {
	p, err := d.Start()
	if err != nil {
		return Rating{}, err
	}
	r := Rating{Plays: plays}
	for play := range plays {
		if s.playBlind(ctx, &p, uint64(play)) {
			r.Wins++
		}
	}
	easy, medium := 8, 3
	if d.Game.AcesHome {
		easy, medium = 15, 13
	} else if d.Game.Piles <= 10 {
		easy, medium = 4, 2
	}
	switch {
	case r.Wins >= easy:
		r.Grade = Easy
	case r.Wins >= medium:
		r.Grade = Medium
	case r.Wins > 0:
		r.Grade = Hard
	default:
		r.Grade = Expert
	}
	return r, ctx.Err()
}

var blindWidth = 6

// playBlind plays a deal once, without undo. The player imagines an order for the cards that it has
// not seen, and corrects it at each draw. The salt picks that order, and so varies the player.
func (s *Solver) playBlind(ctx context.Context, p *engine.Position, salt uint64) bool {
	b := s.start(ctx, p, math.MaxInt)
	stock, imagined := p.Layout().Stock, s.table.Talon
	slices.Sort(imagined)
	for i := range imagined {
		k := board.Mix(salt<<8+uint64(i)) % uint64(i+1)
		imagined[i], imagined[k] = imagined[k], imagined[i]
	}
	weights := network.For(s.table.Game)
	for i, next := range stock {
		s.judge.Set(&s.table, weights)
		for _, m := range s.beam.Turn(b, beam.Plan{Width: blindWidth}) {
			s.table.Apply(&b, m)
		}
		k := i + slices.Index(imagined[i:], next)
		imagined[i], imagined[k] = next, imagined[i]
		s.table.Apply(&b, engine.Draw())
	}
	// Every card has now been seen.
	s.judge.Set(&s.table, weights)
	_, won := s.beam.Run(b, beam.Plan{Width: blindWidth})
	return won
}
