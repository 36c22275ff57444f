package picture

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
)

// How many of its edges each node keeps. It may have more, which their other ends kept.
const (
	structuralPerNode = 3
	learnedPerNode    = 1
)

// ends is a pair of shown nodes, with what their edge was learned from, if it was.
type ends struct {
	source, target *node
	from           string
}

type sum struct {
	count  int
	weight float64
}

type sums map[ends]sum

// add ignores an edge within one node, and one whose end is an open file or is not on the map.
func (s sums) add(source, target *node, from string, count int, weight float64) {
	if source == nil || target == nil {
		return
	}
	if e := (ends{source.shown(), target.shown(), from}); e.source != e.target && !e.source.Open && !e.target.Open {
		s[e] = sum{s[e].count + count, s[e].weight + weight}
	}
}

type edge struct {
	record.MapEdge
	ends
	weight float64
}

// sumEdges returns the edges between the shown nodes: structural ones first, and the strongest first.
func (t *tree) sumEdges(pairs []record.Association) []edge {
	all := sums{}
	for _, layer := range t.snapshot.Edges {
		t.addIncoming(all, layer)
	}
	for _, file := range t.files {
		if !file.Open {
			continue
		}
		outgoing, _ := t.snapshot.EdgesFrom(file.Path)
		for _, e := range outgoing {
			all.add(t.byID[e.Source], cmp.Or(t.byID[e.Target], t.byPath[e.TargetPath]), "", 1, 1)
		}
	}
	for _, pair := range pairs {
		if pair.Strength > 0 {
			all.add(t.byPath[pair.Other], t.byPath[pair.Path], cmp.Or(pair.Source, record.FromWork), 1, pair.Strength)
		}
	}
	return all.edges()
}

// addIncoming adds the edges that start in closed files. The keys' postings count them, so none is decoded.
func (t *tree) addIncoming(all sums, layer *store.Layer) {
	sources := make([]*node, len(layer.Files()))
	for number := range uint32(len(sources)) {
		if layer.Live(number) {
			sources[number] = t.byPath[layer.Path(number)]
		}
	}
	add := func(target *node, postings segment.Postings) {
		for number, count := range postings.All() {
			all.add(sources[number], target, "", count, float64(count))
		}
	}
	for path, postings := range layer.WithPrefix(segment.FieldToFile, "") {
		add(t.byPath[path], postings)
	}
	for _, file := range t.files {
		if file.Open {
			prefix := segment.NodeKey(file.Path, "")
			for key, postings := range layer.WithPrefix(segment.FieldToNode, prefix) {
				add(t.byID[key[len(prefix):]], postings)
			}
		}
	}
}

// edges joins the two directions of each pair.
func (s sums) edges() (edges []edge) {
	heaviest := map[string]float64{}
	for e, forth := range s {
		back := s[ends{e.target, e.source, e.from}]
		if cmp.Or(back.count-forth.count, strings.Compare(e.source.ID, e.target.ID)) > 0 {
			continue
		}
		joined := edge{
			MapEdge: record.MapEdge{Source: e.source.ID, Target: e.target.ID, Kind: record.EdgeStructural, From: e.from, Count: forth.count + back.count},
			ends:    e, weight: forth.weight + back.weight,
		}
		if e.from != "" {
			joined.Kind = record.EdgeLearned
		}
		edges, heaviest[e.from] = append(edges, joined), max(heaviest[e.from], joined.weight)
	}
	for i, e := range edges {
		edges[i].Strength = math.Ceil(math.Sqrt(e.weight/heaviest[e.from])*1000) / 1000
	}
	slices.SortFunc(edges, func(a, b edge) int {
		return cmp.Or(strings.Compare(a.From, b.From), cmp.Compare(b.weight, a.weight), strings.Compare(a.Source, b.Source), strings.Compare(a.Target, b.Target))
	})
	return edges
}

// isCatchAll holds for groups such as "tests" and "20 more", which are tied to everything.
func (n *node) isCatchAll() bool {
	return n.Kind == record.MapGroup && (n.Role != "" || n.Detail == detailMore)
}

// strongest keeps each node's first few edges of each kind. A catch-all has only
// those that it chooses itself, or it would be the hub of every picture.
func strongest(edges []edge) (kept []edge) {
	chosen := map[ends]int{}
	for _, e := range edges {
		quota := structuralPerNode
		if e.Kind == record.EdgeLearned {
			quota = learnedPerNode
		}
		chooses := func(n, other *node) bool {
			if other.isCatchAll() && !n.isCatchAll() && n.Kind != record.MapSymbol {
				return false
			}
			key := ends{source: n, from: e.from}
			chosen[key]++
			return chosen[key] <= quota
		}
		if bySource, byTarget := chooses(e.source, e.target), chooses(e.target, e.source); bySource || byTarget {
			kept = append(kept, e)
		}
	}
	return kept
}
