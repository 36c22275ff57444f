// Package risk is "nm-select risk": it ranks the files that a change may also need.
package risk

import (
	"context"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "risk",
	Summary: "Rank the files that a change may also need",
	Details: `
Reads change records, consumes hit records, and produces a risk record for each
of the likeliest files that did not change, best first.

Each hit is one piece of evidence about its file. A file takes the strongest
value of each signal, and the reasons of the hits that weigh most. A signal that
has no weight counts one point at full strength.`,
	Example: "nm-graph diff | nm-learn related | nm-index walk --changes | nm-select risk",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Top     int  `short:"n" long:"top" also:"limit" value-name:"N" default:"10" description:"Keep this many files"`
	All     bool `long:"all" description:"Also keep files that are too unlikely to be worth a look"`
	Explain bool `long:"explain" description:"Add each file's signals"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	if c.Top < 1 {
		return cli.Usagef("--top must be at least 1")
	}
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var hits []record.Hit
	var changes []record.Change
	err = pipe.Each(func(line stream.Line) error {
		if line.Type == record.TypeHit {
			return stream.Collect(line, &hits)
		}
		if pipe.Pass(line); line.Type == record.TypeChange {
			return stream.Collect(line, &changes)
		}
		return nil
	})
	if err != nil {
		return err
	}
	model, err := modelFor(hits)
	if err != nil {
		return err
	}
	for i, risk := range model.assess(changes, hits) {
		if i == c.Top || risk.Likelihood < model.floor && !c.All {
			break
		}
		if !c.Explain {
			risk.Signals = nil
		}
		pipe.Emit(risk)
	}
	return pipe.Close()
}
