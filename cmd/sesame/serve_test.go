package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/sesame/sesame/internal/store/sqldb"
	"github.com/sesame/sesame/internal/testutil/fixture"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/internal/testutil/testserver"
	"github.com/sesame/sesame/realtime/client"
	"github.com/sesame/sesame/realtime/protocol"
)

const anyPort = "--listen=127.0.0.1:0"

// serving runs sesame serve. It returns the URL, and a function that stops the server and returns its log.
func serving(t *testing.T, args ...string) (url string, stop func() string) {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	out, printed := io.Pipe()
	var log strings.Builder
	status := make(chan int, 1)
	go func() {
		defer printed.Close()
		status <- run(ctx, append([]string{"serve", anyPort, "--games=lucas", "--pool=1"}, args...), streams{nil, printed, &log})
	}()
	stop = sync.OnceValue(func() string {
		http.DefaultClient.CloseIdleConnections()
		cancel()
		exit := <-status
		if exit != exitSuccess {
			t.Errorf("the server failed:\n%s", &log)
		}
		return log.String()
	})
	t.Cleanup(func() { stop() })
	url, err := bufio.NewReader(out).ReadString('\n')
	must.OK(t, err)
	return strings.TrimSpace(url), stop
}

func TestServeMakesItsDatabaseAndKeepsItToItself(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("XDG_DATA_HOME", folder)
	db := filepath.Join(folder, "sesame", "sesame.db")
	url, stop := serving(t)
	must.OK(t, client.New(url).Register(t.Context(), "North", fixture.Password))

	fails(t, exitFailure, "another sesame server is using this SQLite file", "serve", anyPort)
	link := filepath.Join(folder, "link.db")
	if err := os.Symlink(db, link); err == nil {
		fails(t, exitFailure, "another sesame server", "serve", anyPort, "--db", link)
	}
	must.OK(t, client.New(url).Register(t.Context(), "South", fixture.Password))
	if log := stop(); !strings.Contains(log, db) || strings.Contains(log, "metrics") {
		t.Errorf("the log must name the database, and metrics must be off:\n%s", log)
	}
	wantLines(t, succeeds(t, "admin", "players"), `.* NAME`, `.* - 0 active North`, `.* South`)
}

func TestLogIsStructuredAndHoldsNoSecret(t *testing.T) {
	db, key := testserver.NewPostgres(t), strings.Repeat("k3y", 11)
	address, stop := serving(t, "--db", db, "--jwt-key", key, "--log-format=json", "--metrics=127.0.0.1:0", "--nats=nats://sesame:n4ts@"+hangsUp(t))
	c := client.New(address)
	must.OK(t, c.Register(t.Context(), "North", fixture.Password))
	socket, err := c.Dial(t.Context())
	must.OK(t, err)
	_, err = socket.Play(t.Context(), protocol.Request{Practice: "lucas"})
	must.OK(t, err)
	alter(t, db, `ALTER TABLE event_log RENAME COLUMN moves TO gone`) // so that there is a failure to log
	_, err = socket.Move(t.Context(), "d")
	if err == nil {
		t.Error("the move was acknowledged")
	}
	socket.Close()

	log := stop()
	for line := range strings.Lines(log) {
		var entry struct{ Time, Level, Msg string }
		if err := json.Unmarshal([]byte(line), &entry); err != nil || entry.Time == "" || entry.Level == "" || entry.Msg == "" {
			t.Errorf("not a log entry: %s", line)
		}
	}
	for _, event := range []string{"serving metrics", "NATS", "cannot commit moves", "stopped"} {
		if !strings.Contains(log, event) {
			t.Errorf("the log lacks %q:\n%s", event, log)
		}
	}
	u, _ := url.Parse(db)
	password, _ := u.User.Password()
	for _, secret := range []string{password, key, "n4ts", fixture.Password, c.Token} {
		if strings.Contains(log, secret) {
			t.Errorf("the log holds %q:\n%s", secret, log)
		}
	}
}

// hangsUp returns the address of a server that closes every connection.
func hangsUp(t *testing.T) string {
	listener := testserver.Listen(t)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	return listener.Addr().String()
}

