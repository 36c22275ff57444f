package indexing

import (
	"cmp"
	"context"
	"os"
	"strconv"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	vectorsBackground = "background"
	vectorsWait       = "wait"
	vectorsOff        = "off"

	vectorsLock = "vectors.lock"
	pidName     = "vectors.pid"
	errorName   = "vectors.error"

	// retryAfter spaces out the attempts that reads make to get a model that is missing.
	retryAfter = time.Hour
	// retryWorking does so once the embedder has just been seen to work.
	retryWorking = 10 * time.Second
	pollEvery    = 300 * time.Millisecond
)

// VectorsFlag says when vectors are computed.
type VectorsFlag struct {
	Vectors string `long:"vectors" env:"NEURALMIND_VECTORS" choices:"background wait off" description:"When to compute missing vectors; off uses words alone (default: background)"`
}

// DefaultVectors is the flag's value for a plan that has no command line.
func DefaultVectors() VectorsFlag { return VectorsFlag{settings.Own(settings.Vectors).Text} }

func (f VectorsFlag) mode() string { return cmp.Or(f, DefaultVectors()).Vectors }

// InUse reports whether questions are given vectors.
func (f VectorsFlag) InUse() bool { return f.mode() != vectorsOff }

// Waits reports whether missing vectors are computed before a command ends.
func (f VectorsFlag) Waits() bool { return f.mode() == vectorsWait }

// QueryEmbedder returns the stage that gives a query its vector, if vectors are in use.
// It downloads the model only for those who chose to wait.
func (f VectorsFlag) QueryEmbedder() []pipeline.Stage {
	switch f.mode() {
	case vectorsOff:
		return nil
	case vectorsWait:
		return []pipeline.Stage{pipeline.Embed.With()}
	}
	return []pipeline.Stage{pipeline.EmbedOffline}
}

// embedNow computes the missing vectors. While another process does, it shows that one's progress.
func embedNow(ctx context.Context, s *command.Session) error {
	if s.Printing() {
		_, err := s.Run(ctx, embedding(s, ""))
		return err
	}
	if err := s.Project.Prepare(); err != nil {
		return err
	}
	for {
		if done, err := alone(s, vectorsLock, func() error { return embedMissing(ctx, s) }); done || err != nil {
			return err
		}
		stats, err := Summarise(ctx, s)
		if err != nil {
			return err
		}
		s.Progress.Show(record.Progress{Task: record.TaskVectors, Done: stats.Vectors.Embedded, Total: stats.Vectors.Wanted()})
		time.Sleep(pollEvery)
	}
}

func embedding(s *command.Session, model string) pipeline.Pipeline {
	dump := pipeline.Index.With("dump", "--unembedded", "--budget="+s.Setting(settings.VectorBudget).Text, s.Project.Root).Option("--model", model)
	return pipeline.Of(dump, pipeline.Embed.With(), pipeline.Index.With("write"))
}

// embedMissing runs under the lock, and leaves what went wrong for "stats" to show.
func embedMissing(ctx context.Context, s *command.Session) error {
	if err := safefile.Write(stateFile(s, pidName), []byte(strconv.Itoa(os.Getpid())+"\n")); err != nil {
		return err
	}
	os.Remove(stateFile(s, errorName))
	err := embedUntilCurrent(ctx, s)
	problem := ""
	if d, reported := s.Reported(record.CodeNoModel); reported {
		problem = command.Describe(d)
	}
	if err != nil && ctx.Err() == nil {
		problem = err.Error()
	}
	if problem != "" {
		_ = safefile.Write(stateFile(s, errorName), []byte(problem)) // the problem itself matters more
	}
	return err
}

// ProbeEmbedder asks for one vector. Any program can be the embedder, so that is the only way to learn its model.
func ProbeEmbedder(ctx context.Context, s *command.Session, embedder pipeline.Stage) (record.Query, error) {
	return command.RunFor[record.Query](ctx, s, pipeline.Pipeline{Input: s.Request(record.Query{Text: "model"}), Stages: []pipeline.Stage{embedder}})
}

func embedUntilCurrent(ctx context.Context, s *command.Session) error {
	query, err := ProbeEmbedder(ctx, s, pipeline.Embed.With())
	if err != nil {
		return err
	}
	if len(query.Vector) == 0 {
		if _, reported := s.Reported(record.CodeNoModel); !reported {
			s.Report(record.Diagnostic{Code: record.CodeNoModel, Reason: "the embedder gave no vector, so search uses words alone"})
		}
		return nil
	}
	// Files may change meanwhile, so go again until a pass finds nothing to do.
	for {
		before, err := command.RunFor[record.Stats](ctx, s, pipeline.Of(DumpStats(s).And("--model="+query.Model)))
		if err != nil || before.Vectors.Embedded == before.Vectors.Total {
			return err
		}
		written, err := command.RunFor[record.Written](ctx, s, embedding(s, query.Model))
		if err != nil || written.Vectors == 0 || written.Generation == before.Generation {
			return err
		}
	}
}

// vectorsDue reports whether a read found vectors missing that are worth computing now.
func vectorsDue(s *command.Session, written record.Written, searched record.Searched) bool {
	if written.Published {
		return false // that is for the publisher
	}
	if _, mismatch := s.Reported(record.CodeModelMismatch); mismatch {
		return false // changing models is for "build" to do
	}
	if searched.Vectors != nil {
		state := WithBudget(s, *searched.Vectors)
		edited := written.Added+written.Updated > 0 && state.Embedded < state.Total
		return (state.Unfinished() || edited) && !failedWithin(s, retryWorking)
	}
	_, noModel := s.Reported(record.CodeNoModel)
	return (noModel || written.Added+written.Updated > 0) && !failedWithin(s, retryAfter)
}

// dueAfterSweep reports whether edits that a sweep found must get their vectors now.
// Once the budget is spent, no read would ask for them.
func dueAfterSweep(s *command.Session, written record.Written) bool {
	_, err := os.Lstat(stateFile(s, pidName))
	embeddedBefore := err == nil
	return written.Added+written.Updated > 0 && embeddedBefore && DefaultVectors().Vectors != vectorsOff && !failedWithin(s, retryAfter)
}

func failedWithin(s *command.Session, period time.Duration) bool {
	info, err := os.Lstat(stateFile(s, errorName))
	return err == nil && time.Since(info.ModTime()) < period
}
