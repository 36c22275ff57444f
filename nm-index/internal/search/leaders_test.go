package search

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLeadersAdmitEveryValueThatEndsOnTop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for places := range 8 {
		l := leaders{places: places}
		var all, refused []float32
		for range 200 {
			value := float32(random.IntN(40))
			if all = append(all, value); !l.admit(value) {
				refused = append(refused, value)
			}
		}
		slices.Sort(all)
		if len(refused) < 100 || places > 0 && slices.Max(refused) >= all[len(all)-places] {
			t.Errorf("with %d places, %d were refused, up to %v", places, len(refused), slices.Max(refused))
		}
	}
}
