package main

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/sesame/sesame/internal/bot"
	"github.com/sesame/sesame/internal/load"
	"github.com/sesame/sesame/internal/wire"
)

const leaders = 50 // whose moves keep the top of the board changing

// hub takes the costs of a move, a frame and a connection, and then tries each load of the ladder.
func (b *bench) hub(ctx context.Context, r *results) error {
	most := max(b.players, slices.Max(b.ladder))
	servers, stop, err := b.startSeated(ctx, most)
	if err != nil {
		return err
	}
	defer stop()
	for range b.rounds {
		if err := b.costs(ctx, r, servers); err != nil {
			return err
		}
		for _, players := range b.ladder {
			if err := b.hold(ctx, r, servers, players); err != nil {
				return err
			}
		}
	}
	return nil
}

// cost is what one system spends: microseconds of CPU, and KiB.
type cost struct{ move, frame, connection float64 }

func (b *bench) costs(ctx context.Context, r *results, servers []*sesame) error {
	var echo, centrifuge cost
	err := withPeer(ctx, "echo", b.players, func(p *peer, swarm *load.Swarm, _ float64) error {
		s, err := b.drive(ctx, &p.process, swarm, b.players)
		echo.move = s.perMove()
		return err
	})
	if err != nil {
		return err
	}
	r.add(echo.move, "echo: µs a round trip")
	own := make([]cost, len(servers))
	var frames sample
	for i, s := range servers {
		if own[i], frames, err = b.sesameCost(ctx, r, s); err != nil {
			return err
		}
	}
	frame, err := topFrame(ctx, servers[0].url)
	if err != nil {
		return err
	}
	every := time.Duration(float64(b.window) * float64(b.players) / float64(frames.Frames))
	if centrifuge, err = b.centrifugeCost(ctx, frame, every); err != nil {
		return err
	}
	r.add(float64(len(frame)), "bytes in a board frame")
	r.add(centrifuge.move, "centrifuge: µs a round trip")
	r.add(centrifuge.frame, "centrifuge: µs a frame")
	r.add(centrifuge.connection, "centrifuge: KiB a connection")
	for i, s := range servers {
		r.add(own[i].move/echo.move, "%s: a move, against echo", s.name)
		r.add(own[i].frame/centrifuge.frame, "%s: a frame, against centrifuge", s.name)
		r.add(own[i].connection/centrifuge.connection, "%s: an idle player, against centrifuge", s.name)
	}
	return nil
}

func (b *bench) sesameCost(ctx context.Context, r *results, s *sesame) (c cost, frames sample, err error) {
	if err := s.restart(ctx, 1); err != nil {
		return c, frames, err
	}
	if _, err := topFrame(ctx, s.url); err != nil { // the board is in memory from here on, as on any morning
		return c, frames, err
	}
	empty, err := s.memory(ctx)
	if err != nil {
		return c, frames, err
	}
	err = s.with(ctx, b.players, false, func(swarm *load.Swarm) error {
		before, err := s.databaseCPU(ctx)
		if err != nil {
			return err
		}
		moves, err := b.drive(ctx, &s.process, swarm, b.players)
		if err != nil {
			return err
		}
		c.move = moves.perMove()
		r.add(c.move, "%s: µs a move", s.name)
		after, err := s.databaseCPU(ctx)
		if after > 0 {
			r.add((after-before)/(moves.MovesPerSecond*(moves.Seconds+1)), "%s: the database's own µs a move", s.name)
		}
		return err
	})
	if err != nil {
		return c, frames, err
	}
	err = s.with(ctx, b.players, true, func(swarm *load.Swarm) error {
		swarm.Drive(ctx, b.players, period, period) // so that each has moved, as centrifuge's have
		full, err := s.memory(ctx)
		c.connection = (full - empty) / float64(b.players)
		r.add(c.connection, "%s: KiB an idle player", s.name)
		return err
	})
	if err != nil {
		return c, frames, err
	}
	err = s.with(ctx, leaders, false, func(swarm *load.Swarm) (err error) {
		if err := s.fleet.AddOnlookers(ctx, swarm, b.players); err != nil {
			return err
		}
		frames, err = b.drive(ctx, &s.process, swarm, leaders)
		c.frame = frames.perFrame()
		r.add(c.frame, "%s: µs a frame", s.name)
		return err
	})
	return c, frames, err
}

func (b *bench) centrifugeCost(ctx context.Context, frame []byte, every time.Duration) (c cost, err error) {
	err = withPeer(ctx, "centrifuge", b.players, func(p *peer, swarm *load.Swarm, empty float64) error {
		moves, err := b.drive(ctx, &p.process, swarm, b.players)
		if err != nil {
			return err
		}
		broadcasting, stop := context.WithCancel(ctx)
		go p.broadcast(broadcasting, frame, every)
		frames, err := b.drive(ctx, &p.process, swarm, leaders)
		if stop(); err != nil {
			return err
		}
		full, err := p.memory(ctx)
		c = cost{moves.perMove(), frames.perFrame(), (full - empty) / float64(b.players)}
		return err
	})
	return c, err
}

func topFrame(ctx context.Context, url string) (frame json.RawMessage, err error) {
	s, err := bot.New(url).Dial(ctx)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	err = s.Ask(ctx, wire.Request{Type: "watch", Daily: game}, "board", &frame)
	return frame, err
}

// hold sets the ack's p99, with every player moving and watching, against echo's and a bare commit's.
func (b *bench) hold(ctx context.Context, r *results, servers []*sesame, players int) error {
	var echo sample
	err := withPeer(ctx, "echo", players, func(p *peer, swarm *load.Swarm, _ float64) (err error) {
		echo, err = b.drive(ctx, &p.process, swarm, players)
		return err
	})
	if err != nil {
		return err
	}
	r.add(echo.P99, "%d players: echo: p99 ms", players)
	for _, s := range servers {
		commit, err := s.bareCommit(ctx)
		if err != nil {
			return err
		}
		err = s.with(ctx, players, true, func(swarm *load.Swarm) error {
			acks, err := b.drive(ctx, &s.process, swarm, players)
			r.add(commit, "%d players: %s: a bare commit's p99 ms", players, s.name)
			r.add(acks.P50, "%d players: %s: p50 ms", players, s.name)
			r.add(acks.P99, "%d players: %s: p99 ms", players, s.name)
			r.add(acks.cpu/acks.Seconds/1e6, "%d players: %s: cores used", players, s.name)
			r.add(acks.P99/(echo.P99+commit), "%d players: %s: p99, against echo's and a commit's", players, s.name)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
