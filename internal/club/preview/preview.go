// Package preview is how a link to the club looks in a chat: a title, a sentence and a drawn picture.
//
// describe.go makes a [Card] of a page, from what its board or result shows to anyone. So a card can give away no
// playing card, move or seed. draw.go paints it, and text.go sets its words in whatever script they are.
package preview

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/sesame/sesame/internal/club/settings"
	"github.com/sesame/sesame/internal/platform/apierr"
	"github.com/sesame/sesame/internal/platform/throttle"
	"github.com/sesame/sesame/internal/race/challenge"
	"github.com/sesame/sesame/internal/race/daily"
	"github.com/sesame/sesame/internal/race/movelog"
	"github.com/sesame/sesame/internal/race/pacer"
	"github.com/sesame/sesame/internal/race/play"
	"github.com/sesame/sesame/internal/race/rooms"
	"github.com/sesame/sesame/internal/race/standings"
	"github.com/sesame/sesame/internal/race/tournament"
	"github.com/sesame/sesame/internal/store"
)

// The size of a picture, which is the one that chats show uncropped.
const (
	Width  = 1200
	Height = 630
)

const keptPictures = 128 // of about 80 KB each

// Card is all that a preview shows. Equal cards give the same picture.
type Card struct {
	// These are for the chat to set as text.
	Title, Description string

	Club, Colour, Logo string // as in the settings

	// The picture's left side, from top to bottom.
	Eyebrow, Heading, Figure, Detail string
	// Its right side has Rows, or else a chart of Progress, or else the backs of some cards.
	Rows     []Row
	Progress movelog.Progress
}

// Row is a line of a board.
type Row struct {
	Rank        int  // 0 if the rows are in no order
	Scored      bool // the first three stand out, if they have
	Name, Score string
}

// Hash changes whenever the picture does.
func (c *Card) Hash() string {
	data, _ := json.Marshal(c) // plain data cannot fail
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:10])
}

// Config is what a Service works with.
type Config struct {
	Store       *store.Store
	Settings    *settings.Service
	Daily       *daily.Service
	Play        *play.Service
	Pacers      *pacer.Service
	Standings   *standings.Service
	Rooms       *rooms.Service
	Challenges  *challenge.Service
	Tournaments *tournament.Service
}

// Service is safe for concurrent use. It does not ask whether the club is private: its caller must.
type Service struct {
	config   Config
	pictures *lru.Cache[string, []byte] // by their cards' hashes
	drawing  *throttle.Throttle
}

// New returns a Service.
func New(c Config) *Service {
	pictures, _ := lru.New[string, []byte](keptPictures) // it fails only for a size below 1
	return &Service{config: c, pictures: pictures, drawing: throttle.New()}
}

// Picture returns a card as a PNG. Pictures are drawn one at a time, so a crawler cannot take the cores from play.
func (s *Service) Picture(ctx context.Context, c Card) ([]byte, error) {
	hash := c.Hash()
	picture, drawn := s.pictures.Get(hash)
	if drawn {
		return picture, nil
	}
	var logo []byte
	var err error
	if c.Logo != "" {
		logo, err = s.config.Store.Logo(ctx, c.Logo)
	}
	if err != nil {
		return nil, err
	}
	err = s.drawing.Do(ctx, func() (err error) {
		picture, drawn = s.pictures.Get(hash) // a link that is posted is fetched by many at once
		if drawn {
			return nil
		}
		picture, err = draw(c, logo)
		if err == nil {
			s.pictures.Add(hash, picture)
		}
		return err
	})
	if err != nil && ctx.Err() != nil {
		return nil, apierr.New(apierr.Busy, "too many pictures are being drawn: try again in a moment")
	}
	return picture, err
}