func TestStartUpErrorsNameTheCauseAndNoSecret(t *testing.T) {
	taken, db := hangsUp(t), filepath.Join(t.TempDir(), "sesame.db")
	t.Chdir(filepath.Dir(db))
	wrongPassword, _ := url.Parse(testserver.NewPostgres(t))
	wrongPassword.User = url.UserPassword("sesame", "s3cret")
	for _, c := range []struct {
		status int
		why    string
		args   []string
	}{
		{exitFailure, "choose another address with --listen", []string{"--listen", taken}},
		{exitFailure, "choose another address with --metrics", []string{"--metrics", taken}},
		{exitFailure, "cannot reach PostgreSQL", []string{"--db", "postgres://sesame:s3cret@" + taken + "/sesame"}},
		{exitFailure, "cannot reach PostgreSQL", []string{"--db", "postgres://" + taken + "/sesame?password=s3cret"}},
		{exitFailure, "password authentication failed", []string{"--db", wrongPassword.String()}},
		{exitFailure, "sslmode", []string{"--db", "postgres://sesame:s3cret@" + taken + "/sesame?sslmode=maybe"}},
		{exitFailure, `unknown kind of database "mysql"`, []string{"--db", "mysql://sesame:s3cret@" + taken}},
		{exitFailure, "unknown time zone", []string{"--timezone", "Mars/Olympus"}},
		{exitWrongCall, "postgres://USER", []string{"--db", "host=" + taken + " password=s3cret"}},
		{exitWrongCall, "at least 32 bytes", []string{"--jwt-key", "s3cret"}},
		{exitWrongCall, "needs --db postgres", []string{"--nats", "nats://sesame:s3cret@" + taken}},
	} {
		if said := fails(t, c.status, c.why, append([]string{"serve", anyPort, "--db", db}, c.args...)...); strings.Contains(said, "s3cret") {
			t.Errorf("it tells a secret: %s", said)
		}
	}
	if made, _ := os.ReadDir("."); len(made) > 0 {
		t.Errorf("a start that failed made %v", made)
	}
	for _, password := range []string{"a@s3cret", "s3cret/a", "s3cret?a", "s3cret#a"} {
		if err := checkLocation("postgres://sesame:" + password + "@" + taken); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("the password %s gives %v", password, err)
		}
	}
}

