package dot

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

func TestKernelAgreesWithPortable(t *testing.T) {
	t.Logf("%s, accelerated: %v", runtime.GOARCH, accelerated)
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		a := make([]int8, Lane*random.IntN(100))
		b := make([]int8, len(a))
		for i := range a {
			a[i], b[i] = int8(random.IntN(255)-127), int8(random.IntN(255)-127)
		}
		if got, want := Int8(a, b), portable(a, b); got != want {
			t.Fatalf("length %d: got %d, want %d", len(a), got, want)
		}
	}
}

func TestCodesAgreeWithTheirValues(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		a := make([]int8, Lane*random.IntN(100))
		codes := make([]byte, len(a)/2)
		var levels Levels
		for i := range a {
			a[i], codes[i/2], levels[i%16] = int8(random.IntN(255)-127), byte(random.IntN(256)), int8(random.IntN(255)-127)
		}
		if got, want := Codes(a, codes, &levels), portable(a, Expand(codes, &levels)); got != want {
			t.Fatalf("length %d: got %d, want %d", len(a), got, want)
		}
	}
}

func TestExtremesDoNotSaturate(t *testing.T) {
	for _, x := range []int8{127, -127} {
		for _, y := range []int8{127, -127} {
			a, b := slices.Repeat([]int8{x}, 3072), slices.Repeat([]int8{y}, 3072)
			want := 3072 * int32(x) * int32(y)
			if Int8(a, b) != want || portable(a, b) != want {
				t.Errorf("%d times %d: got %d and %d, want %d", x, y, Int8(a, b), portable(a, b), want)
			}
		}
	}
}
