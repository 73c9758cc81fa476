package server_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/internal/testutil/oidctest"
	"github.com/sesame/sesame/internal/testutil/testserver"
	"github.com/sesame/sesame/realtime/protocol"
)

var crowd = flag.Int("crowd", 8, "the players in the larger count of round trips; a room takes 50")

// mostRoundTrips is what the frequent kinds of write may take on PostgreSQL, while all others but moves wait. A kind
// is named after the outermost function of its own package. Any other may take as many for a crowd as for a few
// players, up to mostForOthers.
var mostRoundTrips = map[string]int{
	"play.Open":       5, // a bot that starts a daily; a person takes 3, and a takeover 2
	"play.commit":     2, // moves that were declined the short way
	"journal.Compact": 2,
	"deals.CloseDue":  2,
	"fairplay.Run":    4,
	"auth.Guest":      3,
	"auth.Refresh":    3,
	"auth.Login":      10, // with a guest's games and rooms to bring along
	"auth.LoginAs":    14, // the same by single sign-on
	"rooms.Join":      3,
	"rooms.Heartbeat": 3,
	"rooms.Start":     5,
	"tournament.Join": 4,
	"tournament.Run":  8,
	"league.Join":     5,
	"webhook.Run":     3,
}

const mostForOthers = 12

// tripCounts has the most round trips that each kind of write has taken.
type tripCounts struct {
	mu   sync.Mutex
	most map[string]int
}

// kindOfWrite names the write that its caller is in.
func kindOfWrite() (kind string) {
	var stack [64]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(0, stack[:])])
	owner := ""
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		_, name, _ := strings.Cut(frame.Function, "/internal/")
		name = name[strings.LastIndex(name, "/")+1:]
		pkg, function, _ := strings.Cut(name, ".")
		function = receiverOrClosure.ReplaceAllString(function, "")
		switch {
		case name == "", pkg == "server_test", function == "Write":
		case owner == "" || owner == pkg:
			owner, kind = pkg, pkg+"."+function
		default:
			return kind
		}
	}
	return kind
}

// A frame is named like ".../internal/race/rooms.(*Service).Start.func1".
var receiverOrClosure = regexp.MustCompile(`^\(\*\w+\)\.|[.-].*`)

func (c *tripCounts) note(roundTrips int) {
	kind := kindOfWrite()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.most[kind] = max(c.most[kind], roundTrips)
}

func (c *tripCounts) has(kind string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.most[kind] > 0
}

func countRoundTrips(t *testing.T, players int) map[string]int {
	counts := &tripCounts{most: map[string]int{}}
	s := testserver.New(t, testserver.OnPostgres, func(s *testserver.Server) {
		s.Config.OnWrite, s.Config.AllowPrivateAddresses = counts.note, true
	})
	busyDay{s, counts, nil}.play(players)
	s.Stop()
	return counts.most
}

func TestEveryWriteTakesAFewRoundTripsHoweverManyPlay(t *testing.T) {
	t.Parallel()
	few, many := countRoundTrips(t, 3), countRoundTrips(t, *crowd)
	for _, kind := range slices.Sorted(maps.Keys(many)) {
		t.Logf("%-26s %2d %2d", kind, few[kind], many[kind])
		most, listed := mostRoundTrips[kind]
		if !listed {
			most = min(cmp.Or(few[kind], mostForOthers), mostForOthers)
		}
		if many[kind] > most {
			t.Errorf("%s takes %d round trips for a few players and %d for many, want at most %d: work on sets, and queue what needs no answer",
				kind, few[kind], many[kind], most)
		}
	}
	for kind := range mostRoundTrips {
		if many[kind] == 0 {
			t.Errorf("the day had no %s", kind)
		}
	}
}

// busyDay has every kind of write, each of which touches as many players, games or rooms as it can.
type busyDay struct {
	*testserver.Server
	counts  *tripCounts
	players []*testserver.Player // the first is the organiser and every host, and the last is whom things are done to
}

func (d busyDay) play(size int) {
	d.players = []*testserver.Player{d.Organiser("Player0")}
	for i := 1; i < size; i++ {
		d.players = append(d.players, d.Register(fmt.Sprint("Player", i)))
	}
	webhook := d.addWebhook()
	d.race()
	d.tournament()
	d.league()
	d.daily()
	d.club()
	d.do(d.host(), http.MethodDelete, webhook, nil)
	d.accounts()
	d.signOn()
}

