// Package walk is "nm-index walk": it follows the edges of one node.
package walk

import (
	"context"
	"slices"

	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "walk",
	Summary: "Follow the edges of a symbol or file",
	Details: `
Reads one query record, whose text is a name, a qualified name, FILE:LINE, a
file's path or a node id. Produces a resolved record and, if that is exact, a
neighbor record for each node reached, nearest first. Calls that might reach
the node come last, marked "possible".

With --changes it reads change records instead, and produces a hit, with signals
and a reason, for each tie between a changed file and another: calls, imports,
shared names, tests and headers. It also describes the files of earlier hits.`,
	Example: `echo '{"type":"query","text":"Cart.total"}' | nm-index walk --depth 2
nm-graph diff | nm-index walk --changes`,
	New: func() cli.Command { return new(command) },
}

type command struct {
	Route
	Hit     bool `long:"hit" description:"Also produce a hit for the node itself, for \"get\""`
	Changes bool `long:"changes" description:"Offer the files that are tied to changed ones"`
}

// Route says which edges a walk follows.
type Route struct {
	Direction string   `long:"direction" choices:"in out both" default:"in" description:"In finds what depends on the node, out what it depends on"`
	Relations []string `long:"relation" value-name:"NAME" description:"Follow only this relation; may be repeated (default: all but contains)"`
	Depth     int      `long:"depth" value-name:"N" default:"1" description:"How many edges to go"`
	Tests     bool     `long:"tests" description:"Produce only the test cases that reach the node, at any depth"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	if c.Changes {
		return walkChanges(std)
	}
	if c.Depth < 1 {
		return cli.Usagef("--depth must be at least 1")
	}
	pipe, query, err := stream.OpenQuery(std.In, std.Out)
	if err != nil {
		return err
	}
	return store.Read(pipe, 0, func(snapshot *store.Snapshot) error {
		resolved, neighbors := c.From(snapshot, query.Text)
		if pipe.Emit(resolved); c.Hit && resolved.Resolution == record.ResolvedExact {
			pipe.Emit(record.Hit{Path: resolved.Nodes[0].Path, ID: resolved.Nodes[0].ID})
		}
		for _, neighbor := range neighbors {
			pipe.Emit(neighbor)
		}
		return pipe.Close()
	})
}

// From resolves a name and, if that is exact, walks from it.
func (r Route) From(snapshot *store.Snapshot, name string) (record.Resolved, []record.Neighbor) {
	g := newGraph(snapshot)
	resolved := g.resolve(name)
	if resolved.Resolution != record.ResolvedExact || r.Depth == 0 && !r.Tests {
		return resolved, nil
	}
	return resolved, r.walk(g, resolved.Nodes)
}

func (r Route) follows(relation record.Relation) bool {
	if len(r.Relations) == 0 {
		return relation != record.Contains
	}
	return slices.Contains(r.Relations, string(relation))
}

func (r Route) walk(g *graph, start []record.Node) []record.Neighbor {
	if r.Tests {
		return append(g.testsReaching(start), g.possibleCallers(start)...)
	}
	var found []record.Neighbor
	if r.Direction != "out" {
		found = r.spread(g, start, record.Inward)
	}
	if r.Direction != "in" {
		found = append(found, r.spread(g, start, record.Outward)...)
	}
	if r.Direction != "out" && r.follows(record.Calls) {
		found = append(found, g.possibleCallers(start)...)
	}
	return found
}

// spread goes breadth first, and lists a node only at the first hop that reaches it.
func (r Route) spread(g *graph, start []record.Node, direction record.Direction) []record.Neighbor {
	var found []record.Neighbor
	reached := map[string]bool{}
	for hop, frontier := 1, start; hop <= r.Depth && len(frontier) > 0; hop++ {
		ring := slices.DeleteFunc(g.neighbors(frontier, direction), func(n record.Neighbor) bool {
			return !r.follows(n.Relation) || reached[n.ID]
		})
		for _, node := range frontier {
			reached[node.ID] = true
		}
		frontier = nil
		for _, neighbor := range ring {
			neighbor.Hop = hop
			found = append(found, neighbor)
			// A file that uses one symbol does not pass that on to all who import the file.
			if !reached[neighbor.ID] && (neighbor.Kind != record.KindFile || start[0].Kind == record.KindFile) {
				frontier = append(frontier, neighbor.Node)
			}
			reached[neighbor.ID] = true
		}
	}
	return found
}
