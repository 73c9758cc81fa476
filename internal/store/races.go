package store

import (
	"context"
	"encoding/json"

	"github.com/sesame/sesame/internal/store/sqldb"
	"github.com/sesame/sesame/leaderboard"
)

// This file is what a room's race and a tournament's round have in common.

// OpenRace sets a race's times, and gives each racer a ranked attempt at epoch 1 whose clock starts at
// opensAt. It runs the same few statements however many race.
func (t *Tx) OpenRace(ctx context.Context, deal int64, racers []int64, start leaderboard.Score, opensAt, closesAt int64) error {
	accounts := make(map[string]int64, len(racers)) // by the id of the attempt
	for _, account := range racers {
		accounts[newID()] = account
	}
	list, _ := json.Marshal(accounts) // strings and numbers cannot fail
	pairs := `json_each_text(CAST(CAST($1 AS TEXT) AS JSON))`
	if t.dialect == sqldb.SQLite {
		pairs = `json_each($1)`
	}
	t.tx.Queue(`UPDATE deals SET opens_at = $2, closes_at = $3 WHERE id = $1`, deal, opensAt, closesAt)
	t.tx.Queue(`
		INSERT INTO attempts (public_id, deal_id, account_id, ranked, started_at, touched_at, epoch, scored_size, home, moves, log)
		SELECT key, $2, CAST(value AS BIGINT), TRUE, $3, $3, 1, 0, $4, 0, $5 FROM `+pairs,
		string(list), deal, opensAt, start.Home, []byte{})
	return t.publishUnfenced(ctx, `a.deal_id = $1`, deal)
}

// publishRace adds the event for the room or the tournament that a deal belongs to, if it does.
func (t *Tx) publishRace(d *Deal) {
	if d.Room != "" {
		RoomChanged.Add(t.tx.Events(), d.Room)
	}
	if d.Tournament != "" {
		TournamentChanged.Add(t.tx.Events(), d.Tournament)
	}
}
