package upkeep

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/spell"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

const (
	topHubs    = 5
	staleAfter = 30 * day
)

func describeLinks(store synapse.Store, p project.Project, s *record.Synapses) error {
	edges, edgesErr := store.List(synapse.Edge, "")
	transitions, transitionsErr := store.List(synapse.Transition, "")
	names, namesErr := store.Namespaces()
	var decayErr error
	s.LastDecay, decayErr = memory.Meta(store.Tx, synapse.LastDecayKey)
	versionErr := store.Tx.QueryRow("PRAGMA user_version").Scan(&s.SchemaVersion)
	if err := errors.Join(edgesErr, transitionsErr, namesErr, decayErr, versionErr); err != nil {
		return err
	}
	s.Namespaces = map[string]record.Namespace{}
	for _, name := range names {
		counts, err := store.Count(name)
		if err != nil {
			return err
		}
		own := within(name, edges)
		s.Namespaces[name] = record.Namespace{
			Edges: counts.Edges, Weight: weight(own), Nodes: len(degrees(p, own)), Lessons: counts.Lessons,
			Transitions: counts.Transitions, TransitionWeight: weight(within(name, transitions)),
		}
	}
	s.Transitions, s.TransitionWeight = len(transitions), weight(transitions)
	s.Edges, s.TotalWeight, s.HalfLives = len(edges), weight(edges), halfLives(edges)
	s.AverageWeight = spell.Round(s.TotalWeight/float64(max(1, s.Edges)), 4)
	nodes := degrees(p, edges)
	s.Nodes, s.Hubs = len(nodes), nodes[:min(len(nodes), topHubs)]
	s.LongTerm = len(where(edges, synapse.Link.LongTerm))
	s.Stale = len(where(edges, func(l synapse.Link) bool { return store.Now.Sub(l.Used) > staleAfter }))
	s.Dormant = len(where(edges, func(l synapse.Link) bool { return l.Count <= 1 }))
	return nil
}

func where(links []synapse.Link, holds func(synapse.Link) bool) (found []synapse.Link) {
	for _, l := range links {
		if holds(l) {
			found = append(found, l)
		}
	}
	return found
}

func within(namespace string, links []synapse.Link) []synapse.Link {
	return where(links, func(l synapse.Link) bool { return l.Namespace == namespace })
}

func weight(links []synapse.Link) (sum float64) {
	for _, l := range links {
		sum += l.Weight
	}
	return spell.Round(sum, 4)
}

// degrees returns the ends of edges, those with the most first.
func degrees(p project.Project, edges []synapse.Link) []record.Hub {
	nodes := map[string]record.Hub{}
	for _, l := range edges {
		for _, end := range []record.Hub{{Node: l.Source, Path: l.SourcePath}, {Node: l.Target, Path: l.TargetPath}} {
			hub, met := nodes[end.Node]
			if !met {
				hub = record.Hub{Node: end.Node, Path: memory.Local(p, end.Path)}
			}
			hub.Degree++
			nodes[end.Node] = hub
		}
	}
	return slices.SortedFunc(maps.Values(nodes), func(a, b record.Hub) int {
		return cmp.Or(b.Degree-a.Degree, strings.Compare(a.Node, b.Node))
	})
}

func halfLives(edges []synapse.Link) record.HalfLives {
	var days []float64
	for _, l := range edges {
		if l.HalfLife > 0 {
			days = append(days, spell.Round(l.HalfLife, 4))
		}
	}
	if slices.Sort(days); len(days) == 0 {
		return record.HalfLives{}
	}
	return record.HalfLives{Edges: len(days), Shortest: days[0], Median: days[len(days)/2], Longest: days[len(days)-1]}
}
