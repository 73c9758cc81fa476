//go:build !unix

package realtime

import "net"

// directWriter needs a write that never waits. Without one, every write goes through the backlog.
type directWriter struct{}

func newDirectWriter(*net.TCPConn) *directWriter { return nil }

func (*directWriter) write([]byte) int { return 0 }
