package solver

import (
	"context"
	"math"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver/internal/beam"
	"github.com/sesame/sesame/solver/internal/board"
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
	root := s.start(ctx, &p, math.MaxInt)
	r := Rating{Plays: plays}
	for play := range plays {
		if s.playBlind(root, beam.Plan{Width: 4 + play, Kin: 4 + play, MoveCost: int32(play % 2)}) {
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

func (s *Solver) playBlind(b board.Board, plan beam.Plan) bool {
	for b.Stock().Len() > 0 {
		for _, m := range s.beam.Turn(b, plan) {
			s.table.Apply(&b, m)
		}
		s.table.Apply(&b, engine.Draw())
	}
	_, won := s.beam.Run(b, planFor(4*plan.Width))
	return won
}
