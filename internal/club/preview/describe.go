package preview

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/platform/words"
	"github.com/sesame/sesame/internal/race/deals"
	"github.com/sesame/sesame/internal/race/movelog"
	"github.com/sesame/sesame/internal/race/play"
	"github.com/sesame/sesame/leaderboard"
)

const maxRows = 5

// Describer makes the card of one page.
type Describer func(context.Context) (Card, error)

// For returns the Describer of a page's path, as in the client's routes, or nil if the club's own card serves.
func (s *Service) For(page string) Describer {
	parts := append(strings.Split(strings.Trim(page, "/"), "/"), "", "")
	describe := map[string]func(context.Context, string) (Card, error){
		"board":  func(ctx context.Context, game string) (Card, error) { return s.board(ctx, game, parts[2]) },
		"replay": s.Result, "watch": s.Result, "room": s.room, "challenges": s.challenge, "tournament": s.tournament,
	}[parts[0]]
	if describe == nil {
		return nil
	}
	return func(ctx context.Context) (Card, error) { return describe(ctx, parts[1]) }
}

// blank returns a card with the club's name and looks, which even a private club shows to anyone.
func (s *Service) blank() Card {
	club := s.config.Settings.Current()
	return Card{Club: cmp.Or(club.Name, "Sesame"), Colour: club.Colour, Logo: club.Logo}
}

// Club returns the card of the club itself. It names no player, and needs no database.
func (s *Service) Club() Card {
	c := s.blank()
	c.Title, c.Description = c.Club, "One deal of two-deck solitaire a day, the same for everyone. Race it."
	c.Eyebrow, c.Heading, c.Figure, c.Detail = "Two-deck solitaire", "One deal a day", "Race it", "The same cards for everyone"
	return c
}

// joined puts a dot between those parts that are not empty.
func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// when returns a text if a condition holds.
func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

// score is a win's time, or else how far a game has come.
func score(won bool, timeMS int64, home int) string {
	if won {
		return words.Clock(timeMS)
	}
	return fmt.Sprint(home, " home")
}

func entryRows(entries []leaderboard.Entry) (rows []Row) {
	for _, e := range entries[:min(maxRows, len(entries))] {
		rows = append(rows, Row{e.Rank, e.Won && !e.Assisted, e.Name, joined(when(e.Assisted, "assisted"), score(e.Won, e.TimeMS, e.Home))})
	}
	return rows
}

func (s *Service) board(ctx context.Context, game, day string) (Card, error) {
	deal, err := s.config.Daily.Deal(ctx, cmp.Or(game, s.config.Daily.Games()[0].ID), day)
	if err != nil {
		return Card{}, err
	}
	board, err := s.config.Standings.Current(ctx, deal.ID)
	if err != nil {
		return Card{}, err
	}
	top := board.Page(leaderboard.ByTime, 0, maxRows)
	c := s.blank()
	c.Eyebrow, c.Heading, c.Rows = words.Day(deal.Day), deal.Game.Name, entryRows(top.Entries)
	c.Figure = words.Number(top.Finishers) + " of " + words.Number(top.Total) + " won"
	if top.Total == 0 {
		c.Figure = cmp.Or(when(deal.Closed, "Nobody played"), "First place is free")
	}
	c.Detail = joined(cmp.Or(when(deal.Closed, "Final board"), "The race is on"), deal.Grade, fmt.Sprint("par ", deal.Par))
	c.Title, c.Description = c.Heading+", "+c.Eyebrow, c.Figure+"."
	if winner := board.Winner(); winner != nil && !winner.Assisted {
		c.Description += fmt.Sprintf(" The fastest is %s, in %s.", winner.Name, words.Clock(winner.TimeMS))
	}
	return c, nil
}

