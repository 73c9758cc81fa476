package preview

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"strconv"

	"github.com/disintegration/imaging"
	"github.com/fogleman/gg"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/internal/platform/words"
	"github.com/sesame/sesame/internal/race/movelog"
)

// The colours are those of the client's tokens.css.
const (
	paper      = "#fffdf8"
	onFelt     = "#fbf7ec"
	onFeltSoft = "#fbf7eccc"
	gold       = "#f0b940"
	ink        = "#1c2a25"
	inkSoft    = "#56615a"
	rule       = "#e0d7c2"
	shadow     = "#00000038"
)

// The words stand on the left, and a panel on the right.
const (
	margin     = 72.0
	wordsWidth = 530.0
	panelLeft  = 650.0
	panelWidth = Width - margin - panelLeft
	padding    = 32.0
	rowHeight  = 88.0
	logoSize   = 64
)

// painter draws one picture.
type painter struct {
	*gg.Context
	felt color.RGBA
}

// draw returns a card as a PNG. The logo is a PNG too, or nil.
func draw(c Card, logo []byte) ([]byte, error) {
	p := painter{gg.NewContext(Width, Height), feltOf(c.Colour)}
	p.background()
	if err := p.logo(logo); err != nil {
		return nil, err
	}
	p.write(style{display, 36, 26, "Sesame"}, onFelt, c.Club, margin+logoSize+20, margin+44, wordsWidth-logoSize-20)
	p.write(style{plain, 32, 24, ""}, onFeltSoft, c.Eyebrow, margin, 268, wordsWidth)
	p.write(style{display, 84, 34, "Solitaire"}, onFelt, c.Heading, margin, 362, wordsWidth)
	p.write(style{display, 60, 36, ""}, gold, c.Figure, margin, 448, wordsWidth)
	p.write(style{plain, 30, 20, ""}, onFeltSoft, c.Detail, margin, Height-margin-6, wordsWidth)
	switch {
	case len(c.Rows) > 0:
		p.rows(c.Rows)
	case len(c.Progress) > 1 && c.Progress[len(c.Progress)-1][0] > 0:
		p.chart(c.Progress)
	default:
		p.cardBacks()
	}
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, p.Image())
	return out.Bytes(), err
}

// feltOf darkens the club's colour until gold and white can be read on it.
func feltOf(hex string) color.RGBA {
	felt := color.RGBA{0x1a, 0x60, 0x49, 0xff}
	_, _ = fmt.Sscanf(hex, "#%02x%02x%02x", &felt.R, &felt.G, &felt.B) // with none, it stays green
	const brightest = 80
	brightness := 0.3*float64(felt.R) + 0.59*float64(felt.G) + 0.11*float64(felt.B)
	return darkened(felt, brightest/max(brightness, brightest))
}

func darkened(c color.RGBA, share float64) color.RGBA {
	return color.RGBA{uint8(float64(c.R) * share), uint8(float64(c.G) * share), uint8(float64(c.B) * share), c.A}
}

// background has flat colours, which take a fraction of a gradient's time and bytes.
func (p painter) background() {
	p.SetColor(darkened(p.felt, 0.82))
	p.Clear()
	p.SetColor(p.felt)
	p.DrawCircle(1110, Height/2, 420)
	p.Fill()
}

func (p painter) write(s style, colour, text string, x, y, width float64) {
	p.SetHexColor(colour)
	s.set(text, width).paint(p.Context, x, y)
}

// writeAt is write for a short text, of which a share lies to the left of x. It returns the text's width.
func (p painter) writeAt(size float64, colour, text string, x, y, share float64) float64 {
	l := style{plain, size, size, ""}.set(text, panelWidth)
	p.SetHexColor(colour)
	l.paint(p.Context, x-share*l.width(), y)
	return l.width()
}

