//go:build !unix

package realtime

import "syscall"

// tryWrite leaves everything to a goroutine, as sockets here have no write that cannot wait.
func tryWrite(syscall.RawConn, []byte) int { return 0 }
