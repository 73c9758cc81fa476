//go:build unix && !linux

package realtime

import "syscall"

func writeNow(socket uintptr, p []byte) int {
	n, _ := syscall.Write(int(socket), p)
	return n
}
