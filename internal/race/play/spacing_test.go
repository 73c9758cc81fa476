package play

import (
	"testing"
	"time"
)

func TestCommitsWaitForCompanyOnlyInACrowd(t *testing.T) {
	var s spacing
	now := time.Unix(1e9, 0)
	for _, load := range []struct {
		sessions      int64
		between, want time.Duration
	}{
		{5, time.Second, 5 * time.Microsecond},
		{1000, 2 * time.Millisecond, time.Millisecond},
		{5000, time.Second, mostSpacing},
		{8000, 250 * time.Microsecond, 3 * time.Millisecond},
		{50_000, 40 * time.Microsecond, leastCrowdSpacing},
	} {
		var got time.Duration
		for end := now.Add(3 * paceWindow); now.Before(end); {
			now = now.Add(load.between)
			got = s.after(now, 1, load.sessions)
		}
		if got != load.want {
			t.Errorf("%d sessions, with moves %v apart: commits are %v apart, want %v", load.sessions, load.between, got, load.want)
		}
	}
}
