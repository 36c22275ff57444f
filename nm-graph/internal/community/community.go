// Package community groups a project's files by how they depend on each other.
//
// The project's own code is clustered first, so that tests and examples, which use
// a little of everything, cannot glue its parts together. They then join the code
// that they use most. Whatever is left goes by its folder.
package community

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"

	"neuralmind/nm-graph/internal/graph"
	"neuralmind/schema/record"
)

const (
	// none is the group of a file that has none yet.
	none = -1
	// sameFolderBonus trusts that people keep together what belongs together.
	sameFolderBonus = 2
	// filesPerMinimum is how many linked files raise the size of the smallest community by one.
	filesPerMinimum = 75
	maxMinimum      = 6
	// joinRounds is how long a chain of files can follow its head into a community.
	joinRounds = 3
)

// grouping is the work in progress.
type grouping struct {
	files   []graph.File
	groupOf []int
	// groups is more than every number in groupOf.
	groups int
	// core marks the files that were clustered, rather than added afterwards.
	core []bool
}

// Find returns the communities, largest first, and the id of each file's.
func Find(g *graph.Graph) (communities []record.Community, idOf []int) {
	uses := dependencies(g)
	p := cluster(g.Files, uses)
	p.joinNeighbours(p.network(uses, func(int) bool { return true }))
	p.joinFolders()
	p.groupByFolder()

	centrality, taken := p.centrality(uses), map[string]int{}
	idOf = make([]int, len(g.Files))
	for id, members := range p.largestFirst() {
		community := record.Community{ID: id, Name: unique(p.name(members, centrality), taken), Size: p.size(members)}
		for _, file := range members {
			community.Paths, idOf[file] = append(community.Paths, g.Files[file].Path), id
		}
		communities = append(communities, community)
	}
	return communities, idOf
}

// dependencies weighs how much each file uses each other one. Repeated uses count less and less.
func dependencies(g *graph.Graph) []tie {
	var uses, ofFile []tie // edges come by file, and merging each file's keeps the list short
	for _, edge := range g.Edges {
		from, to := g.Nodes[edge.Source].File, g.Nodes[edge.Target].File
		if len(ofFile) > 0 && ofFile[0].from != from {
			uses, ofFile = append(uses, merged(ofFile)...), ofFile[:0]
		}
		if from != to && edge.Confidence > 0 {
			ofFile = append(ofFile, tie{from, to, min(1, float64(edge.Confidence))})
		}
	}
	uses = merged(append(uses, ofFile...))
	for i := range uses {
		uses[i].weight = math.Log2(1 + uses[i].weight)
	}
	return uses
}

// network joins the chosen files. Using a hub, which everything uses, says little.
func (p *grouping) network(uses []tie, chosen func(file int) bool) network {
	uses = slices.DeleteFunc(slices.Clone(uses), func(t tie) bool { return !chosen(t.from) || !chosen(t.to) })
	users := make([]float64, len(p.files))
	for _, t := range uses {
		users[t.to]++
	}
	ties := make([]tie, 0, 2*len(uses))
	for _, t := range uses {
		weight := t.weight / math.Sqrt(users[t.to])
		if path.Dir(p.files[t.from].Path) == path.Dir(p.files[t.to].Path) {
			weight *= sameFolderBonus
		}
		ties = append(ties, tie{t.from, t.to, weight}, tie{t.to, t.from, weight})
	}
	return newNetwork(len(p.files), ties)
}

// cluster groups the project's own code, and leaves out groups too small to be worth a name.
func cluster(files []graph.File, uses []tie) *grouping {
	p := &grouping{files: files, groups: len(files), core: make([]bool, len(files))}
	own := p.network(uses, func(file int) bool { return files[file].IsOwnCode() })
	linked := 0
	for _, ties := range own {
		linked += min(1, len(ties))
	}
	// Plain modularity cannot see small groups in a large graph, so the resolution grows with it.
	p.groupOf = own.partition(max(1, math.Log10(float64(linked))-1))
	sizes := make([]int, len(files))
	for _, group := range p.groupOf {
		sizes[group]++
	}
	smallest := min(2+linked/filesPerMinimum, maxMinimum)
	for file, group := range p.groupOf {
		if p.core[file] = sizes[group] >= smallest; !p.core[file] {
			p.groupOf[file] = none
		}
	}
	return p
}

// joinNeighbours puts each remaining file in the group that it has the strongest ties to.
func (p *grouping) joinNeighbours(all network) {
	for range joinRounds {
		before := slices.Clone(p.groupOf)
		for file, ties := range all {
			if before[file] != none {
				continue
			}
			pull := votes{}
			for _, t := range ties {
				if before[t.to] != none {
					pull[before[t.to]] += t.weight
				}
			}
			p.groupOf[file] = pull.winner()
		}
	}
}

// votes are weights by group.
type votes map[int]float64

// winner returns the lowest of the groups with most weight, or none.
func (v votes) winner() int {
	best := none
	for group, weight := range v {
		if best == none || weight > v[best] || weight == v[best] && group < best {
			best = group
		}
	}
	return best
}

func (p *grouping) largestFirst() [][]int {
	members := map[int][]int{}
	for file, group := range p.groupOf {
		members[group] = append(members[group], file)
	}
	return slices.SortedFunc(maps.Values(members), func(a, b []int) int {
		return cmp.Or(p.size(b)-p.size(a), a[0]-b[0])
	})
}

func (p *grouping) size(members []int) (nodes int) {
	for _, file := range members {
		nodes += p.files[file].Size
	}
	return nodes
}
