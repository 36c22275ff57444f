package associate

import (
	"context"

	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Pairs declares the command.
var Pairs = cli.Verb{
	Name:    "pairs",
	Summary: "List the pairs of files that go together",
	Details: `
Passes its input on. Then produces an association for each pair of files that
share three commits or more, and for each that was worked on together more than
once, strongest first.`,
	Example: "nm-index dump --graph | nm-learn pairs | nm-graph export --format dot --files --text",
	New:     func() cli.Command { return new(pairs) },
}

type pairs struct {
	Top int `short:"n" long:"top" also:"limit" value-name:"N" default:"2000" description:"The most pairs from commits, and from work"`
}

func (c *pairs) Run(ctx context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	if err := pipe.Each(func(line stream.Line) error { pipe.Pass(line); return nil }); err != nil {
		return err
	}
	r, err := newRecall(pipe)
	if err != nil {
		return err
	}
	var worked []record.Association
	r.consult(ctx, func(store synapse.Store) (err error) {
		worked, err = r.workedPairs(store, synapse.Edge, record.TieWith, c.Top)
		return err
	})
	r.emitStrongest(r.committedPairs(), c.Top)
	r.emitStrongest(worked, c.Top)
	return pipe.Close()
}
