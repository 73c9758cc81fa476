package leaderboard_test

import (
	"fmt"

	"github.com/sesame/sesame/leaderboard"
)

func Example() {
	index := leaderboard.NewIndex()
	index.Put(leaderboard.Entry{Attempt: "quick", Won: true, Home: 104, TimeMS: 300_000, Moves: 260})
	index.Put(leaderboard.Entry{Attempt: "careful", Won: true, Home: 104, TimeMS: 900_000, Moves: 220})
	index.Put(leaderboard.Entry{Attempt: "unfinished", Home: 40, TimeMS: 120_000, Moves: 90})
	for _, e := range index.Page(leaderboard.ByMoves, 0, 10) {
		fmt.Println(e.Rank, e.Attempt)
	}
	// Output:
	// 1 careful
	// 2 quick
	// 3 unfinished
}
