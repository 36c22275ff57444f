package wiring

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Structural declares the command.
var Structural = cli.Verb{
	Name:    "structural",
	Usage:   "[PATH] SYMBOL",
	Summary: "Show a symbol's callers, callees, bases, subclasses and importers",
	Details: SymbolHelp,
	Example: "neuralmind structural UserService\nneuralmind structural authenticate_user --relation calls --json",
	New:     command.New[structural],
}

type structural struct {
	Relation    string `long:"relation" value-name:"NAME" choices:"calls inherits implements imports references contains all" description:"Only calls, inherits, implements, imports, references or contains; or all"`
	BlastRadius bool   `long:"blast-radius" description:"List everything that a change could affect"`
	Depth       int    `long:"depth" value-name:"N" default:"2" description:"How many hops the blast radius has"`
	target
}

// side is one list of a symbol's neighbors.
type side struct {
	name      string
	direction record.Direction
	relations []record.Relation
}

var inheritance = []record.Relation{record.Inherits, record.Implements}

var sides = []side{
	{"callers", record.Inward, []record.Relation{record.Calls}},
	{"callees", record.Outward, []record.Relation{record.Calls}},
	{"bases", record.Outward, inheritance},
	{"subclasses", record.Inward, inheritance},
	{"importers", record.Inward, []record.Relation{record.Imports}},
	{"imports", record.Outward, []record.Relation{record.Imports}},
	{"referrers", record.Inward, []record.Relation{record.References}},
	{"references", record.Outward, []record.Relation{record.References}},
	{"container", record.Inward, []record.Relation{record.Contains}},
	{"members", record.Outward, []record.Relation{record.Contains}},
}

var methodHeadings = map[string]string{"bases": "Overrides", "subclasses": "Overridden by"}

// neighborsView holds each side twice: as ids, as the Python NeuralMind does, and in full.
type neighborsView struct {
	*walked
	NodeID    *string               `json:"node_id"`
	Neighbors map[string][]string   `json:"neighbors"`
	Details   map[string][]neighbor `json:"details"`
	Counts    map[string]int        `json:"counts"`
}

type blastView struct {
	*walked
	NodeID      *string    `json:"node_id"`
	Depth       int        `json:"depth"`
	BlastRadius []string   `json:"blast_radius"`
	Dependents  []neighbor `json:"dependents"`
	Count       int        `json:"count"`
}

func (c *structural) relations() []record.Relation {
	switch c.Relation {
	case "":
		return nil
	case "all":
		return append(slices.Clone(Dependencies), record.Contains)
	case "inherits":
		return inheritance
	}
	return []record.Relation{record.Relation(c.Relation)}
}

func (c *structural) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	direction, depth := "both", 1
	if c.BlastRadius {
		direction, depth = "in", c.Depth
	}
	stage, err := walkStage(direction, depth, c.relations())
	if err != nil {
		return nil, err
	}
	w, err := c.walk(ctx, s, stage)
	switch {
	case w == nil:
		return nil, err
	case c.BlastRadius:
		shown := append([]neighbor{}, command.First(w.proven, w.limit)...)
		return &blastView{walked: w, NodeID: w.nodeID(), Depth: depth, BlastRadius: ids(shown), Dependents: shown, Count: len(w.proven)}, err
	}
	return bySide(w), err
}

func bySide(w *walked) *neighborsView {
	view := &neighborsView{walked: w, NodeID: w.nodeID(), Neighbors: map[string][]string{}, Details: map[string][]neighbor{}, Counts: map[string]int{}}
	for i, side := range sides {
		rows := slices.DeleteFunc(append([]neighbor{}, w.proven...), func(n neighbor) bool {
			return n.direction != side.direction || !slices.Contains(side.relations, n.Relation)
		})
		if len(rows) > 0 || i < 2 { // programs count on callers and callees being there
			shown := command.First(rows, w.limit)
			view.Neighbors[side.name], view.Details[side.name], view.Counts[side.name] = ids(shown), shown, len(rows)
		}
	}
	return view
}

func ids(rows []neighbor) []string {
	distinct, seen := []string{}, map[string]bool{}
	for _, row := range rows {
		if !seen[row.ID] {
			distinct, seen[row.ID] = append(distinct, row.ID), true
		}
	}
	return distinct
}

func (v *neighborsView) Text(w *strings.Builder) {
	if v.writeUnresolved(w) {
		return
	}
	fmt.Fprintf(w, "%s (%s)%s\n", v.Node, v.Node.Kind, v.scope())
	if len(v.proven) == 0 {
		w.WriteString("\nNo proven edges.\n")
	}
	for _, side := range sides {
		rows := v.Details[side.name]
		if len(rows) == 0 {
			continue
		}
		heading := strings.ToUpper(side.name[:1]) + side.name[1:]
		if v.Node.Kind.IsCallable() {
			heading = cmp.Or(methodHeadings[side.name], heading)
		}
		fmt.Fprintf(w, "\n%s (%s):\n", heading, command.Count(v.Counts[side.name]))
		for _, row := range rows {
			fmt.Fprintf(w, "  %s\n", row)
		}
		WriteCut(w, len(rows), v.Counts[side.name])
	}
	v.writePossible(w)
}

func (v *blastView) Text(w *strings.Builder) {
	if !v.writeUnresolved(w) {
		v.writeDependents(w)
	}
}
