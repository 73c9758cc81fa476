package main

import (
	"io"
	"sync"

	"github.com/schollz/progressbar/v3"
)

// progress is a bar that shares the terminal with results. It is safe for concurrent use.
// A bar that cannot be drawn is no reason to stop, so its errors are ignored.
type progress struct {
	mu  sync.Mutex
	bar *progressbar.ProgressBar // nil if hidden or closed
}

func newProgress(w io.Writer, shown bool) *progress {
	if !shown {
		return &progress{}
	}
	return &progress{bar: progressbar.NewOptions(-1,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription("solving"),
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(true),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionSetSpinnerChangeInterval(0), // or it would draw from a goroutine of its own
		progressbar.OptionClearOnFinish(),
	)}
}

func (p *progress) setTotal(total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil && total > 0 {
		p.bar.ChangeMax(total)
	}
}

// step runs report and counts one more. If report writes to the terminal, the bar makes way.
func (p *progress) step(toTerminal bool, report func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil && toTerminal {
		_ = p.bar.Clear()
	}
	report()
	if p.bar != nil {
		_ = p.bar.Add(1)
	}
}

func (p *progress) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