func (d busyDay) do(p *testserver.Player, method, path string, body testserver.JSON) {
	d.T.Helper()
	must.OK(d.T, p.Do(d.Ctx, method, path, body, nil))
}

func (d busyDay) post(p *testserver.Player, path string, body testserver.JSON) {
	d.T.Helper()
	d.do(p, http.MethodPost, path, body)
}

func (d busyDay) await(kind string) {
	d.T.Helper()
	d.Eventually("there has been a "+kind, func() bool { return d.counts.has(kind) })
}

func (d busyDay) host() *testserver.Player { return d.players[0] }
func (d busyDay) last() *testserver.Player { return d.players[len(d.players)-1] }

// addWebhook has the day's news sent to a receiver, and returns the webhook's path.
func (d busyDay) addWebhook() string {
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	d.T.Cleanup(receiver.Close)
	var made struct{ ID int64 }
	must.OK(d.T, d.host().Do(d.Ctx, http.MethodPost, "/admin/webhooks", testserver.JSON{"url": receiver.URL}, &made))
	path := fmt.Sprint("/admin/webhooks/", made.ID)
	d.post(d.host(), path+"/test", nil)
	d.await("webhook.pass")
	return path
}

func (d busyDay) race() {
	room := d.host().MakeRoom()
	games := d.StartRace(room, d.players...)
	for _, game := range games {
		game.Move("d")
	}
	d.await("journal.Compact")
	must.OK(d.T, games[0].Client.Ask(d.Ctx, protocol.Request{Type: "room", Room: room, Resume: true}, "room", nil))
	games[0].Move("resign")
	d.Clock.Advance(130 * time.Second) // the host may now end the race, and the server does not yet close it by itself
	d.host().Refresh().Join(room)
	d.post(d.host(), "/rooms/"+room+"/end", nil)
	games[1].RenewToken().Move("d") // its node learns of the close from the database
	d.post(d.players[1], "/rooms/"+room+"/leave", nil)
	for _, game := range games {
		game.Close()
	}
}

func (d busyDay) tournament() {
	id := d.host().MakeTournament(testserver.JSON{"games": []string{"lucas"}})
	for _, p := range d.players {
		p.InTournament(id, "join")
	}
	d.players[1].InTournament(id, "leave", "join")
	d.post(d.host(), "/tournaments/"+id+"/remove", testserver.JSON{"player": 2})
	d.post(d.host(), "/tournaments/"+id+"/readmit", testserver.JSON{"player": 2})
	d.players[1].InTournament(id, "join")
	d.host().InTournament(id, "start")
	for _, game := range d.OpenRound(id, d.players...) {
		game.Move("d", "resign")
		game.Close()
	}
	d.host().AwaitTournament(id, "finished")
	d.host().InTournament(d.host().MakeTournament(nil), "cancel")
}

func (d busyDay) league() {
	path := "/leagues/" + d.host().MakeLeague(nil)
	d.post(d.host(), path+"/teams", testserver.JSON{"name": "Reds"})
	team := testserver.Get[struct{ Teams []struct{ Team any } }](d.host(), path).Teams[0].Team
	for _, p := range d.players[1:] {
		d.post(p, path+"/join", nil)
		d.post(d.host(), path+"/members/"+p.Name, testserver.JSON{"team": team})
	}
	d.do(d.host(), http.MethodDelete, fmt.Sprint(path, "/teams/", team), nil)
	d.post(d.players[1], path+"/leave", nil)
	d.do(d.host(), http.MethodDelete, path+"/members/"+d.last().Name, nil)
	d.do(d.host(), http.MethodDelete, path, nil)
}

