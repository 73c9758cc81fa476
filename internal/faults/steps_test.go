//go:build linux

package faults

import (
	"testing"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/bot"
	"github.com/sesame/sesame/internal/must"
	"github.com/sesame/sesame/internal/refusal"
	"github.com/sesame/sesame/internal/wire"
)

// These are a client's steps for tests that go one step at a time. Each fails the test if it fails.

func dial(t *testing.T, client *bot.Client) *bot.Socket {
	t.Helper()
	s, err := client.Dial(soon(t))
	must.OK(t, err)
	t.Cleanup(s.Close)
	return s
}

func play(t *testing.T, s *bot.Socket, r wire.Request) wire.State {
	t.Helper()
	state, err := s.Play(soon(t), r)
	must.OK(t, err)
	return state
}

func move(t *testing.T, s *bot.Socket, action string) wire.Ack {
	t.Helper()
	ack, err := s.Move(soon(t), action)
	must.OK(t, err)
	return ack
}

func playLine(t *testing.T, s *bot.Socket, line engine.Line) {
	t.Helper()
	_, err := s.PlayLine(soon(t), line)
	must.OK(t, err)
}

// until reads up to the first message of a type that holds.
func until[T any](t *testing.T, s *bot.Socket, kind string, holds func(T) bool) T {
	t.Helper()
	for ctx := soon(t); ; {
		var m T
		if must.OK(t, s.Await(ctx, kind, &m)); holds(m) {
			return m
		}
	}
}

func refused(t *testing.T, err error, code refusal.Code) {
	t.Helper()
	if !refusal.Is(err, code) {
		t.Fatalf("got %v, want the refusal %s", err, code)
	}
}
