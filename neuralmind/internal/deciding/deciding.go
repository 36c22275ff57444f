// Package deciding holds the commands that record decisions and tell why code is as it is.
package deciding

import (
	"context"
	"errors"
	"fmt"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Decisions declares the commands.
var Decisions = cli.Verb{
	Name:    "decisions",
	Summary: "Record why code is as it is, and learn when that no longer holds",
	Example: `neuralmind decisions record --title "Round once" --rationale "Rounding each line lost cents" --files shop/tax.py#add_tax`,
	Verbs:   []cli.Verb{Record, List, Query, Audit, amendVerb, Invalidate, restoreVerb, scanVerb, exportVerb, importVerb, evalVerb},
}

// open opens a project, with its decisions as they stand at HEAD.
func open(ctx context.Context, s *command.Session, path string) error {
	if err := s.Open(path); err != nil {
		return err
	}
	scanning.CatchUp(ctx, s)
	return nil
}

// run returns the decisions that a pipeline produces.
func run(ctx context.Context, s *command.Session, p pipeline.Pipeline) ([]record.Decision, error) {
	decisions, err := scanning.Run(ctx, s, p)
	return decisions, plainly(err)
}

// ErrUnknown is wrapped by the error about an id that no decision has.
var ErrUnknown = errors.New(`"neuralmind decisions list" shows the ids`)

// plainly is [command.Plainly], with a hint for an id that no decision has.
func plainly(err error) error {
	if failure, ok := pipeline.FailedWith(err, cli.ExitNotFound); ok && failure.LastWords != "" {
		return fmt.Errorf("%s; %w", failure.LastWords, ErrUnknown)
	}
	return command.Plainly(err)
}

// stored opens a project and returns all its decisions, the newest first.
func stored(ctx context.Context, s *command.Session, path string, then ...pipeline.Stage) ([]record.Decision, error) {
	if err := open(ctx, s, path); err != nil {
		return nil, err
	}
	return run(ctx, s, pipeline.Of(append([]pipeline.Stage{scanning.Stage("list", s.Project.Root)}, then...)...))
}
