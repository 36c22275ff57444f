package community

import (
	"cmp"
	"slices"
)

const (
	// minGain keeps rounding errors from moving a node back and forth.
	minGain   = 1e-12
	maxSweeps = 50
)

// tie is a weight between two nodes.
type tie struct {
	from, to int
	weight   float64
}

// network lists each node's ties, sorted by the other end. Each tie is there in both directions.
type network [][]tie

// merged sorts ties and adds up those with the same ends.
func merged(ties []tie) []tie {
	slices.SortFunc(ties, func(a, b tie) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to), cmp.Compare(a.weight, b.weight))
	})
	sums := ties[:0]
	for _, t := range ties {
		if last := len(sums) - 1; last >= 0 && sums[last].from == t.from && sums[last].to == t.to {
			sums[last].weight += t.weight
		} else {
			sums = append(sums, t)
		}
	}
	return sums
}

func newNetwork(nodes int, ties []tie) network {
	n := make(network, nodes)
	ties = merged(ties)
	start := 0
	for i, t := range ties {
		if t.from != ties[start].from {
			start = i
		}
		n[t.from] = ties[start : i+1 : i+1]
	}
	return n
}

// partition numbers the groups of highest modularity that Louvain's method finds.
// As in Leiden, groups are split into connected parts before each level is folded,
// so none falls apart. A higher resolution gives smaller groups.
func (n network) partition(resolution float64) []int {
	groupOf := identity(len(n))
	for {
		groups, count := n.connectedParts(n.moveNodes(resolution))
		if count == len(n) {
			return groupOf
		}
		for node, group := range groupOf {
			groupOf[node] = groups[group]
		}
		n = n.fold(groups, count)
	}
}

func identity(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// moveNodes moves each node in turn to the neighbouring group that gains most, until none moves.
func (n network) moveNodes(resolution float64) []int {
	groupOf, strength, total := identity(len(n)), make([]float64, len(n)), 0.0
	for node, ties := range n {
		for _, t := range ties {
			strength[node] += t.weight
		}
		total += strength[node]
	}
	groupStrength, pull := slices.Clone(strength), make([]float64, len(n))
	for sweep, moved := 0, total > 0; moved && sweep < maxSweeps; sweep++ {
		moved = false
		for node, ties := range n {
			own := groupOf[node]
			groupStrength[own] -= strength[node]
			for _, t := range ties {
				if t.to != node {
					pull[groupOf[t.to]] += t.weight
				}
			}
			gain := func(group int) float64 {
				return pull[group] - resolution*strength[node]*groupStrength[group]/total
			}
			best := own
			for _, t := range ties {
				if gain(groupOf[t.to]) > gain(best)+minGain {
					best = groupOf[t.to]
				}
			}
			for _, t := range ties {
				pull[groupOf[t.to]] = 0
			}
			groupStrength[best] += strength[node]
			groupOf[node], moved = best, moved || best != own
		}
	}
	return groupOf
}

// connectedParts numbers the connected parts of the groups from 0.
func (n network) connectedParts(groupOf []int) (partOf []int, count int) {
	partOf = slices.Repeat([]int{none}, len(n))
	for start := range n {
		if partOf[start] != none {
			continue
		}
		partOf[start] = count
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			for _, t := range n[queue[0]] {
				if partOf[t.to] == none && groupOf[t.to] == groupOf[start] {
					partOf[t.to], queue = count, append(queue, t.to)
				}
			}
		}
		count++
	}
	return partOf, count
}

// fold makes each group one node.
func (n network) fold(groupOf []int, groups int) network {
	var folded []tie
	for _, ties := range n {
		for _, t := range ties {
			folded = append(folded, tie{groupOf[t.from], groupOf[t.to], t.weight})
		}
	}
	return newNetwork(groups, folded)
}
