package realtime

import (
	"net"
	"syscall"
)

// directWriter writes to a socket without waiting, and without allocating. One goroutine may use it at a time.
type directWriter struct {
	raw     syscall.RawConn
	attempt func(fd uintptr) bool
	data    []byte
	sent    int
}

func newDirectWriter(conn *net.TCPConn) *directWriter {
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil
	}
	w := &directWriter{raw: raw}
	w.attempt = func(fd uintptr) bool {
		w.sent = writeNow(fd, w.data)
		return true
	}
	return w
}

// write returns how much of p the kernel took. An error shows again on the next ordinary write.
func (w *directWriter) write(p []byte) int {
	w.data, w.sent = p, 0
	_ = w.raw.Write(w.attempt)
	w.data = nil
	return max(w.sent, 0)
}
