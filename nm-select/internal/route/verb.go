// Package route is "nm-select route": it takes a question to the one probe that answers it, or refuses.
package route

import (
	"context"
	"strings"

	"neuralmind/nm-select/internal/route/code"
	"neuralmind/nm-select/internal/route/declared"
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
way to read it. A declared probe is preferred to a generated one.

With --lint it produces a finding for each trigger that collides with another, does
not reach its own probe or adds nothing.`,
	Example: `nm-table menu --for "how many orders" | nm-select route "how many orders"`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Lint bool `long:"lint" description:"Take no question, and check the declared probes"`
	List bool `long:"list" description:"Take no question, pass the input on, and add the built-in probes"`
	Args struct {
		Question []string `positional-arg-name:"QUESTION"`
	} `positional-args:"yes"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	text := strings.TrimSpace(strings.Join(c.Args.Question, " "))
	if text == "" && !c.Lint && !c.List {
		return cli.Usagef("give a question")
	}
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var tables []record.Table
	var probes []record.Probe
	err = pipe.Each(func(line stream.Line) error {
		if c.List {
			pipe.Pass(line)
			return nil
		}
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
	switch {
	case c.List:
		for _, probe := range code.Listed() {
			pipe.Emit(probe)
		}
	case c.Lint:
		for _, finding := range declared.New(probes).Lint(matchers(tables, probes)[1:]...) {
			pipe.Emit(finding)
		}
	default:
		pipe.Emit(route(text, matchers(tables, probes)))
	}
	return pipe.Close()
}
