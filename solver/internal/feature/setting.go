package feature

import "github.com/sesame/sesame/solver/internal/board"

// Setting is a board's foundations, stock and pass. Its methods hash all that a kind of features
// depends on, so that boards with an equal hash can share them.
type Setting struct{ homes, stock uint64 }

// SettingOf returns b's setting.
func SettingOf(b *board.Board) Setting {
	return Setting{b.Homes(), board.Mix(b.Stock().Hash() + uint64(b.Redeals))}
}

// Stock is the hash for [Reader.Stock].
func (s Setting) Stock() uint64 { return board.Mix(s.stock ^ s.homes) }

// Waste is the hash for [Reader.Waste].
func (s Setting) Waste(b *board.Board) uint64 { return s.Stock() + b.Left.Hash() }

// Pile is the hash for [Reader.Pile].
func (s Setting) Pile(l *board.Link) uint64 {
	return board.Mix(s.stock ^ l.Hash ^ s.homes&l.Suits)
}
