// Package bridge finds the narrow places that join communities.
package bridge

import (
	"cmp"
	"math"
	"slices"

	"neuralmind/nm-graph/internal/graph"
	"neuralmind/schema/record"
)

// minHubDegree is the fewest neighbours that make a hub, however sparse the graph.
const minHubDegree = 9

type finder struct {
	*graph.Graph
	neighbours  adjacency
	communityOf []int
	// leaders holds each community's nodes, best connected first.
	leaders map[int][]int32
}

// Gaps returns the bridges in the project's own code, highest score first, given each
// file's community. A node with over twice the usual neighbours is a hub, not a gap.
func Gaps(g *graph.Graph, communityOf []int) (gaps []record.Gap, sampled bool) {
	f := finder{Graph: g, neighbours: ownCode(g), communityOf: communityOf, leaders: map[int][]int32{}}
	ranked := f.byDegree()
	if len(ranked) == 0 {
		return nil, false
	}
	for _, node := range ranked {
		f.leaders[f.community(node)] = append(f.leaders[f.community(node)], node)
	}
	hub := max(minHubDegree, 2*len(f.neighbours[ranked[len(ranked)/2]])+1)
	shares, sampled := f.neighbours.betweenness(maxSteps)
	for node, share := range shares {
		if share == 0 || len(f.neighbours[node]) >= hub {
			continue
		}
		if gap := f.gap(int32(node), share); len(gap.Communities) > 1 {
			gaps = append(gaps, gap)
		}
	}
	slices.SortStableFunc(gaps, func(a, b record.Gap) int { return cmp.Compare(b.Score, a.Score) })
	return gaps, sampled
}

// ownCode joins nodes by their edges and their nesting. A test that uses two parts of a program is no bridge.
func ownCode(g *graph.Graph) adjacency {
	neighbours := make(adjacency, len(g.Nodes))
	join := func(a, b int32) {
		if a != b && g.Files[g.Nodes[a].File].IsOwnCode() && g.Files[g.Nodes[b].File].IsOwnCode() {
			neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a)
		}
	}
	for i, node := range g.Nodes {
		if node.Parent >= 0 {
			join(int32(i), int32(node.Parent))
		}
	}
	for _, edge := range g.Edges {
		join(edge.Source, edge.Target)
	}
	for i := range neighbours {
		slices.Sort(neighbours[i])
		neighbours[i] = slices.Compact(neighbours[i])
	}
	return neighbours
}

func (f *finder) community(node int32) int { return f.communityOf[f.Nodes[node].File] }

// byDegree returns the nodes that have neighbours, those with most first.
func (f *finder) byDegree() (nodes []int32) {
	for node, neighbours := range f.neighbours {
		if len(neighbours) > 0 {
			nodes = append(nodes, int32(node))
		}
	}
	slices.SortStableFunc(nodes, func(a, b int32) int { return len(f.neighbours[b]) - len(f.neighbours[a]) })
	return nodes
}

func (f *finder) gap(node int32, share float64) record.Gap {
	neighbours, own := f.neighbours[node], f.community(node)
	gap := record.Gap{
		Place: f.Place(int(node)), Communities: []int{own},
		Betweenness: rounded(share), Degree: len(neighbours), Score: rounded(share / float64(len(neighbours)+1)),
		SuggestedConnections: []string{}, SuggestedNodes: []record.Place{},
	}
	for _, neighbour := range neighbours {
		gap.Communities = append(gap.Communities, f.community(neighbour))
	}
	slices.Sort(gap.Communities)
	gap.Communities = slices.Compact(gap.Communities)
	for _, community := range gap.Communities {
		leaders := f.leaders[community]
		i := slices.IndexFunc(leaders, func(leader int32) bool { return !slices.Contains(neighbours, leader) })
		if community != own && i >= 0 {
			place := f.Place(int(leaders[i]))
			gap.SuggestedConnections, gap.SuggestedNodes = append(gap.SuggestedConnections, place.NodeID), append(gap.SuggestedNodes, place)
		}
	}
	return gap
}

func rounded(x float64) float64 { return math.Round(x*1e9) / 1e9 }
