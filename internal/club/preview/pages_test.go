package preview_test

import (
	"html"
	"image/png"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sesame/sesame/internal/club/preview"
	"github.com/sesame/sesame/internal/club/settings"
	"github.com/sesame/sesame/internal/testutil/check"
	"github.com/sesame/sesame/internal/testutil/must"
	"github.com/sesame/sesame/internal/testutil/testserver"
)

func TestMain(m *testing.M) { testserver.Main(m) }

const name = `"><b>Zoë & 南`

var metaTag = regexp.MustCompile(`<meta property="og:(\w+)" content="([^"<>]*)"`)

// unfurl reads a page's tags, as a chat does.
func unfurl(srv *testserver.Server, page string) map[string]string {
	tags := map[string]string{}
	got := srv.Anonymous().Request(http.MethodGet, page, "")
	check.Equal(srv.T, "the status of "+page, got.StatusCode, http.StatusOK)
	for _, tag := range metaTag.FindAllStringSubmatch(got.Text, -1) {
		tags[tag[1]] = html.UnescapeString(tag[2])
	}
	return tags
}

func fetchPicture(srv *testserver.Server, address string, headers ...string) testserver.Response {
	return srv.Anonymous().Request(http.MethodGet, must.Get(url.Parse(address)).RequestURI(), "", headers...)
}

// linkedPages has a player win the daily, and returns a page of each kind with its title.
func linkedPages(srv *testserver.Server) (player *testserver.Player, attempt string, titles map[string]string) {
	player = srv.Register(name)
	attempt = player.WinDailyAt(testserver.Today+" 12:00", 5).Attempt
	tournament := player.MakeTournament(testserver.JSON{"name": name + " cup"})
	player.InTournament(tournament, "join")
	return player, attempt, map[string]string{
		"/board/limited/" + testserver.Today:           "Limited, Wednesday 25 March",
		"/replay/" + attempt:                           name + ": Won in 5:00",
		"/room/" + player.MakeRoom():                   "Come and race at Limited",
		"/challenges/" + player.MakeChallenge(attempt): name + " challenges you at Limited",
		"/tournament/" + tournament:                    name + " cup",
	}
}

func TestLinksHaveATitleAndAPicture(t *testing.T) {
	t.Parallel()
	testserver.OnBoth(t, func(t *testing.T, srv *testserver.Server) {
		_, _, titles := linkedPages(srv)
		for page, title := range titles {
			tags := unfurl(srv, page)
			check.DeepEqual(t, "the tags", []string{tags["title"], tags["url"]}, []string{title, srv.URL + page})
			got := fetchPicture(srv, tags["image"])
			check.Equal(t, "the picture's width", must.Get(png.DecodeConfig(strings.NewReader(got.Text))).Width, preview.Width)
			again := fetchPicture(srv, tags["image"], "If-None-Match", got.Header.Get("ETag"))
			check.Equal(t, "the status the second time", again.StatusCode, http.StatusNotModified)
		}

		before := unfurl(srv, "/board")
		check.Equal(t, "the board's description", before["description"], "1 of 1 won. The fastest is "+name+", in 5:00.")
		srv.Ban(name)
		after := unfurl(srv, "/board")
		check.Equal(t, "the picture has a new address", after["image"] != before["image"], true)
		for page := range titles {
			if tags := unfurl(srv, page); strings.HasPrefix(page, "/replay") || strings.HasPrefix(page, "/challenges") {
				check.Equal(t, "the title of a banned player's "+page, tags["title"], "Sesame")
			}
		}
		for _, page := range []string{"/", "/board/chess", "/board/limited/2099-01-01", "/replay/%00%ff", "/room/", "/challenges/from/x", `/x/%22%3E`} {
			check.Equal(t, "the title of "+page, unfurl(srv, page)["title"], "Sesame")
		}
	})
}

