package watching

import (
	"context"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

// learn remembers a batch as edits, unless git made them.
func (f *follower) learn(ctx context.Context, changed record.Changed) {
	if indexing.NotLearning(f.Project) != "" || changed.ByGit {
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
