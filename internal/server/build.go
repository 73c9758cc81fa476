package server

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"net/url"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/account/auth"
	"github.com/sesame/sesame/internal/account/oidc"
	"github.com/sesame/sesame/internal/club/admin"
	"github.com/sesame/sesame/internal/club/preview"
	"github.com/sesame/sesame/internal/club/settings"
	"github.com/sesame/sesame/internal/club/sso"
	"github.com/sesame/sesame/internal/club/webhook"
	"github.com/sesame/sesame/internal/platform/clock"
	"github.com/sesame/sesame/internal/platform/events"
	"github.com/sesame/sesame/internal/platform/solverpool"
	"github.com/sesame/sesame/internal/race/calendar"
	"github.com/sesame/sesame/internal/race/career"
	"github.com/sesame/sesame/internal/race/challenge"
	"github.com/sesame/sesame/internal/race/coach"
	"github.com/sesame/sesame/internal/race/daily"
	"github.com/sesame/sesame/internal/race/dealpool"
	"github.com/sesame/sesame/internal/race/fairplay"
	"github.com/sesame/sesame/internal/race/league"
	"github.com/sesame/sesame/internal/race/pacer"
	"github.com/sesame/sesame/internal/race/play"
	"github.com/sesame/sesame/internal/race/rooms"
	"github.com/sesame/sesame/internal/race/standings"
	"github.com/sesame/sesame/internal/race/tournament"
	"github.com/sesame/sesame/internal/server/https"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/realtime"
	"github.com/sesame/sesame/web"
)

const crowdedAt = 1000 // sockets, from which on the solver gets only idle time

// Config is what an operator chooses, and the clock.
type Config struct {
	DB, NATS       string
	Games          []engine.Game // this and the next four are [settings.Flags]
	Timezone       string
	Registration   auth.Registration
	Private        *bool
	SSO            oidc.Change
	PoolSize       int
	NoNewDeals     bool // for tests, which bring their own proved deals
	Keys           []string
	PublicURL      *url.URL
	TrustedProxies []netip.Prefix
	Unguarded      bool
	AllowCopies    bool                 // for tests of a guarded server, whose players all follow one line
	NoNewPacers    bool                 // spares the CPU in tests; runs that are stored are still served
	OnWrite        func(roundTrips int) // for tests: see [store.Store.OnWrite]
	Version        string
	Metrics        net.Listener // for metrics and profiles, if they are wanted; Serve closes it
	Log            *slog.Logger
	Clock          clock.Clock

	// AllowPrivateAddresses lets an address that an organiser types lead to this machine or its network.
	AllowPrivateAddresses bool

	// HTTPS turns on TLS, and then PublicURL and PlainHTTP must be given too. Serve closes that listener.
	HTTPS     *https.Config
	PlainHTTP net.Listener
}

