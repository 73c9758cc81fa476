package showcase_test

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/club/settings"
	"github.com/sesame/sesame/internal/race/calendar"
	"github.com/sesame/sesame/internal/race/challenge"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/internal/testutil/testserver"
	"github.com/sesame/sesame/realtime/protocol"
)

var players = flag.Int("players", -1, "serve a club with this many players, until standard input ends")

const (
	today = calendar.Day("2026-03-31") // the seventh day that has dailies
	now   = string(today) + " 17:30"
	hero  = "Ada" // through whose eyes most pages are seen
)

// club is a server, and the ids that its pages' addresses need.
type club struct {
	*testserver.Server
	sql      *sql.DB
	random   *rand.Rand
	accounts []int64 // the hero's first
	ids      map[string]string
}

// TestServe prints one line of JSON when the club is ready: its address, and the ids. It then moves the clock by
// each duration that it reads, such as "5s", or seals the deals on reading "seal", and answers "ok".
func TestServe(t *testing.T) {
	if *players < 0 {
		t.Skip("it serves only when given -players")
	}
	s := testserver.New(t, func(s *testserver.Server) { s.Config.Games, s.Config.NoNewDeals = engine.Games(), true })
	c := &club{s, s.SQL(), rand.New(rand.NewPCG(1, 2)), nil, map[string]string{"url": s.URL, "password": testserver.Password}}
	c.addPacers()
	if *players > 0 {
		c.addPlayers(*players)
		c.addDailies()
	}
	if *players > 1 {
		c.addLateWin()
	}
	s.Clock.Set(now)
	s.Restart()
	s.Eventually("the past days have closed", func() bool { return c.daily("lucas", today.Add(-1)).Closed })
	if *players > 2 {
		c.addEvents()
	}
	must.OK(t, json.NewEncoder(os.Stdout).Encode(c.ids))
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		if input.Text() == "seal" {
			s.ChangeSettings(func(club *settings.Settings) { club.SealUntilClose = true })
		} else {
			s.Clock.Advance(must.Get(time.ParseDuration(input.Text())))
		}
		fmt.Println("ok")
	}
}

func (c *club) daily(game string, day calendar.Day) store.Deal {
	return must.Get(c.Store().Daily(c.Ctx, game, string(day)))
}

func (c *club) addPacers() {
	deals := must.Get(c.Store().DealsLackingPacers(c.Ctx))
	for _, deal := range deals {
		if deal.Day <= string(today) && deal.Purpose != store.Reserve {
			c.AddPacers(deal, 412_380*time.Millisecond, 638_115*time.Millisecond, 1_016_742*time.Millisecond)
		}
	}
}

