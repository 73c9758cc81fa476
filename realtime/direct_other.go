//go:build !unix

package realtime

// writeNow has no call here that never waits, so everything goes through the backlog.
func writeNow(uintptr, []byte) int { return 0 }
