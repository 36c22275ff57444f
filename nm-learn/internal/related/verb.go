// Package related is "nm-learn related": the files that commits and past work tie to changed ones.
package related

import (
	"context"
	"os"

	"neuralmind/nm-learn/internal/history"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// maxOffered bounds the files that one kind of evidence offers for one changed file.
const maxOffered = 40

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "related",
	Summary: "Offer the files that go with changed ones",
	Details: `
Reads change records. Produces a hit, with signals and a reason, for each file that
was committed or worked on with a changed one, and for those that changed most
lately. It writes nothing to the memory.`,
	Example: `echo '{"type":"change","path":"shop/tax.py"}' | nm-learn related`,
	New:     func() cli.Command { return new(command) },
}

type command struct{}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	var changes []record.Change
	err = pipe.Each(func(line stream.Line) error {
		if pipe.Pass(line); line.Type == record.TypeChange {
			return stream.Collect(line, &changes)
		}
		return nil
	})
	if err != nil {
		return err
	}
	learned, err := fromWork(ctx, p, pipe.Header, changes)
	if err != nil {
		pipe.Emit(record.Diagnostic{Code: "memory", Reason: "past work was not consulted: " + err.Error()})
	}
	for _, hit := range append(fromCommits(history.Load(p), changes), learned...) {
		location, inside := p.Abs(hit.Path)
		if info, err := os.Lstat(location); inside && err == nil && !info.IsDir() {
			pipe.Emit(hit)
		}
	}
	return pipe.Close()
}
