//go:build !linux

package solving

// yieldToPlay leaves it to Go's scheduler.
func yieldToPlay(bool) {}
