package install

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"neuralmind/nm-hook/internal/agents"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// SkipOwn declares the stage that keeps what install wrote out of a review.
var SkipOwn = cli.Verb{
	Name:    "skip-own",
	Summary: "Drop the new files that hold only what install wrote",
	Details: `
Consumes change records, and passes on all but those of new files that are just
as "install" writes them. A diagnostic counts those.`,
	Example: "nm-graph diff | nm-hook skip-own",
	New:     func() cli.Command { return new(skipOwn) },
}

type skipOwn struct{}

func (*skipOwn) Run(_ context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	own, skipped := sync.OnceValue(func() []string { return ownFiles(p) }), 0 // most changes add no file
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeChange {
			pipe.Pass(line)
			return nil
		}
		return stream.Apply(line, func(change record.Change) error {
			if path, _ := p.Abs(change.Path); change.Status == record.ChangeAdded && slices.Contains(own(), path) {
				skipped++
			} else {
				pipe.Pass(line)
			}
			return nil
		})
	})
	if err != nil {
		return err
	}
	if skipped > 0 {
		pipe.Emit(record.Diagnostic{Code: "own_files", Reason: fmt.Sprintf("new files that hold only NeuralMind's set-up are left out (%d)", skipped)})
	}
	return pipe.Close()
}

// ownFiles lists the project's files that hold our entries and nothing else.
func ownFiles(p project.Project) (paths []string) {
	site, err := new(install).locate(p)
	if err != nil {
		return nil // then install could not have run either
	}
	for _, agent := range agents.All() {
		// One part may have been installed without the others that share its file.
		targets := agent.Targets(site, agent.Parts)
		for _, part := range agent.Parts {
			targets = append(targets, agent.Targets(site, []agents.Part{part})...)
		}
		for _, target := range targets {
			if target.Within == "" {
				continue
			}
			if text, exists, err := target.Text(); err == nil && exists && text == target.Snippet() {
				paths = append(paths, target.Path)
			}
		}
	}
	return paths
}