// Result returns the card of an attempt.
func (s *Service) Result(ctx context.Context, attempt string) (Card, error) {
	a, err := s.config.Play.Attempt(ctx, attempt)
	if err != nil {
		return Card{}, err
	}
	game, err := play.Summarise(&a, play.Player{})
	if err != nil {
		return Card{}, err
	}
	c := s.blank()
	c.Progress, err = movelog.Trace(a.Deal.Cards(), a.Log)
	if err != nil {
		return Card{}, err
	}
	var rank string
	if a.Ranked && !game.Late {
		board, err := s.config.Standings.BoardOf(ctx, &a)
		if err != nil {
			return Card{}, err
		}
		if standing := board.Standing(attempt); standing != nil && standing.Total > 1 {
			rank = fmt.Sprint(words.Ordinal(standing.Rank), " of ", words.Number(standing.Total), when(a.Bot, " bots"))
		}
	}
	var medal string
	if game.Status == engine.Won {
		pacers, err := s.config.Pacers.Runs(ctx, &a.Deal)
		if err != nil {
			return Card{}, err
		}
		medal = string(pacers.Medal(&a))
	}
	occasion := map[string]string{"daily": words.Day(game.Day), "room": "race", "practice": "practice"}[game.Kind]
	c.Eyebrow, c.Heading = joined(when(game.Bot, "A bot"), when(game.Pacer, "A computer"), a.Deal.Game.Name, occasion), game.Name
	c.Figure = fmt.Sprint(game.Home, " of ", engine.Cards, " home")
	if game.Status == engine.Won {
		c.Figure = "Won in " + words.Clock(game.TimeMS)
	}
	c.Detail = joined(rank, when(medal != "", medal+" medal"), words.Count(game.Moves, "move"), when(game.FirstTry, "first try"), when(game.Assisted, "assisted"),
		when(!game.Status.Ended(), "unfinished"), when(game.Late, "after the close"), when(game.Held, "held"), when(game.Struck, "struck"))
	c.Title, c.Description = c.Heading+when(game.Bot, " (bot)")+": "+c.Figure, joined(c.Eyebrow, c.Detail)
	return c, nil
}

func (s *Service) room(ctx context.Context, id string) (Card, error) {
	view := s.config.Rooms.View(id)
	if err := view.Refresh(ctx, true); err != nil {
		return Card{}, err
	}
	room := view.Shared
	game, err := deals.ParseGame(room.Game)
	c := s.blank()
	c.Eyebrow, c.Heading, c.Figure = "A private race", game.Name, "Come and race"
	c.Detail = joined(words.Count(len(room.Members), "player")+" in the room", room.Grade)
	if room.Phase == "podium" {
		c.Rows = entryRows(room.Entries)
	} else {
		for _, m := range room.Members[:min(maxRows, len(room.Members))] {
			c.Rows = append(c.Rows, Row{Name: m.Name, Score: when(m.Host, "host")})
		}
	}
	c.Title, c.Description = "Come and race at "+game.Name, "Everyone gets the same cards, and the fastest wins."
	return c, err
}

func (s *Service) challenge(ctx context.Context, id string) (Card, error) {
	view, err := s.config.Challenges.View(ctx, id, 0)
	if err != nil {
		return Card{}, err
	}
	game, err := deals.ParseGame(view.Game)
	c := s.blank()
	c.Eyebrow, c.Heading, c.Figure = joined("A challenge", game.Name), view.Challenger.Name, "Can you win first?"
	c.Detail = joined("The same cards", view.Grade)
	if r := view.Challenger.Result; r != nil && r.Over && !r.Held && !r.Struck {
		c.Figure = "Beat " + score(r.Status == engine.Won, r.TimeMS, r.Home)
		c.Detail = joined(c.Detail, words.Count(r.Moves, "move"), when(r.Assisted, "assisted"))
	}
	c.Title, c.Description = c.Heading+" challenges you at "+game.Name, joined(c.Figure, c.Detail)
	return c, err
}

func (s *Service) tournament(ctx context.Context, id string) (Card, error) {
	t, err := s.config.Tournaments.Get(ctx, id, 0)
	if err != nil {
		return Card{}, err
	}
	c := s.blank()
	c.Eyebrow, c.Heading = "Tournament", t.Name
	c.Detail = joined(words.Count(t.RoundCount, "round"), words.Count(t.Players, "player"))
	switch {
	case t.Phase == "finished" && t.Round == 0:
		c.Figure = "Called off"
	case t.Phase == "finished":
		c.Figure = "Final standings"
	case t.Phase != "lobby":
		c.Figure = fmt.Sprintf("Round %d of %d", t.Round, t.RoundCount)
	case t.StartsAt.IsZero():
		c.Figure = "Open to enter"
	default:
		c.Figure = t.StartsAt.In(s.config.Settings.Calendar().Zone()).Format("Mon 2 Jan, 15:04 MST")
	}
	for _, line := range t.Standings[:min(maxRows, len(t.Standings))] {
		row := Row{Name: line.Name + when(line.Pacer > 0, " (computer)")}
		if t.Standings[0].Points > 0 {
			row.Rank, row.Scored, row.Score = line.Rank, line.Points > 0, words.Count(line.Points, "pt")
		}
		c.Rows = append(c.Rows, row)
	}
	c.Title, c.Description = t.Name, joined("A solitaire tournament", c.Figure, c.Detail)
	return c, nil
}
