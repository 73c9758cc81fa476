// Package wsconn is the server's end of a WebSocket, on which sending never waits for the peer. So one
// goroutine can write to thousands of sockets, and an idle socket needs no writer goroutine.
//
// coder/websocket does the handshake, the reading and the control frames. Outgoing messages are framed
// in frame.go and written by queue.go. Their comments give what each saves, as measured by
//
//	go test -run '^$' -bench . ./realtime/...
package wsconn

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"
)

const (
	readBufferSize = 128 // room for a move or two, since every idle socket holds one
	// The library writes only control frames. The largest must fit, so that it reaches the queue whole.
	writeBufferSize = 128
	closeTimeout    = 2 * time.Second // for the peer's answer to a close frame
)

// CloseCode is the status code of a close frame (RFC 6455, section 7.4).
type CloseCode int

// Conn is one WebSocket. One goroutine must keep calling Read, which also handles pings, pongs and close
// frames, and must call CloseNow when Read fails. The other methods are safe for concurrent use.
type Conn struct {
	ws    *websocket.Conn
	queue *sendQueue
}

// Accept upgrades a request. The caller must have checked its origin. A message of more than readLimit
// bytes closes the socket with code 1009. If Accept fails, it has already answered the request.
func Accept(w http.ResponseWriter, r *http.Request, readLimit int64) (*Conn, error) {
	h := &hijacker{ResponseWriter: w}
	ws, err := websocket.Accept(h, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil, err
	}
	ws.SetReadLimit(readLimit)
	return &Conn{ws: ws, queue: h.queue}, nil
}

// Read waits for the next message, which must be read to its end before the next call. It has no timeout,
// because the library would close the socket on one however many pongs had come: use Ping.
func (c *Conn) Read() (message io.Reader, isText bool, err error) {
	kind, message, err := c.ws.Reader(context.Background())
	return message, kind == websocket.MessageText, err
}

// Send writes each message as JSON in a text frame, all in one write. It never waits, and it panics on a
// value that has no JSON form. If the peer is gone or too far behind, the messages are dropped and Read fails.
func (c *Conn) Send(messages ...any) { c.SendAfter(nil, messages...) }

// SendAfter is SendFrame and then Send, in one write.
func (c *Conn) SendAfter(f Frame, messages ...any) {
	e := getEncoder()
	defer e.release()
	e.frames = append(e.frames, f...)
	for _, m := range messages {
		e.appendFrame(m)
	}
	c.SendFrame(e.frames)
}

// SendFrame is Send for a message that is already encoded. It neither changes nor keeps f.
func (c *Conn) SendFrame(f Frame) {
	if len(f) > 0 {
		_, _ = c.queue.Write(f) // Read reports a failure
	}
}

// Behind reports whether earlier messages are still queued, because the peer reads too slowly.
func (c *Conn) Behind() bool { return c.queue.behind() }

// Ping sends a ping, and waits for the pong or the end of ctx. A missed pong leaves the socket open.
func (c *Conn) Ping(ctx context.Context) error { return c.ws.Ping(ctx) }

// Close sends a close frame after all that was sent before, waits for the peer's, and closes the socket.
// It can take a few seconds, so do not call it from a goroutine that serves other sockets.
func (c *Conn) Close(code CloseCode, reason string) {
	// Both fail only on a socket that is closed by the time they return.
	_ = c.queue.SetReadDeadline(time.Now().Add(closeTimeout))
	_ = c.ws.Close(websocket.StatusCode(code), reason)
}

// CloseNow closes the socket with no close frame. It does nothing to one that is closed already.
func (c *Conn) CloseNow() { _ = c.ws.CloseNow() }

// hijacker gives the library a sendQueue in place of the network connection, and small buffers in place
// of net/http's two of 4 KiB.
type hijacker struct {
	http.ResponseWriter
	queue *sendQueue // set by Hijack
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, rw, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.queue = newSendQueue(conn)
	reader := rw.Reader
	if reader.Buffered() == 0 { // otherwise it holds the start of the first message
		reader = bufio.NewReaderSize(conn, readBufferSize)
	}
	return h.queue, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.queue, writeBufferSize)), nil
}
