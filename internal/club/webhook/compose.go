package webhook

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/platform/words"
	"github.com/sesame/sesame/internal/race/calendar"
	"github.com/sesame/sesame/internal/store"
	"github.com/sesame/sesame/leaderboard"
)

// A message is made of what a board shows to anyone, so it can hold no card, seed or line.

var medals = []string{"🥇", "🥈", "🥉"}

// errNotYet has a message wait for the fair-play check, so that it never names a copy as a winner.
var errNotYet = errors.New("games are still being checked")

// skipError says why there is nothing to send.
type skipError string

func (e skipError) Error() string { return string(e) }

// composer writes one message. Its methods take the delivery's subject.
type composer struct {
	*Config
	site string
	message
}

// body returns what is sent for a delivery.
func (s *Service) body(ctx context.Context, w store.Webhook, d store.Delivery) (string, error) {
	c := &composer{Config: &s.config, site: w.Site}
	if c.PublicURL != nil {
		c.site = c.PublicURL.String()
	}
	compose := map[store.Announcement]func(context.Context, string) error{
		store.AnnounceDayOpened: c.dayOpened, store.AnnounceDayClosed: c.dayClosed, store.AnnounceLeader: c.leader, store.AnnounceHeldWin: c.heldWin,
		store.AnnounceTournamentStarted: c.tournamentStarted, store.AnnounceTournamentFinished: c.tournamentFinished, store.AnnounceTest: c.test,
	}[d.Kind]
	f, known := formats[w.Format]
	if compose == nil || !known {
		return "", skipError("Only a later release can send this")
	}
	err := compose(ctx, d.Subject)
	if apierr.Is(err, apierr.NotFound) || apierr.Is(err, apierr.UnknownGame) {
		return "", skipError("What it told of is gone")
	}
	if err != nil {
		return "", err
	}
	c.data["url"] = c.link
	body, err := json.Marshal(f.encode(d, c.message))
	return string(body), err
}

func (c *composer) linkTo(path, text string) { c.link, c.linkText = c.site+path, text }

func (c *composer) waitForChecks(ctx context.Context, dayOrTournament string) error {
	waiting, err := c.Store.AwaitsChecks(ctx, dayOrTournament)
	if waiting {
		return errNotYet
	}
	return err
}

func (c *composer) test(context.Context, string) error {
	club := cmp.Or(c.Settings.Current().Name, "Sesame")
	c.data = object{"club": club}
	c.say("This is a test from %s. The club’s news will come here.", typed(club))
	c.linkTo("/", "Open the club")
	return nil
}

func (c *composer) dayOpened(ctx context.Context, day string) error {
	today, deals, err := c.Daily.Today(ctx)
	if err != nil {
		return err
	}
	if string(today) != day {
		return skipError("The day was over")
	}
	c.say("The race is on for %s.", words.Day(day))
	dailies := []object{}
	for _, d := range deals {
		c.say("%s: %s, par %d", d.Game.Name, d.Grade, d.Par)
		dailies = append(dailies, object{"game": d.Game.ID, "grade": d.Grade, "par": d.Par, "closes_at": instant(d.ClosesAt)})
	}
	c.data = object{"day": day, "dailies": dailies}
	c.linkTo("/", "Play today’s deal")
	return nil
}

func (c *composer) dayClosed(ctx context.Context, day string) error {
	if err := c.waitForChecks(ctx, day); err != nil {
		return err
	}
	deals, err := c.Daily.Between(ctx, calendar.Day(day), calendar.Day(day))
	if err != nil {
		return err
	}
	c.say("The results for %s are in.", words.Day(day))
	dailies, most := []object{}, 0
	for _, d := range deals {
		board, err := c.Standings.Current(ctx, d.ID)
		if err != nil {
			return err
		}
		top := board.Page(leaderboard.ByTime, 0, len(medals))
		if top.Total == 0 {
			continue
		}
		c.say("\n%s: %s of %s won", d.Game.Name, words.Number(top.Finishers), words.Count(top.Total, "player"))
		for i, e := range top.Entries {
			if e.Won && !e.Assisted {
				c.say("%s %s in %s", medals[i], typed(e.Name), words.Clock(e.TimeMS))
			}
		}
		dailies = append(dailies, object{"game": d.Game.ID, "total": top.Total, "finishers": top.Finishers, "entries": top.Entries})
		if top.Total > most {
			most = top.Total
			c.linkTo("/board/"+d.Game.ID+"/"+day, "See the board")
		}
	}
	if len(dailies) == 0 {
		return skipError("Nobody played that day")
	}
	c.data = object{"day": day, "dailies": dailies}
	return nil
}

