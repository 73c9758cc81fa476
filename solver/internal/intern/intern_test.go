package intern

import (
	"math/rand/v2"
	"testing"
)

func TestValuesKeepTheirNumbersHoweverTheirHashesCollide(t *testing.T) {
	var s Set[int]
	random := rand.New(rand.NewPCG(1, 2))
	for _, hashes := range []int{1 << 20, 7, 1} {
		s.Reset()
		numbers := map[int]int{}
		for range 2000 {
			x := random.IntN(700)
			want, known := numbers[x]
			if !known {
				want = len(numbers)
				numbers[x] = want
			}
			got, added := s.Add(&x, ^uint64(x%hashes))
			if got != want || added == known || s.Values[got] != x {
				t.Fatalf("with %d hashes, %d gave %d and %v, want %d and %v", hashes, x, got, added, want, !known)
			}
		}
	}
}