// Open migrates the database and builds a server, whose Serve must then be called.
func Open(ctx context.Context, c Config) (*Server, error) {
	if _, err := calendar.ParseZone(c.Timezone); err != nil { // first, so that a typing slip leaves the database alone
		return nil, err
	}
	db, err := store.Open(ctx, c.DB, store.Server)
	if err != nil {
		return nil, err
	}
	if c.OnWrite != nil {
		db.OnWrite(c.OnWrite)
	}
	s := &Server{config: c, store: db, writes: &writeHealth{store: db, clock: c.Clock}, workers: solverpool.New(), stopNATS: func() {}}
	if err := s.build(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

// build makes each service, and subscribes those that keep something in memory to the events.
func (s *Server) build(ctx context.Context) error {
	c, db := &s.config, s.store
	var err error
	s.bus, err = events.NewBus(ctx, db.EventLog(), c.Log)
	if err != nil {
		return err
	}
	flags := settings.Flags{Games: c.Games, Timezone: c.Timezone, Registration: c.Registration, Private: c.Private, SSO: c.SSO}
	s.settings, err = settings.New(ctx, settings.Config{Store: db, Bus: s.bus, Flags: flags, Clock: c.Clock, Log: c.Log})
	if err != nil {
		return err
	}
	s.calendar = s.settings.Calendar()
	s.auth, err = auth.New(ctx, db, auth.Config{Policy: s.settings.AuthPolicy, Keys: c.Keys, Unguarded: c.Unguarded, Clock: c.Clock})
	if err != nil {
		return err
	}
	s.sso = sso.New(sso.Config{
		Store: db, Auth: s.auth, Settings: s.settings, Flags: c.SSO, Clock: c.Clock, Log: c.Log,
		AllowPrivateAddresses: c.AllowPrivateAddresses, Unguarded: c.Unguarded,
	})
	s.pool = dealpool.New(dealpool.Config{Store: db, Workers: s.workers, Calendar: s.calendar, Lineup: s.settings.Lineup, Size: c.PoolSize, Log: c.Log, Pacers: !c.NoNewPacers})
	s.pacers = pacer.New(pacer.Config{Store: db, Workers: s.workers, Calendar: s.calendar, Log: c.Log})
	dailies := daily.New(daily.Config{Store: db, Pool: s.pool, Calendar: s.calendar, Clock: c.Clock, Lineup: s.settings.Lineup})
	addressKey, err := s.addressKey(ctx)
	if err != nil {
		return err
	}
	s.play = play.New(play.Config{
		Store: db, Daily: dailies, Pool: s.pool, Workers: s.workers, Clock: c.Clock, Log: c.Log, Unguarded: c.Unguarded,
		SealUntilClose: func() bool { return s.settings.Current().SealUntilClose }, AddressKey: addressKey,
	})
	s.checker = fairplay.NewChecker(fairplay.Config{Store: db, Clock: c.Clock, Log: c.Log, FindCopies: !c.Unguarded && !c.AllowCopies})
	s.bus.Subscribe(s.checker.HandleEvents)
	s.standings = standings.New(standings.Config{Store: db, Bus: s.bus, Calendar: s.calendar, Clock: c.Clock})
	s.rooms = rooms.New(rooms.Config{Store: db, Pool: s.pool, Standings: s.standings, Clock: c.Clock, Unguarded: c.Unguarded})
	s.tournaments = tournament.New(tournament.Config{
		Store: db, Pool: s.pool, Standings: s.standings, Pacers: s.pacers, Calendar: s.calendar, Clock: c.Clock, Log: c.Log, Unguarded: c.Unguarded,
	})
	s.bus.Subscribe(s.tournaments.HandleEvents)
	s.hub = realtime.New(realtime.Config{
		Auth: s.auth, Daily: dailies, Play: s.play, Standings: s.standings, Rooms: s.rooms, Pacers: s.pacers, Tournaments: s.tournaments,
		Settings: s.settings, Clock: c.Clock, Log: c.Log, Unguarded: c.Unguarded,
	})
	s.leagues = league.New(league.Config{
		Store: db, Bus: s.bus, Daily: dailies, Standings: s.standings, Calendar: s.calendar, Clock: c.Clock, Unguarded: c.Unguarded,
	})
	s.bus.Subscribe(s.leagues.HandleEvents)
	challenges := challenge.New(challenge.Config{Store: db, Pool: s.pool, Calendar: s.calendar, Clock: c.Clock, Unguarded: c.Unguarded})
	s.webhooks = webhook.New(webhook.Config{
		Store: db, Settings: s.settings, Daily: dailies, Standings: s.standings, Tournaments: s.tournaments, Clock: c.Clock, Log: c.Log,
		Installation: s.auth.Installation(), PublicURL: c.PublicURL, AllowPrivate: c.AllowPrivateAddresses,
	})
	s.bus.Subscribe(s.webhooks.HandleEvents)
	previews := preview.New(preview.Config{
		Store: db, Settings: s.settings, Daily: dailies, Play: s.play, Pacers: s.pacers, Standings: s.standings, Rooms: s.rooms,
		Challenges: challenges, Tournaments: s.tournaments,
	})
	s.workers.Crowded = func() bool { return s.hub.Sockets() >= crowdedAt }
	var certificate func(context.Context) (web.Certificate, error)
	if c.HTTPS != nil {
		s.https, err = https.New(ctx, *c.HTTPS, db, c.Clock, c.Log)
		if err != nil {
			return err
		}
		certificate = func(ctx context.Context) (web.Certificate, error) {
			status, err := s.https.Status(ctx)
			return web.Certificate(status), err
		}
	}
	s.handler = web.New(web.Config{
		Store: db, Auth: s.auth, SSO: s.sso, Daily: dailies, Play: s.play, Standings: s.standings, Rooms: s.rooms, Hub: s.hub, Pacers: s.pacers,
		Career:   career.New(career.Config{Store: db, Daily: dailies, Standings: s.standings, Pacers: s.pacers, Calendar: s.calendar}),
		Coach:    coach.New(coach.Config{Store: db, Play: s.play, Workers: s.workers, Clock: c.Clock, Unguarded: c.Unguarded}),
		Settings: s.settings, Calendar: s.calendar, Clock: c.Clock, Log: c.Log, CheckWrites: s.writes.check, Certificate: certificate,
		Version: c.Version, PublicURL: c.PublicURL, TrustedProxies: c.TrustedProxies, Unguarded: c.Unguarded,
		Leagues: s.leagues, Challenges: challenges, Webhooks: s.webhooks, Previews: previews, Tournaments: s.tournaments,
	})
	s.bus.Subscribe(s.auth.HandleEvents, s.play.HandleEvents, s.standings.HandleEvents, s.hub.HandleEvents)
	s.settings.OnChange(s.pool.Wake, s.hub.CloseOutsiders)
	s.setupCode, err = admin.NewSetupLink(ctx, db, c.Clock.Now())
	if err != nil {
		return err
	}
	return s.connectNATS(ctx)
}

func (s *Server) connectNATS(ctx context.Context) error {
	if s.config.NATS == "" {
		return nil
	}
	// The cluster's name belongs to the database, so that installations may share a NATS server.
	cluster, err := s.fixedSetting(ctx, "cluster", rand.Text())
	if err != nil {
		return err
	}
	s.stopNATS, err = s.bus.ConnectNATS(s.config.NATS, cluster)
	return err
}

// addressKey is empty on an unguarded server, which has no use for addresses.
func (s *Server) addressKey(ctx context.Context) (fairplay.AddressKey, error) {
	if s.config.Unguarded {
		return "", nil
	}
	key, err := s.fixedSetting(ctx, "address_key", rand.Text())
	return fairplay.AddressKey(key), err
}

// fixedSetting returns a setting, which the first node to ask for it sets for good.
func (s *Server) fixedSetting(ctx context.Context, name, first string) (value string, err error) {
	err = s.store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		tx.InitSetting(name, first)
		value, err = tx.Setting(ctx, name)
		return err
	})
	return value, err
}