func (p painter) logo(file []byte) error {
	if file == nil {
		p.arch(margin+logoSize/2, margin+logoSize/2, 1.3)
		return nil
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err == nil {
		p.DrawImageAnchored(imaging.Fit(picture, logoSize, logoSize, imaging.Lanczos), margin+logoSize/2, margin+logoSize/2, 0.5, 0.5)
	}
	return err
}

// arch draws Sesame's mark around a point: a seed in a doorway, as in icon.svg.
func (p painter) arch(x, y, scale float64) {
	p.Push()
	defer p.Pop()
	p.Translate(x, y)
	p.Scale(scale, scale)
	p.MoveTo(0, -24)
	p.CubicTo(3, -18, 17, -14, 17, 1)
	p.LineTo(17, 23)
	p.LineTo(-17, 23)
	p.LineTo(-17, 1)
	p.CubicTo(-17, -14, -3, -18, 0, -24)
	p.SetHexColor(onFelt)
	p.Fill()
	p.MoveTo(0, -9)
	p.CubicTo(4, -4, 8, 2, 8, 8)
	p.CubicTo(8, 18.6, -8, 18.6, -8, 8)
	p.CubicTo(-8, 2, -4, -4, 0, -9)
	p.SetHexColor("#d99a1f")
	p.Fill()
}

func (p painter) fillRounded(colour string, x, y, width, height, radius float64) {
	p.SetHexColor(colour)
	p.DrawRoundedRectangle(x, y, width, height, radius)
	p.Fill()
}

// panel draws a sheet of paper halfway down the right side, and returns where its top is.
func (p painter) panel(height float64) (top float64) {
	top = (Height - height) / 2
	p.fillRounded(shadow, panelLeft, top+8, panelWidth, height, 26)
	p.fillRounded(paper, panelLeft, top, panelWidth, height, 26)
	return top
}

func (p painter) rows(rows []Row) {
	const inset, left, right = 16, panelLeft + padding, panelLeft + panelWidth - padding
	top := p.panel(rowHeight*float64(len(rows))+2*inset) + inset
	for i, row := range rows {
		middle, nameLeft := top+rowHeight*(float64(i)+0.5), left
		if i > 0 {
			p.fillRounded(rule, left, middle-rowHeight/2-1, right-left, 2, 1)
		}
		rankColour := ink
		if row.Scored && row.Rank <= 3 {
			p.SetColor(p.felt)
			p.DrawRoundedRectangle(left, middle-24, 48, 48, 12)
			p.Fill()
			rankColour = onFelt
		}
		if row.Rank > 0 {
			p.writeAt(28, rankColour, strconv.Itoa(row.Rank), left+24, middle+10, 0.5)
			nameLeft += 64
		}
		scoreWidth := p.writeAt(27, inkSoft, row.Score, right, middle+10, 1)
		p.write(style{plain, 34, 25, "A player"}, ink, row.Name, nameLeft, middle+11, right-nameLeft-scoreWidth-16)
	}
}

// chart draws the cards home over a game's time.
func (p painter) chart(progress movelog.Progress) {
	const height, left, right = 420.0, panelLeft + padding, panelLeft + panelWidth - padding
	top := p.panel(height)
	ceiling, floor := top+92, top+height-68
	last := progress[len(progress)-1]
	x := func(ms int64) float64 { return left + (right-left)*float64(ms)/float64(last[0]) }
	y := func(home int64) float64 { return floor - (floor-ceiling)*float64(home)/engine.Cards }

	p.writeAt(27, ink, "Cards home", left, top+58, 0)
	p.writeAt(24, inkSoft, "0:00", left, floor+40, 0)
	p.writeAt(24, inkSoft, words.Clock(last[0]), right, floor+40, 1)
	for quarter := range int64(5) {
		p.fillRounded(rule, left, y(quarter*engine.Cards/4)-1, right-left, 2, 1)
	}
	for _, point := range progress {
		p.LineTo(x(point[0]), y(point[1]))
	}
	p.SetColor(p.felt)
	p.SetLineWidth(6)
	p.StrokePreserve()
	p.LineTo(right, floor)
	p.LineTo(left, floor)
	p.SetColor(color.NRGBA{p.felt.R, p.felt.G, p.felt.B, 40})
	p.Fill()
	p.SetHexColor(gold)
	p.DrawCircle(right, y(last[1]), 12)
	p.Fill()
}

// cardBacks fans out three cards, face down.
func (p painter) cardBacks() {
	const width, height, x, top = 230.0, 326.0, panelLeft + panelWidth/2 + 10, 140.0
	for _, degrees := range []float64{-15, 0, 15} {
		p.Push()
		p.RotateAbout(gg.Radians(degrees), x, top+height+190)
		p.fillRounded(shadow, x-width/2-3, top+3, width+6, height+6, 22)
		p.fillRounded(paper, x-width/2, top, width, height, 20)
		p.SetColor(darkened(p.felt, 0.62))
		p.DrawRoundedRectangle(x-width/2+12, top+12, width-24, height-24, 11)
		p.Fill()
		p.SetHexColor(gold)
		p.SetLineWidth(2)
		p.DrawRoundedRectangle(x-width/2+24, top+24, width-48, height-48, 6)
		p.Stroke()
		p.arch(x, top+height/2, 2.6)
		p.Pop()
	}
}
