package synapse

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

const (
	// hubDegree is how many neighbours a file can have before it says less about each.
	hubDegree = 50
	// hopShare is what is left of an activation for its next hop.
	hopShare = 0.6
	// maxFrontier is how many files pass activation on at each further hop.
	maxFrontier = 4
)

// Neighbour is a file that is linked to another. Links between their symbols count as theirs.
type Neighbour struct {
	// File is its id. Path is empty if no link to it came with one.
	File, Path string
	Weight     float64
	Count      int
	// From is the id of the file that it was reached from.
	From string
}

// Neighbours returns the files that share an edge with a node or path, or that
// its transitions lead to, heaviest first.
func (s Store) Neighbours(kind Kind, view View, of string) ([]Neighbour, error) {
	file := FileOf(of)
	// The plus keeps SQLite from scanning a whole kind by the primary key.
	links, err := s.read("+kind = ?1 AND (source_file = ?2 OR target_file = ?2)", string(kind), file)
	found := map[string]Neighbour{}
	for _, l := range view.merge(links) {
		other, path := FileOf(l.Target), l.TargetPath
		if other == file && kind == Edge {
			other, path = FileOf(l.Source), l.SourcePath
		}
		if old := found[other]; other != file {
			found[other] = Neighbour{File: other, Path: path, From: file, Weight: max(old.Weight, l.Weight), Count: max(old.Count, l.Count)}
		}
	}
	return strongestFirst(found), err
}

// Spread passes activation from seeds, which are nodes or paths, along edges. It
// returns the files reached, strongest first, each with its activation as Weight
// and the Count and From of its strongest way in. One seed can reach another.
func (s Store) Spread(view View, seeds map[string]float64, hops int) ([]Neighbour, error) {
	var frontier []Neighbour
	for _, seed := range slices.Sorted(maps.Keys(seeds)) {
		frontier = append(frontier, Neighbour{File: FileOf(seed), Weight: seeds[seed]})
	}
	reached, strongest, spent := map[string]Neighbour{}, map[string]float64{}, map[string]bool{}
	for ; hops > 0; hops-- {
		for _, from := range frontier {
			neighbours, err := s.Neighbours(Edge, view, from.File)
			if err != nil {
				return nil, err
			}
			spent[from.File] = true
			for _, n := range neighbours {
				if n.File == from.From {
					continue
				}
				gain, best := from.Weight*min(1, n.Weight)*damping(len(neighbours)), reached[n.File]
				if n.Weight = best.Weight; gain > strongest[n.File] {
					best, strongest[n.File] = n, gain
				}
				best.Weight += gain
				reached[n.File] = best
			}
		}
		frontier = nextFrontier(reached, spent)
	}
	return s.dampHubs(reached)
}

func nextFrontier(reached map[string]Neighbour, spent map[string]bool) (frontier []Neighbour) {
	for _, n := range strongestFirst(reached) {
		if n.Weight *= hopShare; !spent[n.File] && len(frontier) < maxFrontier {
			frontier = append(frontier, n)
		}
	}
	return frontier
}

// dampHubs lowers the files that go with everything, such as a change log. Only the strongest are worth the look.
func (s Store) dampHubs(reached map[string]Neighbour) ([]Neighbour, error) {
	const most = 24
	best := strongestFirst(reached)
	damped := map[string]Neighbour{}
	for _, n := range best[:min(len(best), most)] {
		var degree int
		err := s.Tx.QueryRow(`SELECT count(*) FROM (SELECT target_file FROM synapses WHERE source_file = ?1 AND +kind = 'edge'
			UNION SELECT source_file FROM synapses WHERE target_file = ?1 AND +kind = 'edge')`, n.File).Scan(&degree)
		if err != nil {
			return nil, err
		}
		if n.Weight *= damping(degree); n.Weight > 0 {
			damped[n.File] = n
		}
	}
	return strongestFirst(damped), nil
}

func damping(degree int) float64 { return math.Sqrt(hubDegree / float64(max(degree, hubDegree))) }

func strongestFirst(files map[string]Neighbour) []Neighbour {
	return slices.SortedFunc(maps.Values(files), func(a, b Neighbour) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), strings.Compare(a.File, b.File))
	})
}