var (
	firstNames = []string{
		hero, "Bo", "Carmen", "Dmitri", "Esi", "Farid", "Grace", "Hana", "Ivo", "Jun", "Kofi", "Léa", "Mateo", "Noor", "Olu", "Priya",
		"Quinn", "Rosa", "Sven", "Tomás", "Uma", "Vik", "Wanjiru", "Xin", "Yusuf", "Zoë", "Maximiliana", "Bartholomew",
	}
	initials = []rune("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
)

func nameOf(i int) string {
	name, round := firstNames[i%len(firstNames)], i/len(firstNames)
	switch {
	case round == 0:
		return name
	case round <= len(initials):
		return fmt.Sprintf("%s %c", name, initials[round-1])
	}
	return fmt.Sprint(name, " ", round)
}

// loggingIn is how many of the players have a real account, which events need. The rest are only rows.
const loggingIn = 24

func (c *club) addPlayers(n int) {
	c.Organiser(hero)
	for i := range min(n, loggingIn) {
		if i > 0 {
			c.Register(nameOf(i))
		}
		c.accounts = append(c.accounts, c.AccountID(nameOf(i)))
	}
	must.OK(c.T, c.Store().Write(c.Ctx, func(ctx context.Context, tx *store.Tx) error {
		for i := loggingIn; i < n; i++ {
			name := nameOf(i)
			id, err := tx.AddAccount(ctx, store.Credentials{Name: store.Name{Shown: name, Key: name, Fold: name}, Password: "none"}, c.Clock.Now().UnixMilli())
			if err != nil {
				return err
			}
			c.accounts = append(c.accounts, id)
		}
		return nil
	}))
}

func at(day calendar.Day, clock string) time.Time {
	return must.Get(time.Parse("2006-01-02 15:04", string(day)+" "+clock))
}

// addDailies gives the hero a streak, and one game of each kind of ending today. Her Lucas is left to play.
func (c *club) addDailies() {
	others := c.accounts[1:]
	for back := 6; back > 0; back-- {
		day := today.Add(-back)
		games := c.crowd(others[:min(len(others), 60)], at(day, "19:00"), false)
		if back != 5 {
			games = append(games, game{player: c.accounts[0], ends: at(day, "08:30"), minutes: 8.1 + 0.73*float64(back), share: 1, undos: back})
		}
		c.store(c.daily("lower-48", day), games...)
	}
	own := func(id, name string, g game) {
		g.player = c.accounts[0]
		c.ids[id] = c.store(c.daily(name, today), g)[0]
	}
	own("win", "lower-48", game{ends: at(today, "08:30"), minutes: 7.6213, share: 1})
	own("loss", "limited", game{ends: at(today, "09:00"), minutes: 6.2, share: 0.45, resigns: true})
	own("assisted", "forty-thieves", game{ends: at(today, "09:30"), minutes: 12.8041, share: 1, helped: true})
	limited := c.crowd(others[:min(len(others), 80)], at(today, "17:00"), false)
	if len(limited) > 1 {
		limited = slices.Delete(limited, 1, 2) // the third player has no win today, so her streak is at stake
	}
	c.store(c.daily("limited", today), limited...)
	if ids := c.store(c.daily("lower-48", today), c.crowd(others, at(today, "17:30"), true)...); len(ids) > 1 {
		c.ids["live"] = ids[1]
		c.ids["held"] = c.store(c.daily("lucas", today), game{player: others[0], ends: at(today, "10:00"), minutes: 0.41, share: 1, held: true})[0]
	}
}

// addLateWin has the second player begin yesterday's Lucas just before midnight, and win it after the close.
func (c *club) addLateWin() {
	yesterday := today.Add(-1)
	c.Clock.Set(string(yesterday) + " 23:58")
	c.Restart()
	socket := c.LogIn(nameOf(1)).Play(protocol.Request{Type: "play", Daily: "lucas"})
	attempt := socket.State.Attempt
	line := c.WinningLine(attempt)
	c.Clock.Advance(4 * time.Minute)
	socket.PlayLine(line[:len(line)/2])
	c.Clock.Set(string(today) + " 01:10")
	c.Restart()
	c.Eventually("yesterday has closed", func() bool { return c.daily("lucas", yesterday).Closed })
	c.LogIn(nameOf(1)).Play(testserver.Resume(attempt)).PlayLine(line[len(line)/2:])
	c.ids["late"] = attempt
}

// crowd makes a game for each player, which has ended by a time. If live, one in twelve is still being played.
func (c *club) crowd(accounts []int64, by time.Time, live bool) (games []game) {
	for i, account := range accounts {
		g := game{player: account, share: 1, undos: c.random.IntN(4) * c.random.IntN(15)}
		g.ends = by.Add(-time.Duration(1+c.random.IntN(500)) * time.Minute)
		g.minutes = 5.2 + 3*c.random.ExpFloat64() + 3*c.random.ExpFloat64() + 2*c.random.Float64()
		switch {
		case i == 0:
			g.minutes = 7.1337
		case live && i%12 == 1:
			g.ends, g.share = by, 0.4+0.55*c.random.Float64()
		case i%5 == 3:
			g.share, g.resigns = 0.2+0.5*c.random.Float64(), true
		}
		games = append(games, g)
	}
	return games
}

// addEvents plays a room's race and a tournament, and leaves a league, a challenge and tonight's tournament waiting.
func (c *club) addEvents() {
	var members []*testserver.Player
	for i := range min(len(c.accounts), loggingIn) {
		members = append(members, c.LogIn(nameOf(i)))
	}
	ada, bo := members[0], members[1]
	c.ids["league"] = ada.MakeLeague(nil)
	c.ids["lobby"] = bo.MakeTournament(testserver.JSON{"name": "Tuesday night", "listed": true, "starts_at": at(today, "19:00")})
	c.ids["tournament"] = ada.MakeTournament(testserver.JSON{"name": "Spring cup", "listed": true, "games": []string{testserver.Game}})
	for _, p := range members {
		p.InTournament(c.ids["lobby"], "join")
		p.InTournament(c.ids["tournament"], "join")
		must.OK(c.T, p.Post("/leagues/"+c.ids["league"]+"/join", testserver.JSON{}))
	}

	// The races are run on a clock that is put back, so that it ends where it began.
	c.Clock.Set(string(today) + " 17:22")
	ada.InTournament(c.ids["tournament"], "start")
	c.race(c.OpenRound(c.ids["tournament"], members...))
	ada.AwaitTournament(c.ids["tournament"], "finished")
	c.Clock.Set(string(today) + " 17:22")
	c.ids["room"] = ada.MakeRoom()
	c.race(c.StartRace(c.ids["room"], members[:min(len(members), 8)]...))

	c.Clock.Set(string(today) + " 17:22")
	practice := bo.Play(testserver.Winnable)
	c.race([]*testserver.Socket{practice})
	c.ids["challenge"] = bo.MakeChallenge(practice.State.Attempt)
	must.OK(c.T, ada.Post("/challenges/"+c.ids["challenge"]+"/accept", nil))
	c.Clock.Set(string(today) + " 17:22")
	practice = ada.Play(protocol.Request{Type: "play", Practice: "lucas", Winnable: true})
	c.race([]*testserver.Socket{practice})
	c.ids["practice"] = practice.State.Attempt
	c.addMatch(members[2])
	if len(members) > 4 {
		c.addRunningRace(members[3], members[4])
	}
	c.Clock.Set(now)
}

// addMatch has a player take up the challenge, and lose it narrowly.
func (c *club) addMatch(p *testserver.Player) {
	c.Clock.Set(string(today) + " 17:22")
	var accepted challenge.View
	must.OK(c.T, p.Do(c.Ctx, http.MethodPost, "/challenges/"+c.ids["challenge"]+"/accept", nil, &accepted))
	socket := p.Play(protocol.Request{Type: "play", Deal: accepted.Deal})
	c.Clock.Advance(12 * time.Second)
	c.race([]*testserver.Socket{socket})
	c.ids["match"] = socket.State.Attempt
}

// addRunningRace leaves a room in which one player has won and the other plays on.
func (c *club) addRunningRace(winner, other *testserver.Player) {
	c.Clock.Set(string(today) + " 17:22")
	var made struct{ Room string }
	// The other races may have used up their game's fresh deals.
	must.OK(c.T, winner.Do(c.Ctx, http.MethodPost, "/rooms", testserver.JSON{"game": "forty-thieves"}, &made))
	c.ids["racing"] = made.Room
	sockets := c.StartRace(c.ids["racing"], winner, other)
	c.race(sockets[:1])
	sockets[1].PlayUntilHome(60)
}

// race has the first four players win within eight minutes, the first of them second, and the rest resign.
func (c *club) race(sockets []*testserver.Socket) {
	line := c.WinningLine(sockets[0].State.Attempt)
	var gestures []string
	for from, i := 0, 0; i < len(line); i++ {
		if line[i].String() == "d" || i-from == 8 || i == len(line)-1 {
			gestures, from = append(gestures, line[from:i+1].String()), i+1
		}
	}
	winners := sockets[:min(len(sockets), 4)]
	ticks := []int{84, 77, 91, 95}
	for tick := 1; tick <= 95; tick++ {
		c.Clock.Advance(4871 * time.Millisecond)
		for i, socket := range winners {
			socket.Move(gestures[socket.Seq():min(len(gestures), len(gestures)*tick/ticks[i])]...)
		}
	}
	for i, socket := range sockets[len(winners):] {
		socket.Move(gestures[:5+i*2]...)
		socket.Move("resign")
	}
}