// daily has everybody play, the last player win and be reported and challenged, and the day close.
func (d busyDay) daily() {
	for _, p := range d.players[:len(d.players)-1] {
		p.Play(testserver.Daily).Move("d")
		p.Play(testserver.Daily).Move("resign")
	}
	d.coach()
	winner := d.last().Play(testserver.Daily)
	winner.Win()
	won := winner.State.Attempt
	d.Eventually("all games are checked", func() bool { return len(must.Get(d.Store().UncheckedAttempts(d.Ctx, 1))) == 0 })
	challenge := d.last().MakeChallenge(won)
	for _, p := range d.players[:len(d.players)-1] {
		d.post(p, "/attempts/"+won+"/report", testserver.JSON{"reason": "Too good"})
		d.post(p, "/challenges/"+challenge+"/accept", nil)
	}
	d.post(d.host(), "/admin/cases/"+won+"/ruling", testserver.JSON{"ruling": "struck"})
	d.Clock.Set(testserver.Tomorrow + " 12:00")
	d.await("deals.CloseDue")
	for _, p := range d.players {
		p.Refresh()
	}
}

// coach asks for a hint in a practice game, and then for the game's review and report.
func (d busyDay) coach() {
	game := d.host().Play(protocol.Request{Practice: testserver.Game})
	game.Advice("hint")
	game.Move("d", "resign")
	d.post(d.host(), "/attempts/"+game.State.Attempt+"/review", nil)
	d.post(d.host(), "/attempts/"+game.State.Attempt+"/analysis", nil)
}

func (d busyDay) club() {
	d.post(d.host(), "/admin/club", testserver.JSON{"name": "The club", "colour": "#1a3a80", "notice": "Tea at five"})
	d.post(d.host(), "/admin/voided-days/"+testserver.Today, testserver.JSON{"reason": "A storm"})
	d.post(d.host(), "/admin/invites", testserver.JSON{"label": "The office", "max_uses": 10, "days": 7})
}

// accounts gives a guest and the last player as many games and rooms as there are players, and then changes them.
func (d busyDay) accounts() {
	guest := d.Guest()
	for _, p := range d.players {
		room := p.MakeRoom()
		for _, member := range []*testserver.Player{guest, d.last()} {
			member.Join(room).Play(protocol.Request{Practice: testserver.Game}).Move("d")
		}
	}
	must.OK(d.T, guest.LogIn(d.Ctx, d.last().Name, testserver.Password))
	path := fmt.Sprint("/admin/players/", d.AccountID(d.last().Name))
	d.post(d.host(), path+"/name", testserver.JSON{"name": "Renamed"})
	d.post(d.host(), path+"/reset", nil)
	d.post(d.players[1], "/auth/logout-all", nil)
	renamed := d.LogIn("Renamed")
	for i := range min(len(d.players)/2, 3) {
		renamed.MakeBot(fmt.Sprint("Bot", i)).Play(testserver.Daily).Move("d")
	}
	d.post(d.host(), path+"/ban", nil)
	d.do(d.host(), http.MethodDelete, path+"/ban", nil)
	d.post(d.host(), path+"/organiser", nil)
	renamed = d.LogIn("Renamed")
	d.post(renamed, "/me/password", testserver.JSON{"current": testserver.Password, "password": "another long password"})
	d.do(d.Anonymous(), http.MethodPost, "/auth/login", testserver.JSON{"name": "Renamed", "password": "another long password"})
	d.do(renamed, http.MethodDelete, "/me", testserver.JSON{"password": "another long password"})
}

// signOn has a guest with many games and rooms become a player by single sign-on, and another join that player.
func (d busyDay) signOn() {
	provider := oidctest.Start()
	defer provider.Close()
	provider.AllowReturnTo(d.URL + "/sso")
	provider.PutUser("new", oidctest.User{Name: "Newcomer", Email: "newcomer@office.test"})
	d.post(d.host(), "/admin/sso", testserver.JSON{
		"issuer": provider.URL, "client_id": oidctest.ClientID, "client_secret": oidctest.ClientSecret, "name": "Office",
	})
	for _, name := range []string{"Newcomer", ""} {
		guest := d.Guest()
		for range d.players {
			guest.Join(d.host().MakeRoom()).Play(protocol.Request{Practice: testserver.Game}).Move("d")
		}
		var started struct{ URL string }
		must.OK(d.T, guest.Do(d.Ctx, http.MethodPost, "/auth/sso/start", nil, &started))
		answer := provider.Visit(started.URL, "new")
		d.post(guest, "/auth/sso/finish", answer)
		must.OK(d.T, guest.SignIn(d.Ctx, "/auth/sso/login", testserver.JSON{"state": answer["state"], "name": name}))
	}
}
