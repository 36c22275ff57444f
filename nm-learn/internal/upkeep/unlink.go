package upkeep

import (
	"context"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// Unlink declares the command.
var Unlink = cli.Verb{
	Name:    "unlink",
	Usage:   "FILE OTHER [PATH]",
	Summary: "Remove what was learned between two files",
	Details: `
Reads nothing, and produces one tended record. The files are named from the
project's root. Their edges and transitions go from every namespace.`,
	Example: "nm-learn unlink shop/cart.py shop/tax.py",
	New:     func() cli.Command { return new(unlink) },
}

type unlink struct {
	Args struct {
		File  string `required:"yes"`
		Other string `required:"yes"`
		Path  string
	} `positional-args:"yes"`
}

func (c *unlink) Run(ctx context.Context, std cli.IO) error {
	return remove(ctx, std, c.Args.Path, func(p project.Project, store synapse.Store) (t record.Tended, err error) {
		a, b := memory.Stored(p, c.Args.File), memory.Stored(p, c.Args.Other)
		if t.EdgesPruned, err = store.Unlink(synapse.Edge, a, b); err == nil {
			t.TransitionsPruned, err = store.Unlink(synapse.Transition, a, b)
		}
		return t, err
	})
}
