package mapping

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Map declares the command.
var Map = cli.Verb{
	Name:    "map",
	Usage:   "[PATH]",
	Summary: "Show the project as a few groups, and how they depend on each other",
	Details: `
A group opens into smaller ones or files, and a file into its symbols: 25 nodes
at the top and 40 below, the last of which holds the rest. Only each node's
strongest edges are shown. An id that names nothing is ignored, with a note.`,
	Example: "neuralmind map\nneuralmind map --by folder --open folder:tests\nneuralmind map --reveal src/auth.py --json",
	New:     command.New[mapCommand],
}

type mapCommand struct {
	By     string   `long:"by" choices:"community folder" default:"community" description:"How files are grouped"`
	Open   []string `long:"open" value-name:"ID" description:"Open this group or file, and whatever holds it; may be repeated"`
	Reveal []string `long:"reveal" value-name:"ID" description:"Open whatever holds this node or path; may be repeated"`
	indexing.Reader
	command.WithPath
}

func (c *mapCommand) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	draw := pipeline.Index.With("map", "--by", c.By).Options("--open", c.Open).Options("--reveal", c.Reveal)
	records, err := c.Read(ctx, s, pipeline.Pipeline{Input: s.Request(), Stages: []pipeline.Stage{pipeline.Learn.With("pairs"), draw}})
	if err != nil || s.Printing() {
		return nil, err
	}
	mapped, mappedErr := command.Last[record.Mapped](records)
	nodes, nodesErr := command.All[record.MapNode](records)
	edges, edgesErr := command.All[record.MapEdge](records)
	if mapped.By != c.By {
		s.Report(record.Diagnostic{
			Code: "no_communities", Reason: "there are no communities yet, so the map is by folder",
			Remedy: `they follow "neuralmind build", in a large project by some seconds`,
		})
	}
	return &Picture{
		Project: filepath.Base(s.Project.Root), Mapped: mapped,
		Nodes:  where(nodes, func(n record.MapNode) bool { return !n.Open }),
		Opened: where(nodes, func(n record.MapNode) bool { return n.Open }),
		Edges:  append([]record.MapEdge{}, edges...), Diagnostics: s.Told(), Stale: c.Stale, inOrder: nodes,
	}, errors.Join(mappedErr, nodesErr, edgesErr)
}

// where returns the items that pass a test, and never nil.
func where[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(append([]T{}, items...), func(item T) bool { return !test(item) })
}

// Text writes the picture as an outline, with each node's edges under it.
func (p *Picture) Text(w *strings.Builder) {
	fmt.Fprintf(w, "%s by %s: %s, %s\n\n", p.Project, p.By, command.Plural(p.Files, "file"), command.Plural(p.Symbols, "symbol"))
	names, indents := map[string]string{}, map[string]string{}
	for _, n := range p.inOrder {
		names[n.ID] = n.Name
	}
	for _, n := range p.inOrder {
		indent := indents[n.Parent]
		indents[n.ID] = indent + "    "
		fmt.Fprintf(w, "%s%s\n", indent, describe(n))
		p.writeEdges(w, indents[n.ID], n.ID, names)
	}
	w.WriteString("\nOpen a + with --open and the id in brackets.")
	if p.EdgesCut > 0 {
		fmt.Fprintf(w, " Not shown: %s.", command.Plural(p.EdgesCut, "weaker edge"))
	}
	w.WriteString("\n")
}

func describe(n record.MapNode) string {
	facts := []string{fmt.Sprint("line ", n.Line)}
	if n.Kind != record.MapSymbol {
		facts = []string{command.Plural(n.Size-n.Files, "symbol")}
	}
	if n.Kind == record.MapGroup && n.Files > 0 {
		facts = slices.Insert(facts, 0, command.Plural(n.Files, "file"))
	}
	if n.Role != "" {
		facts = append(facts, n.Role)
	}
	text := fmt.Sprintf("%s  (%s)", n.Name, strings.Join(facts, ", "))
	switch {
	case n.Open:
		return "- " + text
	case n.Children > 0:
		return fmt.Sprintf("+ %s  [%s]", text, n.ID)
	}
	return "  " + text
}

// writeEdges names what a node uses, and what it goes with. Each edge is told once, under its source.
func (p *Picture) writeEdges(w *strings.Builder, indent, id string, names map[string]string) {
	for _, kind := range []struct{ from, verb string }{{"", "uses"}, {record.FromHistory, "changes with"}, {record.FromWork, "worked on with"}} {
		var others []string
		for _, e := range p.Edges {
			if e.Source == id && e.From == kind.from {
				others = append(others, names[e.Target])
			}
		}
		if len(others) > 0 {
			fmt.Fprintf(w, "%s%s %s\n", indent, kind.verb, strings.Join(others, "; "))
		}
	}
}
