//go:build unix

package realtime

import "syscall"

// tryWrite returns how much of p the kernel took without waiting. An error shows again on the next write.
func tryWrite(raw syscall.RawConn, p []byte) (sent int) {
	if raw != nil {
		_ = raw.Write(func(fd uintptr) bool {
			sent, _ = syscall.Write(int(fd), p)
			return true
		})
	}
	return max(sent, 0)
}
