// Package picture is "nm-index map": the project as a tree of groups, files and
// symbols, cut where the caller has opened it, with the edges summed along the cut.
package picture

import (
	"context"
	"fmt"
	"path"
	"slices"

	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "map",
	Summary: "Draw the project as a few groups, files or symbols",
	Details: `
Consumes association records, which become learned edges. Produces a mapped
record, a map_node for each node that is shown or open, and map_edge records.
An id that names nothing gets a diagnostic.`,
	Example: "nm-index dump --stats | nm-learn pairs | nm-index map --by folder --open folder:src",
	New:     func() cli.Command { return new(command) },
}

const (
	byCommunity = "community"
	byFolder    = "folder"
)

type command struct {
	By       string   `long:"by" choices:"community folder" default:"community" description:"How files are grouped"`
	Open     []string `long:"open" value-name:"ID" description:"Show this group's or file's children in its place; may be repeated"`
	Reveal   []string `long:"reveal" value-name:"ID" description:"Open whatever holds this node or path; may be repeated"`
	Within   string   `long:"within" value-name:"PATH" description:"Only the files at or under this path"`
	AllEdges bool     `long:"all-edges" description:"Every edge, and not only each node's strongest"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var pairs []record.Association
	err = pipe.Each(func(line stream.Line) error {
		if line.Type == record.TypeAssociation {
			return stream.Collect(line, &pairs)
		}
		pipe.Pass(line)
		return nil
	})
	if err != nil {
		return err
	}
	return store.Read(pipe, 0, func(snapshot *store.Snapshot) error {
		t := newTree(snapshot, path.Clean(c.Within))
		if len(t.files) == 0 && c.Within != "" {
			return cli.Exitf(cli.ExitNotFound, "no indexed file is at or under %s; give a path from %s", c.Within, snapshot.Project.Root)
		}
		c.draw(t, pairs, pipe)
		return pipe.Close()
	})
}

func (c *command) draw(t *tree, pairs []record.Association, pipe *stream.Pipe) {
	mapped := record.Mapped{By: t.group(c.By, slices.Concat(c.Open, c.Reveal)), Files: t.root.Files, Symbols: t.root.Size - t.root.Files}
	find := func(id string) *node {
		n := t.find(id)
		if n == nil {
			pipe.Emit(record.Diagnostic{Code: "unknown_node", Reason: fmt.Sprintf("%q is not on the map, and was ignored", id)})
		}
		return n
	}
	for _, id := range c.Open {
		t.open(find(id))
	}
	for _, id := range c.Reveal {
		if n := find(id); n != nil && n != t.root {
			t.open(n.parent)
			mapped.Revealed = append(mapped.Revealed, n.ID)
		}
	}
	edges := t.sumEdges(pairs)
	if !c.AllEdges {
		kept := strongest(edges)
		edges, mapped.EdgesCut = kept, len(edges)-len(kept)
	}
	mapped.Holders = t.holders()
	pipe.Emit(mapped)
	t.root.emitChildren(pipe)
	for _, e := range edges {
		pipe.Emit(e.MapEdge)
	}
}

func (n *node) emitChildren(pipe *stream.Pipe) {
	for _, child := range n.children {
		child.Parent = n.ID
		if pipe.Emit(child.MapNode); child.Open {
			child.emitChildren(pipe)
		}
	}
}
