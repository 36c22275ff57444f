package associate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Links declares the command.
var Links = cli.Verb{
	Name:    "links",
	Usage:   "[PATH]",
	Summary: "List the pairs of files that agents worked on together",
	Details: `
Reads nothing. Produces an association for each pair whose files are still there,
the strongest first. Its strength is the weight of their edges, up to 1.`,
	Example: "nm-learn links --top 10",
	New:     func() cli.Command { return new(links) },
}

type links struct {
	Top   int                   `short:"n" long:"top" also:"limit" value-name:"N" description:"The most pairs (default: all)"`
	About string                `long:"about" value-name:"TEXT" description:"Only pairs with this in a path"`
	Args  struct{ Path string } `positional-args:"yes"`
}

func (c *links) Run(ctx context.Context, std cli.IO) error {
	if c.Top < 0 {
		return cli.Usagef("--top may not be negative")
	}
	r, err := recallAt(c.Args.Path, std.Out)
	if err != nil {
		return err
	}
	var edges []synapse.Link
	r.consult(ctx, func(store synapse.Store) (err error) {
		edges, err = store.List(synapse.Edge, "")
		return err
	})
	pairs := slices.DeleteFunc(r.summedPairs(edges), func(a record.Association) bool {
		return !strings.Contains(a.Path, c.About) && !strings.Contains(a.Other, c.About)
	})
	r.emitStrongest(pairs, cmp.Or(c.Top, len(pairs)))
	return r.pipe.Close()
}
