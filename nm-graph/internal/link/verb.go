// Package link is the "link" verb.
package link

import (
	"context"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb describes "nm-graph link".
var Verb = cli.Verb{
	Name:    "link",
	Summary: "Resolve imports and references into edges",
	Example: "nm-graph files . | nm-graph extract | nm-graph link",
	New:     func() cli.Command { return new(command) },
}

type command struct{}

func (c *command) Run(_ context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeImport && line.Type != record.TypeMentions {
			pipe.Pass(line)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return pipe.Close()
}
