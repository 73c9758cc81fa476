package realtime

import (
	"bufio"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	maxBacklog   = 128 << 10 // of unsent answers, after which the peer is cut off
	kernelBuffer = 64 << 10  // left alone, it would grow to megabytes for a peer that never reads
	writeWithin  = 30 * time.Second
	readBuffer   = 256 // a move fits
	writeBuffer  = 128 // the library writes only control frames, and each must reach the outlet whole
)

var errBacklog = errors.New("the peer has stopped reading")

// outlet is a connection whose Write never waits. It hands the kernel what that will take at once,
// which is nearly always everything, and only for the rest starts a goroutine. So a commit can write
// its acks itself, an idle socket holds no write buffer, and a slow peer holds up nobody.
type outlet struct {
	net.Conn

	mu       sync.Mutex
	direct   *directWriter // nil if the connection is not a plain socket
	backlog  []byte        // that drain has yet to take
	draining bool
	failed   error // also once the close frame has been written, which nothing may follow
}

// outletHijacker puts an outlet between the WebSocket library and the connection.
type outletHijacker struct {
	http.ResponseWriter
	outlet *outlet
}

func (h *outletHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, rw, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.outlet = &outlet{Conn: conn}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(kernelBuffer) // a wish
		h.outlet.direct = newDirectWriter(tcp)
	}
	reader := rw.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(conn, readBuffer)
	}
	return h.outlet, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.outlet, writeBuffer)), nil
}

// Write takes whole frames.
func (o *outlet) Write(frames []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.failed == nil && len(o.backlog) > maxBacklog {
		o.fail(errBacklog)
	}
	if o.failed != nil {
		return 0, o.failed
	}
	if frames[0] == closeFrame {
		o.failed = net.ErrClosed
	}
	sent := 0
	if !o.draining && o.direct != nil {
		sent = o.direct.write(frames)
	}
	if o.backlog = append(o.backlog, frames[sent:]...); len(o.backlog) > 0 && !o.draining {
		o.draining = true
		go o.drain()
	}
	return len(frames), nil
}

// send leaves a failure to the socket's reader.
func (o *outlet) send(frames []byte) {
	if len(frames) > 0 {
		_, _ = o.Write(frames)
	}
}

// behind reports whether the peer has yet to take what was written.
func (o *outlet) behind() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.draining
}

func (o *outlet) drain() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.backlog) > 0 {
		taken := o.backlog
		o.backlog = nil
		o.mu.Unlock()
		_ = o.SetWriteDeadline(time.Now().Add(writeWithin)) // it fails only where the write will
		_, err := o.Conn.Write(taken)
		_ = o.SetWriteDeadline(time.Time{})
		if o.mu.Lock(); err != nil {
			o.fail(err)
		}
	}
	o.draining = false
}

// fail makes the socket's reader give up, and that cleans up.
func (o *outlet) fail(err error) {
	o.failed, o.backlog = err, nil
	_ = o.SetDeadline(time.Unix(1, 0))
}

// Close gives what was last written, such as a close frame, a moment to get out.
func (o *outlet) Close() error {
	for i := 0; i < 20 && o.behind(); i++ {
		time.Sleep(10 * time.Millisecond)
	}
	return o.Conn.Close()
}