func (c *composer) leader(ctx context.Context, attempt string) error {
	a, err := c.Store.Attempt(ctx, attempt)
	if err != nil {
		return err
	}
	board, err := c.Standings.Current(ctx, a.Deal.ID)
	if err != nil {
		return err
	}
	leader := board.Winner()
	if leader == nil || leader.Attempt != attempt { // though whoever is ahead may yet be held
		return cmp.Or[error](c.waitForChecks(ctx, a.Deal.Day), skipError("They no longer led"))
	}
	c.data = object{"game": a.Deal.Game.ID, "day": a.Deal.Day, "entry": leader}
	c.say("%s takes the lead at %s, in %s and %s.", typed(leader.Name), a.Deal.Game.Name, words.Clock(leader.TimeMS), words.Count(leader.Moves, "move"))
	c.linkTo("/board/"+a.Deal.Game.ID+"/"+a.Deal.Day, "See the board")
	return nil
}

// heldWin keeps the player's name out of a chat, since a hold is not yet a finding against them.
func (c *composer) heldWin(ctx context.Context, attempt string) error {
	a, err := c.Store.Attempt(ctx, attempt)
	if err != nil {
		return err
	}
	if a.Hold != store.Held || a.Banned {
		return skipError("An organiser had dealt with it")
	}
	c.data = object{"game": a.Deal.Game.ID, "attempt": attempt, "name": a.Name, "time_ms": a.Score.TimeMS}
	if a.Deal.Day != "" {
		c.data["day"] = a.Deal.Day
	}
	c.say("A win at %s is held until an organiser has looked at it.", a.Deal.Game.Name)
	c.linkTo("/admin/fair-play", "Rule on it")
	return nil
}

func (c *composer) tournamentStarted(ctx context.Context, id string) error {
	t, err := c.Tournaments.Get(ctx, id, 0)
	if err != nil {
		return err
	}
	c.data = object{"tournament": id, "name": t.Name, "players": t.Players, "rounds": t.RoundCount}
	c.say("The tournament %s has begun, with %s and %s.", typed(t.Name), words.Count(t.Players, "player"), words.Count(t.RoundCount, "round"))
	c.linkTo("/tournament/"+id, "Follow it")
	return nil
}

func (c *composer) tournamentFinished(ctx context.Context, id string) error {
	if err := c.waitForChecks(ctx, id); err != nil {
		return err
	}
	t, err := c.Tournaments.Get(ctx, id, 0)
	if err != nil {
		return err
	}
	podium := slices.Clone(t.Standings[:min(len(medals), len(t.Standings))])
	c.say("The tournament %s is over, after %s.", typed(t.Name), words.Count(t.Round, "round"))
	for i := range podium {
		line := &podium[i]
		line.Results = nil
		switch {
		case line.Points == 0:
		case line.Pacer > 0:
			c.say("%s %s, a computer, with %s", medals[i], line.Name, words.Count(line.Points, "point"))
		default:
			c.say("%s %s with %s", medals[i], typed(line.Name), words.Count(line.Points, "point"))
		}
	}
	c.data = object{"tournament": id, "name": t.Name, "ending": t.Ending, "rounds": t.Round, "total": t.Total, "standings": podium}
	c.linkTo("/tournament/"+id+"/results", "See the results")
	return nil
}
