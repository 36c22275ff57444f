package bridge

import "math/rand/v2"

const (
	// maxSteps bounds the work, in visits to a node or an edge.
	maxSteps   = 100_000_000
	minSources = 64
)

// adjacency lists each node's neighbours, sorted.
type adjacency [][]int32

// betweenness returns the share of all shortest paths that run through each node.
// When searching from every node would take over steps, it samples the same ones each time.
func (a adjacency) betweenness(steps int) (shares []float64, sampled bool) {
	var sources []int32
	cost := 1
	for node, neighbours := range a {
		if len(neighbours) > 0 {
			sources, cost = append(sources, int32(node)), cost+1+len(neighbours)
		}
	}
	shares = make([]float64, len(a))
	linked := len(sources)
	if linked < 3 {
		return shares, false
	}
	if affordable := max(minSources, steps/cost); affordable < linked {
		rand.New(rand.NewPCG(1, 1)).Shuffle(linked, func(i, j int) { sources[i], sources[j] = sources[j], sources[i] })
		sources = sources[:affordable]
	}
	pairs := float64(linked-1) * float64(linked-2) / 2
	s := search{adjacency: a, visits: make([]visit, len(a))}
	for _, source := range sources {
		s.spread(source)
		s.credit(shares, float64(linked)/float64(len(sources))/pairs)
	}
	return shares, len(sources) < linked
}

// search is one round of Brandes's algorithm.
type search struct {
	adjacency
	visits []visit
	order  []int32
}

type visit struct {
	// depth is 1 at the source, and 0 until the node is reached.
	depth int32
	// paths counts the shortest paths from the source, and owed is what each earns the node before it.
	paths, owed float64
}

func (s *search) spread(source int32) {
	for _, node := range s.order {
		s.visits[node] = visit{}
	}
	s.visits[source], s.order = visit{depth: 1, paths: 1}, append(s.order[:0], source)
	for i := 0; i < len(s.order); i++ {
		from := s.visits[s.order[i]]
		for _, next := range s.adjacency[s.order[i]] {
			to := &s.visits[next]
			if to.depth == 0 {
				to.depth, s.order = from.depth+1, append(s.order, next)
			}
			if to.depth == from.depth+1 {
				to.paths += from.paths
			}
		}
	}
}

// credit pays each node on a path in proportion to its distance from the source
// (linear scaling). The two directions of a path add up to one, so the total is
// exact, and a sample does not overrate the nodes that happen to lie beside a source.
func (s *search) credit(shares []float64, scale float64) {
	for i := len(s.order) - 1; i > 0; i-- {
		node := s.order[i]
		at, beyond := &s.visits[node], 0.0
		for _, next := range s.adjacency[node] {
			if to := &s.visits[next]; to.depth == at.depth+1 {
				beyond += to.owed
			}
		}
		distance := float64(at.depth - 1)
		at.owed = beyond + 1/(at.paths*distance)
		shares[node] += scale * distance * at.paths * beyond
	}
}
