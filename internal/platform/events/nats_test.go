package events_test

import (
	"context"
	"log/slog"
	"net"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	natsd "github.com/nats-io/nats-server/v2/server"

	"github.com/sesame/sesame/internal/platform/events"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/internal/testutil/pgtest"
	"github.com/sesame/sesame/internal/testutil/storetest"
)

const patience = time.Minute // ends a test that hangs

func startNATS(t *testing.T) *natsd.Server {
	s := must.Get(natsd.NewServer(&natsd.Options{Host: "127.0.0.1", Port: natsd.RANDOM_PORT, NoLog: true, NoSigs: true}))
	s.Start()
	t.Cleanup(s.Shutdown)
	if !s.ReadyForConnections(patience) {
		t.Fatal("NATS did not start")
	}
	return s
}

// startProxy passes connections on to NATS. Each arrives on the channel too, for the test to write to.
func startProxy(t *testing.T, to net.Addr) (url string, clients chan net.Conn) {
	listener := must.Get(net.Listen("tcp", "127.0.0.1:0"))
	clients = make(chan net.Conn, 100)
	var running sync.WaitGroup
	t.Cleanup(func() {
		must.OK(t, listener.Close())
		running.Wait()
	})
	pipe := func(from, to net.Conn) {
		_, _ = from.(*net.TCPConn).WriteTo(to) // until either end closes
		_ = to.Close()
	}
	running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server := must.Get(net.Dial("tcp", to.String()))
			running.Go(func() { pipe(client, server) })
			running.Go(func() { pipe(server, client) })
			clients <- client
		}
	})
	return "nats://" + listener.Addr().String(), clients
}

func receive[T any](t *testing.T, what string, from chan T) T {
	t.Helper()
	select {
	case v := <-from:
		return v
	case <-time.After(patience):
		t.Fatal("gave up waiting for", what)
		return *new(T)
	}
}

// awaitSubscribers waits until NATS has two connections, and both have subscribed.
func awaitSubscribers(t *testing.T, s *natsd.Server) {
	t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		conns := must.Get(s.Connz(nil)).Conns
		if len(conns) == 2 && conns[0].NumSubs == 1 && conns[1].NumSubs == 1 {
			return
		}
	}
	t.Fatal("the nodes did not subscribe")
}

// Neither bus runs, so all that one hears of the other's commits comes over NATS.
func TestNATSComesBackAfterAnUnknownError(t *testing.T) {
	broker := startNATS(t)
	proxied, clients := startProxy(t, broker.Addr())
	file := filepath.Join(t.TempDir(), "sesame.db")
	first, second := storetest.Open(t, file, store.Server), storetest.Open(t, file, store.Tool)
	hearer, heard := listen(t, first)
	speaker := must.Get(events.NewBus(t.Context(), second.EventLog(), slog.New(slog.DiscardHandler)))
	t.Cleanup(must.Get(hearer.ConnectNATS(proxied, "test")))
	t.Cleanup(must.Get(speaker.ConnectNATS(broker.ClientURL(), "test")))

	for range 2 {
		client := receive(t, "a connection", clients)
		awaitSubscribers(t, broker)
		room := committer(t, second)()
		if got := receive(t, "the event", heard); got != room {
			t.Errorf("heard %s, want %s", got, room)
		}
		must.Get(client.Write([]byte("-ERR 'Something From A Later Release'\r\n")))
	}
}

func TestANodeNoticesTheLossOfACommitThatItOnlyHeardOf(t *testing.T) {
	broker, url := startNATS(t), pgtest.URL(t)
	first, second := storetest.Open(t, url, store.Server), storetest.Open(t, url, store.Tool)
	committer(t, first)()
	hearer, heard := listen(t, first)
	speaker, _ := listen(t, second)
	t.Cleanup(must.Get(hearer.ConnectNATS(broker.ClientURL(), "test")))
	t.Cleanup(must.Get(speaker.ConnectNATS(broker.ClientURL(), "test")))
	awaitSubscribers(t, broker)
	committer(t, second)()
	receive(t, "the event", heard)

	db := must.Get(pgx.Connect(t.Context(), url))
	defer db.Close(t.Context())
	must.Get(db.Exec(t.Context(), `DELETE FROM event_log WHERE seq = $1`, hearer.LastDelivered()))
	err := first.Write(t.Context(), func(_ context.Context, tx *store.Tx) error {
		tx.DeleteMember("a room", 0)
		return nil
	})
	if err == nil || first.Rewound().Err() == nil {
		t.Errorf("the next write gives %v", err)
	}
}
