package realtime

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// writeNow does not tell Go's scheduler of a call that cannot block. Telling it wakes another thread,
// which costs a twentieth of a frame.
func writeNow(socket uintptr, p []byte) int {
	n, _, _ := unix.RawSyscall(unix.SYS_WRITE, socket, uintptr(unsafe.Pointer(&p[0])), uintptr(len(p))) //nolint:gosec // as syscall.Write does
	return int(n)
}