func TestAResultNamesItsMedal(t *testing.T) {
	t.Parallel()
	srv := testserver.New(t)
	game := srv.Register("North").Play(testserver.Daily)
	deal, _ := srv.DailyDeal(testserver.Today)
	srv.AddPacers(deal, 4*time.Minute, 8*time.Minute, 20*time.Minute)
	srv.Clock.Advance(5 * time.Minute)
	game.Win()
	if got := unfurl(srv, "/replay/"+game.State.Attempt)["description"]; !strings.Contains(got, " · silver medal · ") {
		t.Errorf("the description is %q", got)
	}
}

// Two clubs have different cards on the same day. If they get the same picture, it tells nothing of them.
func TestAPictureDoesNotDependOnTheDeal(t *testing.T) {
	t.Parallel()
	var pictures, deals []string
	for _, srv := range []*testserver.Server{testserver.New(t), testserver.New(t, testserver.SwapDailies)} {
		game := srv.Register("North").Play(testserver.Daily)
		game.Move("d", "d", "resign")
		deal, _ := srv.DailyDeal(testserver.Today)
		deals = append(deals, deal.Seed.String())
		tags := unfurl(srv, "/replay/"+game.State.Attempt)
		pictures = append(pictures, tags["title"]+tags["description"]+fetchPicture(srv, tags["image"]).Text)
	}
	check.Equal(t, "the deals differ and the previews do not", deals[0] != deals[1] && pictures[0] == pictures[1], true)
}

func TestLinksOfASiteUnderAPath(t *testing.T) {
	t.Parallel()
	srv := testserver.New(t, func(s *testserver.Server) { s.Config.PublicURL = must.Get(url.Parse("https://club.example/cards")) })
	tags := unfurl(srv, "/cards/board/limited")
	if !strings.HasPrefix(tags["image"], "https://club.example/cards/previews/board/limited.png?") {
		t.Errorf("the picture is at %s", tags["image"])
	}
	check.Equal(t, "its type", fetchPicture(srv, tags["image"]).Header.Get("Content-Type"), "image/png")
}

func TestAPrivateClubLeaksThroughNoLink(t *testing.T) {
	testserver.OnTwoNodes(t, func(t *testing.T, one, other *testserver.Server) {
		player, attempt, titles := linkedPages(one)
		one.ChangeSettings(func(s *settings.Settings) { s.EmbedSites = "https://intranet.example" })
		picture := unfurl(other, "/replay/"+attempt)["image"]
		paths := []string{
			must.Get(url.Parse(picture)).RequestURI(), "/embed/limited", "/api/v1/attempts/" + attempt + "/picture",
			"/api/v1/daily/limited/" + testserver.Today + "/leaderboard.csv", "/api/v1/standings/2026-03/csv",
		}
		for _, path := range paths { // which also leaves the picture in memory
			check.Equal(t, "while it is public, "+path, other.Anonymous().Request(http.MethodGet, path, "").StatusCode, http.StatusOK)
		}

		one.ChangeSettings(func(s *settings.Settings) { s.Private = true })
		home := unfurl(other, "/")
		for page := range titles {
			tags := unfurl(other, page)
			tags["url"] = home["url"]
			check.DeepEqual(t, "the tags of "+page, tags, home)
			paths = append(paths, "/previews"+page+".png")
		}
		for _, path := range paths {
			got := other.Anonymous().Request(http.MethodGet, path, "")
			if got.StatusCode < http.StatusBadRequest || !strings.Contains(got.Header.Get("Content-Security-Policy"), "frame-ancestors 'none'") {
				t.Errorf("%s answers an outsider with %d", path, got.StatusCode)
			}
		}
		check.Equal(t, "the club's own picture", fetchPicture(other, home["image"]).StatusCode, http.StatusOK)
		check.Equal(t, "a member's picture", player.Request(http.MethodGet, paths[2], "").Header.Get("Content-Type"), "image/png")
	})
}
