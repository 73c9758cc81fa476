package solver

import (
	"fmt"
	"slices"
)

// Verdict is what is known about a position.
type Verdict uint8

// Winnable and Unwinnable are both proofs. Unknown says only that the budget ran out.
const (
	Unknown Verdict = iota
	Winnable
	Unwinnable
)

var verdictWords = []string{"unknown", "winnable", "unwinnable"}

// String returns "unknown", "winnable" or "unwinnable".
func (v Verdict) String() string {
	if v > Unwinnable {
		return fmt.Sprintf("Verdict(%d)", uint8(v))
	}
	return verdictWords[v]
}

// MarshalText writes the verdict's word.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a verdict's word.
func (v *Verdict) UnmarshalText(text []byte) error {
	i := slices.Index(verdictWords, string(text))
	if i < 0 {
		return fmt.Errorf("%.20q is not a verdict: write winnable, unwinnable or unknown", text)
	}
	*v = Verdict(i)
	return nil
}
