package watching

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// gitTakes is how long before it moves HEAD git may write a file.
const gitTakes = 2 * time.Second

// writtenByGit reports whether any of the files was written just before HEAD moved, as in a switch or a pull.
func writtenByGit(p project.Project, paths []string) bool {
	if p.Git == nil {
		return false
	}
	reflog := filepath.Join(p.Git.Dir, "logs", "HEAD")
	moved, err := os.Stat(reflog)
	return err == nil && slices.ContainsFunc(paths, func(path string) bool {
		location, _ := p.Abs(path)
		file, err := os.Stat(location)
		return err == nil && !file.ModTime().After(moved.ModTime()) && moved.ModTime().Sub(file.ModTime()) < gitTakes
	})
}

// learn remembers a batch as edits, unless git made them.
func (f *follower) learn(ctx context.Context, changed record.Changed) {
	if indexing.NotLearning(f.Project) != "" || writtenByGit(f.Project, changed.Paths) {
		return
	}
	_, err := f.Run(ctx, pipeline.Pipeline{Input: f.Request(changed), Stages: []pipeline.Stage{pipeline.Learn.With("observe")}})
	if err != nil && ctx.Err() == nil {
		f.Report(record.Diagnostic{Code: "memory", Reason: "the changes were not remembered: " + err.Error()})
	}
}

// decayEvery prunes the memory at intervals, until the function that it returns is called.
func decayEvery(ctx context.Context, s *command.Session, seconds float64) (stop func()) {
	const shortest, longest = 0.1, 365 * 24 * 3600
	if !(seconds > 0) || indexing.NotLearning(s.Project) != "" {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	ticks, done := time.Tick(time.Duration(min(max(seconds, shortest), longest)*float64(time.Second))), make(chan struct{})
	go func() {
		defer close(done)
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
				_, _ = s.Run(ctx, pipeline.Of(pipeline.Learn.With("tend", s.Project.Root))) // the next tick tries again
			}
		}
	}()
	return func() { cancel(); <-done }
}
