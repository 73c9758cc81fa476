package board

import "github.com/sesame/sesame/engine"

// Pile names the cards of a pile, bottom to top. Within a [Table], two piles are equal exactly when
// they hold the same cards. The zero value is the empty pile.
type Pile uint32

// Link is a pile's top card and the pile beneath it. Piles form a tree that grows as a search meets
// them, so a move changes two numbers and copies no card.
type Link struct {
	Hash   uint64
	Strays Cards  // the pile's cards that lie on one that is not their parent
	Suits  uint64 // the bits of [Board.Homes] for the suits of the pile's cards and of their parents
	Under  Pile
	Top    engine.Card
	Second engine.Card // the card under Top, or 0
	Height uint8
	Breaks uint8       // how many strays there are
	Run    uint8       // how many cards at the top are built one on another
	Base   engine.Card // the highest of them
	Floor  engine.Card // the card under that, or 0
	built  [2]Pile     // this pile with a card built on it: no card takes more than two
}

// Link returns what a pile is made of.
func (t *Table) Link(p Pile) *Link { return &t.links[p] }

// build returns the pile that a legal move of c to p makes.
func (t *Table) build(p Pile, c engine.Card) Pile {
	if made := *t.slot(p, c); made != 0 {
		return made
	}
	made := t.link(p, c)
	*t.slot(p, c) = made
	return made
}

// slot returns where the tree notes the pile of c built on p.
func (t *Table) slot(p Pile, c engine.Card) *Pile {
	if p == 0 {
		return &t.lone[c&63]
	}
	return &t.links[p].built[c>>1&1] // this bit tells the two suits of a colour apart
}

// lay returns the pile of c on p, whether c was dealt there or built.
func (t *Table) lay(p Pile, c engine.Card) Pile {
	if p == 0 || t.Children[t.links[p].Top].Has(c) {
		return t.build(p, c)
	}
	for i, l := range t.links {
		if l.Under == p && l.Top == c {
			return Pile(i)
		}
	}
	return t.link(p, c)
}

func (t *Table) link(p Pile, c engine.Card) Pile {
	under := t.links[p]
	l := Link{
		Hash: Mix(under.Hash + uint64(c)), Strays: under.Strays, Under: p,
		Top: c, Second: under.Top, Height: under.Height + 1, Breaks: under.Breaks,
	}
	l.Suits = under.Suits | 0xffff<<(16*c.Suit())
	if t.Game.Build != engine.InSuit {
		l.Suits |= 0xffff<<(16*(c.Suit()^1)) | 0xffff<<(16*(c.Suit()^2))
	}
	l.Run, l.Base, l.Floor = 1, c, under.Top
	if t.Children[under.Top].Has(c) {
		l.Run, l.Base, l.Floor = under.Run+1, under.Base, under.Floor
	} else if p != 0 {
		l.Strays |= 1 << c
		l.Breaks++
	}
	t.links = append(t.links, l)
	return Pile(len(t.links) - 1)
}

// Mix scrambles x, one to one.
func Mix(x uint64) uint64 {
	x *= 0x9e3779b97f4a7c15
	x = (x ^ x>>31) * 0xbf58476d1ce4e5b9
	return x ^ x>>29
}
