package realtime

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

// The lengths straddle each form of header, and the last is as much as may wait for a peer.
func TestAClientReadsOurFramesAmongTheLibrarys(t *testing.T) {
	lengths := []int{2, 125, 126, 65535, 65536, maxBacklog - 10}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		hijacker := &outletHijacker{ResponseWriter: w}
		ws, err := websocket.Accept(hijacker, r, nil)
		if err != nil {
			t.Error(err)
			return
		}
		ctx := ws.CloseRead(t.Context())
		for _, n := range lengths {
			(&conn{out: hijacker.outlet}).Send(strings.Repeat("x", n-2))
			if err := ws.Ping(ctx); err != nil {
				t.Error(err)
			}
		}
		_ = ws.Close(websocket.StatusServiceRestart, strings.Repeat("y", 123))
	}))
	defer server.Close()

	client, _, err := websocket.Dial(t.Context(), server.URL, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer client.CloseNow() //nolint:errcheck // it is closed by then
	client.SetReadLimit(-1)
	for _, n := range lengths {
		kind, got, err := client.Read(t.Context())
		if want := `"` + strings.Repeat("x", n-2) + `"`; err != nil || kind != websocket.MessageText || !bytes.Equal(got, []byte(want)) {
			t.Fatalf("a message of %d bytes came as %d of kind %v: %v", n, len(got), kind, err)
		}
	}
	if _, _, err := client.Read(t.Context()); websocket.CloseStatus(err) != websocket.StatusServiceRestart {
		t.Errorf("the socket ended with %v", err)
	}
}
