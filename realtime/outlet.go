package realtime

import (
	"bufio"
	"errors"
	"net"
	"net/http"
	"sync"
	"syscall"
	"time"
)

const (
	maxBacklog   = 128 << 10 // of unsent answers, after which the peer is cut off
	kernelBuffer = 64 << 10  // left alone, it would grow to megabytes for a peer that never reads
	writeWithin  = 30 * time.Second
	readBuffer   = 256 // a move fits
	headerBuffer = 16  // a frame's header fits; the outlet does the rest of the buffering
)

var (
	errBacklog = errors.New("the peer has stopped reading")
	buffers    = sync.Pool{New: func() any { return new([]byte) }}
)

// outlet is a connection whose Write never waits. It hands the kernel what that will take at once,
// which is nearly always everything, and only for the rest starts a goroutine. So a commit can write
// its acks itself, an idle socket holds no write buffer, and a slow peer holds up nobody.
type outlet struct {
	net.Conn
	raw syscall.RawConn // nil if the connection is not a plain socket

	mu       sync.Mutex
	unsent   *[]byte // from buffers
	corked   int
	draining bool
	failed   error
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
		h.outlet.raw, _ = tcp.SyscallConn()
	}
	reader := rw.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(conn, readBuffer)
	}
	return h.outlet, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.outlet, headerBuffer)), nil
}

func (o *outlet) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.unsent == nil {
		o.unsent = buffers.Get().(*[]byte)
	}
	if o.failed == nil && o.draining && len(*o.unsent)+len(p) > maxBacklog {
		o.fail(errBacklog)
	}
	if o.failed != nil {
		return 0, o.failed
	}
	*o.unsent = append(*o.unsent, p...)
	o.flush()
	return len(p), nil
}

// cork gathers the writes up to uncork into one system call.
func (o *outlet) cork() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.corked++
}

func (o *outlet) uncork() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.corked--
	o.flush()
}

// behind reports whether the peer has yet to take what was written.
func (o *outlet) behind() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.draining
}

func (o *outlet) flush() {
	if o.corked > 0 || o.draining || o.unsent == nil || o.failed != nil {
		return
	}
	buffer := o.unsent
	o.unsent = nil
	if sent := tryWrite(o.raw, *buffer); sent < len(*buffer) {
		o.draining = true
		go o.drain(buffer, sent)
	} else {
		recycle(buffer)
	}
}

func (o *outlet) drain(buffer *[]byte, sent int) {
	for buffer != nil {
		_ = o.SetWriteDeadline(time.Now().Add(writeWithin)) // it fails only where the write will
		_, err := o.Conn.Write((*buffer)[sent:])
		_ = o.SetWriteDeadline(time.Time{})
		recycle(buffer)
		o.mu.Lock()
		if buffer, sent, o.unsent = o.unsent, 0, nil; err != nil {
			buffer = nil
			o.fail(err)
		}
		o.draining = buffer != nil
		o.mu.Unlock()
	}
}

// fail makes the socket's reader give up, and that cleans up.
func (o *outlet) fail(err error) {
	o.failed = err
	_ = o.SetDeadline(time.Unix(1, 0))
}

// Close gives what was last written, such as a close frame, a moment to get out.
func (o *outlet) Close() error {
	o.mu.Lock()
	o.corked = 0
	o.flush()
	o.mu.Unlock()
	for range 20 {
		if !o.behind() {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return o.Conn.Close()
}

func recycle(buffer *[]byte) {
	if *buffer = (*buffer)[:0]; cap(*buffer) <= 16<<10 {
		buffers.Put(buffer)
	}
}
