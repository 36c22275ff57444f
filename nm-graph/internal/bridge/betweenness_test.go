package bridge

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomGraph(random *rand.Rand, nodes, extraEdges int) adjacency {
	a := make(adjacency, nodes)
	join := func(x, y int) {
		if x != y && !slices.Contains(a[x], int32(y)) {
			a[x], a[y] = append(a[x], int32(y)), append(a[y], int32(x))
		}
	}
	for node := 1; node < nodes; node++ {
		join(node, random.IntN(node))
	}
	for range extraEdges {
		join(random.IntN(nodes), random.IntN(nodes))
	}
	return a
}

// shortestPaths lists the inner nodes of each shortest path, by extending every path until one arrives.
func shortestPaths(a adjacency, from, to int32) (found [][]int32) {
	for paths := [][]int32{{from}}; len(found) == 0; {
		var longer [][]int32
		for _, path := range paths {
			for _, next := range a[path[len(path)-1]] {
				if next == to {
					found = append(found, path[1:])
				} else if !slices.Contains(path, next) {
					longer = append(longer, append(slices.Clone(path), next))
				}
			}
		}
		paths = longer
	}
	return found
}

func TestBetweennessEqualsCountingEveryPath(t *testing.T) {
	const nodes, pairs = 10, 9 * 8 / 2
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		a, want := randomGraph(random, nodes, random.IntN(10)), make([]float64, nodes)
		for from := range int32(nodes) {
			for to := range from {
				paths := shortestPaths(a, from, to)
				for _, node := range slices.Concat(paths...) {
					want[node] += 1 / float64(len(paths)) / pairs
				}
			}
		}
		got, sampled := a.betweenness(maxSteps)
		if sampled || !slices.EqualFunc(got, want, func(x, y float64) bool { return math.Abs(x-y) < 1e-9 }) {
			t.Fatalf("%v: got %v, want %v", a, got, want)
		}
	}
}

func TestASampleIsRepeatableAndClose(t *testing.T) {
	a := randomGraph(rand.New(rand.NewPCG(3, 4)), 1000, 300)
	exact, _ := a.betweenness(maxSteps)
	estimate, sampled := a.betweenness(1_000_000)
	if again, _ := a.betweenness(1_000_000); !sampled || !slices.Equal(estimate, again) {
		t.Fatalf("sampled is %v, or two samples differ", sampled)
	}
	for node, share := range exact {
		if math.Abs(estimate[node]-share) > 0.01+share/4 {
			t.Errorf("node %d: estimated %f, exactly %f", node, estimate[node], share)
		}
	}
}
