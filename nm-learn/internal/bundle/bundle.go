// Package bundle reads and writes the JSON files in which associations travel
// between machines. The format is the Python NeuralMind's.
//
// Bundles merge by keeping the larger weight and the larger count of each entry,
// and every retraction. The order of merging therefore never matters.
package bundle

import (
	"cmp"
	"maps"
	"slices"

	"neuralmind/schema/record"
)

const (
	format  = "neuralmind.synapse-bundle"
	version = 1
)

// Pair is two node ids, or for a transition two paths.
type Pair struct{ Source, Target string }

// Sorted returns the pair as a synapse or a retraction spells it.
func (p Pair) Sorted() Pair { return Pair{min(p.Source, p.Target), max(p.Source, p.Target)} }

func (p Pair) compare(other Pair) int {
	return cmp.Or(cmp.Compare(p.Source, other.Source), cmp.Compare(p.Target, other.Target))
}

// Pairs returns the keys in order.
func Pairs[V any](entries map[Pair]V) []Pair {
	return slices.SortedFunc(maps.Keys(entries), Pair.compare)
}

// Strength is how strong an association is, and how often it was seen.
type Strength struct {
	Weight float64
	Count  int
}

// Entries is a bundle's synapses or its transitions.
type Entries map[Pair]Strength

// Raise adds an entry, or keeps the larger of each of its numbers.
func (e Entries) Raise(pair Pair, s Strength) {
	if pair.Source != pair.Target {
		e[pair] = Strength{max(e[pair].Weight, s.Weight), max(e[pair].Count, s.Count)}
	}
}

// Drop deletes the entries that are unwanted, and counts them.
func (e Entries) Drop(unwanted func(Pair, Strength) bool) int {
	before := len(e)
	maps.DeleteFunc(e, unwanted)
	return before - len(e)
}

// Cap deletes all but the n strongest entries, and counts them.
func (e Entries) Cap(n int) int {
	pairs := Pairs(e)
	slices.SortStableFunc(pairs, func(a, b Pair) int {
		return cmp.Or(cmp.Compare(e[b].Weight, e[a].Weight), cmp.Compare(e[b].Count, e[a].Count))
	})
	weakest := pairs[min(n, len(pairs)):]
	for _, pair := range weakest {
		delete(e, pair)
	}
	return len(weakest)
}

// Bundle is one file's content.
type Bundle struct {
	Namespace             string
	Synapses, Transitions Entries
	// Retracted holds when each pair was withdrawn.
	Retracted map[Pair]string
	// Provenance is set for the team's file.
	Provenance *Provenance
}

// Provenance says how the team's file was last published.
type Provenance struct {
	Tool       string         `json:"tool"`
	Version    string         `json:"tool_version"`
	CreatedAt  string         `json:"created_at"`
	Namespaces []string       `json:"source_namespaces"`
	Governance *record.Policy `json:"governance,omitempty"`
}

// New returns an empty bundle.
func New(namespace string) *Bundle {
	return &Bundle{Namespace: namespace, Synapses: Entries{}, Transitions: Entries{}, Retracted: map[Pair]string{}}
}

// Merge adds all that other holds.
func (b *Bundle) Merge(other *Bundle) {
	for pair, strength := range other.Synapses {
		b.Synapses.Raise(pair, strength)
	}
	for pair, strength := range other.Transitions {
		b.Transitions.Raise(pair, strength)
	}
	for pair, when := range other.Retracted {
		b.Retracted[pair] = max(when, b.Retracted[pair])
	}
}

// Counts says how many entries there are.
func (b *Bundle) Counts() record.BundleCounts {
	return record.BundleCounts{Synapses: len(b.Synapses), Transitions: len(b.Transitions)}
}
