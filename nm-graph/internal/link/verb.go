// Package link is the "link" verb: it turns the facts of single files into
// edges between them, redoing only what a change can have affected.
package link

import (
	"context"

	"neuralmind/schema/cli"
	"neuralmind/schema/stream"
)

// Verb describes "nm-graph link".
var Verb = cli.Verb{
	Name:    "link",
	Summary: "Resolve imports, calls and other uses into edges between files and symbols",
	Details: `
Consumes import and uses records. Reads base, file, symbol, skipped and removed
records, and passes them on at once with everything else.

When the input ends it produces edge and possible records, grouped by path in sorted
order, then one linked record. A relink record opens the group of a file that was not
in the input but whose edges changed. After a base record, only changed files need to
follow; without one, the input is the whole project. Linking 1,000 files or more
produces progress records too.`,
	Example: `nm-graph files . | nm-graph extract | nm-graph link | jq -c 'select(.type == "edge")'`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	KeepFacts bool `long:"keep-facts" description:"Also pass on the import and uses records"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	changes, err := readChanges(pipe, c.KeepFacts)
	if err != nil {
		return err
	}
	if len(changes.files) > 0 || changes.state == "" {
		if err := update(p, changes, pipe.Writer); err != nil {
			return err
		}
	}
	return pipe.Close()
}
