// Package route is "nm-select route": it takes a question to the one probe that answers it, or refuses.
package route

import (
	"context"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "route",
	Usage:   "QUESTION",
	Summary: "Take a question to the probe that answers it, or refuse",
	Details: `
Consumes table and probe records, and produces one call or one refusal.

A call is made only when every word of the question is consumed and there is one
way to read it. A declared probe is preferred to a generated one.`,
	Example: `nm-table menu --for "how many orders" | nm-select route "how many orders"`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Args struct {
		Question []string `positional-arg-name:"QUESTION"`
	} `positional-args:"yes"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	text := strings.TrimSpace(strings.Join(c.Args.Question, " "))
	if text == "" {
		return cli.Usagef("give a question")
	}
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var tables []record.Table
	var probes []record.Probe
	err = pipe.Each(func(line stream.Line) error {
		switch line.Type {
		case record.TypeTable:
			return stream.Collect(line, &tables)
		case record.TypeProbe:
			return stream.Collect(line, &probes)
		}
		pipe.Pass(line)
		return nil
	})
	if err != nil {
		return err
	}
	pipe.Emit(route(text, matchers(tables, probes)))
	return pipe.Close()
}
