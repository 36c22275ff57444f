package wiring

import (
	"context"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Impact declares the command.
var Impact = cli.Verb{
	Name:    "impact",
	Usage:   "[PATH] SYMBOL",
	Summary: "List what depends on a symbol",
	Details: "Every dependent is proven by scope, import or type. Calls that only might\nreach the symbol are listed apart.\n" + SymbolHelp,
	Example: "neuralmind impact hash_password\nneuralmind impact src/auth.py:42 --depth 2 --json",
	New:     command.New[impact],
}

// Dependencies are the relations by which one node depends on another.
var Dependencies = []record.Relation{record.Calls, record.Inherits, record.Implements, record.References, record.Imports}

type impact struct {
	Depth int `long:"depth" value-name:"N" default:"1" description:"How many hops of dependents to list"`
	target
}

type impactView struct {
	*walked
	ResolvedNode *string           `json:"resolved_node"`
	Depth        int               `json:"depth"`
	Relations    []record.Relation `json:"relations"`
	Dependents   []neighbor        `json:"dependents"`
	Count        int               `json:"count"`
}

func (c *impact) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	stage, err := walkStage("in", c.Depth, nil)
	if err != nil {
		return nil, err
	}
	w, err := c.walk(ctx, s, stage)
	if w == nil {
		return nil, err
	}
	return &impactView{
		walked: w, ResolvedNode: w.nodeID(), Depth: c.Depth, Relations: Dependencies,
		Dependents: append([]neighbor{}, command.First(w.proven, w.limit)...), Count: len(w.proven),
	}, err
}

func (v *impactView) Text(w *strings.Builder) {
	if !v.writeUnresolved(w) {
		v.writeDependents(w)
	}
}
