// Package sharing holds the commands that move memory between machines, and
// takes in what a team or the Python NeuralMind left in a project.
package sharing

import (
	"context"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

// share is a verb of "nm-learn share", after the list that tells it what path an id stands for.
// That comes from the tree, since the index may be missing, or older than a pull.
func share(s *command.Session, args ...string) pipeline.Pipeline {
	return pipeline.Of(pipeline.Graph.With("files", s.Project.Root), pipeline.Learn.With("share").And(args...))
}

// run opens the project at path and returns the records of type R that a verb of "nm-learn share" produces.
func run[R record.Record](ctx context.Context, s *command.Session, path string, args ...string) ([]R, error) {
	if err := s.Open(path); err != nil {
		return nil, err
	}
	tell(s, inherit(ctx, s, false))
	return command.RunList[R](ctx, s, share(s, args...))
}

// runOne is like run, for a verb that produces one record.
func runOne[R record.Record](ctx context.Context, s *command.Session, path string, args ...string) (one R, err error) {
	all, err := run[R](ctx, s, path, args...)
	if len(all) > 0 {
		one = all[0]
	}
	return one, err
}

// shown returns the view, unless the command failed.
func shown(view command.View, err error) (command.View, error) {
	if err != nil {
		return nil, err
	}
	return view, nil
}
