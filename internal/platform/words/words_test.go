package words

import "testing"

func TestWords(t *testing.T) {
	for _, pair := range [][2]string{
		{Clock(59_999), "0:59"}, {Clock(247_000), "4:07"}, {Clock(3_847_000), "1:04:07"},
		{Day("2026-03-25"), "Wednesday 25 March"}, {Count(1, "move"), "1 move"}, {Count(0, "move"), "0 moves"},
		{Ordinal(1), "1st"}, {Ordinal(22), "22nd"}, {Ordinal(103), "103rd"}, {Ordinal(112), "112th"}, {Ordinal(10), "10th"},
		{Number(1_234_567), "1,234,567"}, {Count(1000, "player"), "1,000 players"}, {Ordinal(1001), "1,001st"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got %q, want %q", pair[0], pair[1])
		}
	}
}