func TestNewerDatabaseIsRefusedUntouched(t *testing.T) {
	fixture.OnBoth(t, fixture.Latest(), func(t *testing.T, db string) {
		succeeds(t, "admin", "pools", "--db", db) // which leaves it as a server would
		alter(t, db, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
		state := func() []byte {
			if !sqldb.IsPostgres(db) {
				return contents(t, db)
			}
			var tables []byte
			must.OK(t, direct(t, db).QueryRow(`SELECT string_agg(table_to_xml(tablename::text::regclass, true, false, '')::text, '' ORDER BY tablename)
				FROM pg_tables WHERE schemaname = 'public'`).Scan(&tables))
			return tables
		}
		before := state()
		const why = "the database has schema 9999, but this sesame knows only up to"
		fails(t, exitFailure, why, "serve", anyPort, "--db", db)
		fails(t, exitFailure, why, "admin", "ban", "North", "--db", db)
		if !sqldb.IsPostgres(db) {
			fails(t, exitFailure, why, "copy", "--db", db, "--to", "postgres://"+hangsUp(t))
			succeeds(t, "backup", "--db", db, t.TempDir())
		}
		if !bytes.Equal(before, state()) {
			t.Error("the database has changed")
		}
	})
}

// parseServe checks a call without running it, so that nothing is bound.
func parseServe(args ...string) (serveCommand, error) {
	var c commands
	_, err := newParser(&c).Parse(append([]string{"serve"}, args...))
	return c.Serve, err
}

func TestUnguardedIsForLoopbackAlone(t *testing.T) {
	for flag, allowed := range map[string]bool{
		"--listen=127.0.0.1:0": true, "--listen=[::1]:0": true,
		"--listen=:8048": false, "--listen=0.0.0.0:8048": false, "--listen=[::]:8048": false, "--listen=192.0.2.1:8048": false,
		"--public-url=https://cards.example.org": false, "--trusted-proxy=127.0.0.1": false,
	} {
		if _, err := parseServe("--unguarded", flag); allowed != (err == nil) || !allowed && !strings.Contains(err.Error(), "--unguarded is only") {
			t.Errorf("--unguarded %s: %v", flag, err)
		}
		if _, err := parseServe(flag); err != nil {
			t.Errorf("%s: %v", flag, err)
		}
	}
	for _, flag := range []string{"--listen=", "--listen=8048", "--listen=:", "--metrics=9048"} {
		if _, err := parseServe(flag); err == nil || !strings.Contains(err.Error(), "must look like") {
			t.Errorf("%s: %v", flag, err)
		}
	}
}

func TestPublicURLIsWrittenAsABrowsersOrigin(t *testing.T) {
	for given, want := range map[string]string{
		"https://cards.example.org/": "https://cards.example.org", "https://cards.example.org:443": "https://cards.example.org",
		"http://[::1]:80": "http://[::1]", "http://cards.example.org:443": "http://cards.example.org:443",
		"https://cards.example.org:8443": "https://cards.example.org:8443", "https://example.org/cards": "https://example.org/cards",
		"https://example.org:443/~ada/cards-2.0/": "https://example.org/~ada/cards-2.0",
	} {
		if got := must.Get(parseServe("--public-url", given)).PublicURL.url.String(); got != want {
			t.Errorf("%s is read as %s, want %s", given, got, want)
		}
	}
}

func TestPublicURLWithAnOddPathIsRefused(t *testing.T) {
	for _, path := range []string{"/a b", "/a%2Fb", "/a//b", "//a", "/a/../b", "/.", `/a"b`, "/a;b", "/kørt", "/{id}"} {
		_, err := parseServe("--public-url", "https://example.org"+path)
		if err == nil || !strings.Contains(err.Error(), "each part of its path") {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// certificateFile returns the name of a file that holds some certificate.
func certificateFile(t *testing.T) string {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	name := filepath.Join(t.TempDir(), "root.pem")
	must.OK(t, os.WriteFile(name, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	return name
}

func TestEveryFlagHasItsVariable(t *testing.T) {
	variable := func(flag string) string { return "SESAME_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_")) }
	values := map[string]string{
		"listen": "127.0.0.1:1", "db": "postgres://db/sesame", "nats": "nats://nats", "games": "lucas,limited", "timezone": "Europe/Oslo",
		"registration": "invite", "private": "true", "pool": "7", "public-url": "https://cards.example.org", "trusted-proxy": "10.0.0.0/8,::1",
		"jwt-key": strings.Repeat("a", 32) + "," + strings.Repeat("b", 32), "metrics": "127.0.0.1:2", "log-format": "json", "unguarded": "true",
		"no-new-pacers": "true", "allow-private-addresses": "true",
		"domain": "cards.example.org", "listen-http": "127.0.0.1:3", "acme-email": "club@example.org", "acme-directory": "https://127.0.0.1:4/dir",
		"acme-root": certificateFile(t), "acme-resolver": "127.0.0.1:5",
		"sso-issuer": "https://id.example.org", "sso-client-id": "club", "sso-client-secret": "s3cret", "sso-name": "Office", "sso-required": "true",
		"sso-skip-invite": "true", "sso-domains": "example.org", "sso-group": "staff", "sso-organiser-group": "chairs", "sso-groups-claim": "roles",
	}
	// The flags that another is refused without.
	needs := map[string][]string{
		"nats": {"--db=" + values["db"]}, "sso-client-secret": {"--sso-issuer=https://other.example.org", "--sso-client-id=other"},
		"sso-issuer": {"--sso-client-id=other"}, "sso-client-id": {"--sso-issuer=https://other.example.org"},
	}
	for _, flag := range []string{"listen-http", "acme-email", "acme-directory", "acme-root", "acme-resolver"} {
		needs[flag] = []string{"--domain=" + values["domain"]}
	}
	var manual []byte
	for _, page := range []string{"hosting", "https", "sso"} {
		manual = append(manual, contents(t, "../../docs/operators/"+page+".md")...)
	}
	must.OK(t, kong.Visit(newParser(&commands{}).Model, func(n kong.Visitable, next kong.Next) error {
		if command, ok := n.(*kong.Node); ok && command.Type == kong.CommandNode {
			for _, f := range command.Flags {
				if !reflect.DeepEqual(f.Envs, []string{variable(f.Name)}) {
					t.Errorf("%s --%s has the variables %v", command.Name, f.Name, f.Envs)
				}
				documented := f.Hidden || regexp.MustCompile("(?m)^\\|[^|]* `--"+f.Name+"[ `]").Match(manual)
				if command.Name == "serve" && (values[f.Name] == "" || !documented) {
					t.Errorf("serve --%s needs a value in this test and, unless it is hidden, a row in docs/operators", f.Name)
				}
			}
		}
		return next(nil)
	}))
	for flag, value := range values {
		t.Run(flag, func(t *testing.T) {
			type result struct {
				command serveCommand
				hasRoot bool // no two pools of certificates are deeply equal
				refused bool
			}
			parsed := func(args ...string) result {
				c, err := parseServe(append(args, needs[flag]...)...)
				hasRoot := c.ACMERoot.pool != nil
				c.ACMERoot.pool = nil
				return result{c, hasRoot, err != nil}
			}
			usual, byFlag := parsed(), parsed("--"+flag+"="+value)
			if needsIt := flag == "sso-issuer" || flag == "sso-client-id"; usual.refused != needsIt { // each is refused without the other
				t.Errorf("without the flag, refused is %v", usual.refused)
			}
			t.Setenv(variable(flag), value)
			if byFlag.refused || !reflect.DeepEqual(parsed(), byFlag) || reflect.DeepEqual(usual, byFlag) {
				t.Errorf("the variable gives %+v, and the flag %+v", parsed(), byFlag)
			}
			t.Setenv(variable(flag), "")
			if !reflect.DeepEqual(parsed(), usual) {
				t.Errorf("an empty variable gives %+v", parsed())
			}
		})
	}
	t.Setenv("SESAME_POOL", "7")
	if c, err := parseServe("--pool=9"); err != nil || c.Pool != 9 {
		t.Errorf("the flag must win: %d, %v", c.Pool, err)
	}
}
