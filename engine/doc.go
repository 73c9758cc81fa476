// Package engine holds the rules of five two-deck solitaires of the Forty Thieves family.
//
// A [Game] and a [Seed] give a [Deal], a deal starts a [Position], and a [Move] changes one.
// A [Table] adds what a player has besides: undo, restart, auto complete and resigning.
//
// The package has no clock, I/O or randomness of its own.
package engine
