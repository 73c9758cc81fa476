package engine

// Stuck reports whether an unfinished game has no move now, and none after any draws and redeal
// still allowed. Two kinds of move do not count, since they can be taken straight back: a lone card
// to another empty pile, and a shift, which takes a card from its parent to an equal one. Shifts
// that lead to any other move do count.
func (p *Position) Stuck() bool {
	if p.Won() || p.canProgress() {
		return false
	}
	seen := map[Position]bool{*p: true}
	for open := []Position{*p}; len(open) > 0; open = open[1:] {
		for _, m := range open[0].Moves() {
			if !open[0].hasPile(m.From) || open[0].Top(m.To) == 0 {
				continue // all that is left besides is shifts
			}
			next := open[0]
			next.apply(m)
			if next.canProgress() {
				return false
			}
			if !seen[next] {
				seen[next] = true
				open = append(open, next)
			}
		}
	}
	return true
}

// canProgress reports whether there is a move that counts, now or by drawing.
func (p *Position) canProgress() bool {
	var home, parents cardSet // the cards that a foundation takes, and that a pile's top takes
	for suit, pair := range p.foundations {
		home |= setOf(NewCard(pair[0]+1, Suit(suit)), NewCard(pair[1]+1, Suit(suit)))
	}
	space := false
	for i := range p.game.Piles {
		parents |= p.game.children(p.Top(Pile(i)))
		space = space || p.heights[i] == 0
	}
	for i := range p.game.Piles {
		pile := p.pile(i)
		if len(pile) == 0 {
			continue
		}
		c, lone := pile[len(pile)-1], len(pile) == 1
		onParent := !lone && p.game.children(pile[len(pile)-2]).has(c)
		if home.has(c) || parents.has(c) && !onParent || space && !lone {
			return true
		}
	}
	reachable := p.talon[:p.talonSize]
	if p.passesLeft == 0 && p.turned > 0 {
		reachable = reachable[p.turned-1:]
	}
	return space && len(reachable) > 0 || setOf(reachable...)&(home|parents) != 0
}
