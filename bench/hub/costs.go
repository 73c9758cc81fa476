package main

import (
	"context"
	"encoding/json"
	"time"

	"github.com/sesame/sesame/internal/offline/load"
	"github.com/sesame/sesame/realtime/client"
	"github.com/sesame/sesame/realtime/protocol"
)

const leaders = 50 // whose moves keep the top of the board changing

// cost is what one system spends: microseconds of CPU, and KiB.
type cost struct{ move, frame, diff, connection float64 }

// costs takes those of a move, a frame and a connection.
func (b *bench) costs(ctx context.Context, r *results, servers []*sesame) error {
	var echo, centrifuge cost
	err := withPeer(ctx, "echo", b.players, func(p *peer, swarm *load.Swarm, _ float64) error {
		s, err := driveForCost(ctx, &p.process, swarm, b.players, b.window)
		echo.move = s.perMove()
		return err
	})
	if err != nil {
		return err
	}
	r.add(echo.move, "echo: µs a round trip")
	own := make([]cost, len(servers))
	var frames sample
	var frame []byte
	for i, s := range servers {
		own[i], frames, err = b.sesameCost(ctx, r, s)
		if err == nil {
			frame, err = topFrame(ctx, s.url)
		}
		s.stop()
		if err != nil {
			return err
		}
	}
	every := time.Duration(float64(b.window) * float64(b.players) / float64(frames.Frames))
	centrifuge, err = b.centrifugeCost(ctx, frame, every)
	if err != nil {
		return err
	}
	r.add(float64(len(frame)), "bytes in a board frame")
	r.add(centrifuge.move, "centrifuge: µs a round trip")
	r.add(centrifuge.frame, "centrifuge: µs a frame")
	r.add(centrifuge.connection, "centrifuge: KiB a connection")
	for i, s := range servers {
		r.add(own[i].move/echo.move, "%s: a move, against echo", s.name)
		r.add(own[i].frame/centrifuge.frame, "%s: a whole frame, against centrifuge", s.name)
		r.add(own[i].diff/centrifuge.frame, "%s: a diff, against centrifuge's whole frame", s.name)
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
		moves, err := driveForCost(ctx, &s.process, swarm, b.players, b.window)
		if err != nil {
			return err
		}
		c.move = moves.perMove()
		r.add(c.move, "%s: µs a move", s.name)
		after, err := s.databaseCPU(ctx)
		if after > 0 {
			r.add((after-before)/(moves.MovesPerSecond*(moves.Seconds+warmUp.Seconds())), "%s: the database's own µs a move", s.name)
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
	c.frame, _, err = b.frameCost(ctx, s, false)
	if err != nil {
		return c, frames, err
	}
	r.add(c.frame, "%s: µs a whole frame", s.name)
	c.diff, frames, err = b.frameCost(ctx, s, true)
	r.add(c.diff, "%s: µs a diff", s.name)
	r.add(float64(frames.Bytes)/float64(frames.Frames), "%s: bytes in a diff", s.name)
	return c, frames, err
}

// driveForCost is drive after a collection, so that the garbage of opening the sockets is not charged to a short window.
func driveForCost(ctx context.Context, p *process, swarm *load.Swarm, movers int, window time.Duration) (sample, error) {
	if _, err := p.collect(ctx); err != nil {
		return sample{}, err
	}
	return drive(ctx, p, swarm, movers, window)
}

// frameCost returns the CPU that it takes to bring one onlooker up to date.
func (b *bench) frameCost(ctx context.Context, s *sesame, diffs bool) (each float64, frames sample, err error) {
	err = s.with(ctx, leaders, false, func(swarm *load.Swarm) error {
		unwatched, err := driveForCost(ctx, &s.process, swarm, leaders, b.window)
		if err == nil {
			err = s.fleet.AddOnlookers(ctx, swarm, b.players, diffs)
		}
		if err != nil {
			return err
		}
		frames, err = driveForCost(ctx, &s.process, swarm, leaders, b.window)
		each = frames.perFrame(unwatched)
		return err
	})
	return each, frames, err
}

func (b *bench) centrifugeCost(ctx context.Context, frame []byte, every time.Duration) (c cost, err error) {
	err = withPeer(ctx, "centrifuge", b.players, func(p *peer, swarm *load.Swarm, empty float64) error {
		moves, err := driveForCost(ctx, &p.process, swarm, b.players, b.window)
		if err != nil {
			return err
		}
		unwatched, err := driveForCost(ctx, &p.process, swarm, leaders, b.window)
		if err != nil {
			return err
		}
		broadcasting, stop := context.WithCancel(ctx)
		go p.broadcast(broadcasting, frame, every)
		frames, err := driveForCost(ctx, &p.process, swarm, leaders, b.window)
		stop()
		if err != nil {
			return err
		}
		full, err := p.memory(ctx)
		c = cost{move: moves.perMove(), frame: frames.perFrame(unwatched), connection: (full - empty) / float64(b.players)}
		return err
	})
	return c, err
}

func topFrame(ctx context.Context, url string) (frame json.RawMessage, err error) {
	s, err := client.New(url).Dial(ctx)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	err = s.Ask(ctx, protocol.Request{Type: "watch", Daily: game}, "board", &frame)
	return frame, err
}
