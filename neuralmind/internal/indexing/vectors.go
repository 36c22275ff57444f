package indexing

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

const (
	vectorsBackground = "background"
	vectorsWait       = "wait"
	vectorsOff        = "off"

	lockName  = "vectors.lock"
	pidName   = "vectors.pid"
	errorName = "vectors.error"

	// retryAfter spaces out the attempts that reads make to get a model that is missing.
	retryAfter = time.Hour
	pollEvery  = 300 * time.Millisecond
)

// VectorsFlag says when vectors are computed.
type VectorsFlag struct {
	Vectors string `long:"vectors" env:"NEURALMIND_VECTORS" choice:"background" choice:"wait" choice:"off" default:"background" description:"When to compute missing vectors; off uses words alone"`
}

// QueryEmbedder returns the stage that gives a query its vector, if vectors are in use.
// It never downloads: the answer should not wait for that.
func (f VectorsFlag) QueryEmbedder() []pipeline.Stage {
	switch f.Vectors {
	case vectorsOff:
		return nil
	case vectorsWait:
		return []pipeline.Stage{pipeline.Embed.With()}
	}
	return []pipeline.Stage{{Tool: pipeline.Embed, Env: []string{"NEURALMIND_DOWNLOAD=0"}}}
}

// Background is the process that computes vectors after a build returns.
var Background = cli.Verb{
	Name:    "_vectors",
	Hidden:  true,
	Usage:   "PATH",
	Summary: "Compute the missing vectors, unless another process is doing so",
	Example: "neuralmind _vectors .",
	New:     command.New[background],
}

type background struct {
	command.Common
	Args struct{ Path string } `positional-args:"yes"`
}

func (c *background) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	unlock, ok, err := safefile.TryLock(stateFile(s, lockName))
	if !ok {
		return nil, err
	}
	defer unlock()
	return nil, embedMissing(ctx, s)
}

func stateFile(s *command.Session, name string) string {
	return filepath.Join(s.Project.StateDir(), name)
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
		unlock, ok, err := safefile.TryLock(stateFile(s, lockName))
		if ok {
			defer unlock()
			return embedMissing(ctx, s)
		}
		if err != nil {
			return err
		}
		stats, err := readStats(ctx, s)
		if err != nil {
			return err
		}
		s.Progress.Show(record.Progress{Task: record.TaskVectors, Done: stats.Vectors.Embedded, Total: stats.Vectors.Total})
		time.Sleep(pollEvery)
	}
}

func embedding(s *command.Session, model string) pipeline.Pipeline {
	dump := pipeline.Index.With("dump", "--unembedded", s.Project.Root).If(model != "", "--model="+model)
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

func embedUntilCurrent(ctx context.Context, s *command.Session) error {
	// Any program can be the embedder, so the only way to learn its model is to ask for a vector.
	probe := pipeline.Pipeline{Input: s.Request(record.Query{Text: "model"}), Stages: []pipeline.Stage{pipeline.Embed.With()}}
	query, err := command.RunFor[record.Query](ctx, s, probe)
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
		before, err := command.RunFor[record.Stats](ctx, s, pipeline.Of(dumpStats(s).If(true, "--model="+query.Model)))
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
	if _, mismatch := s.Reported(record.CodeModelMismatch); mismatch {
		return false // changing models is for "build" to do
	}
	if searched.Vectors != nil {
		return searched.Vectors.Embedded < searched.Vectors.Total && !failedLately(s)
	}
	_, noModel := s.Reported(record.CodeNoModel)
	return (noModel || written.Added+written.Updated > 0) && !failedLately(s)
}

func failedLately(s *command.Session) bool {
	info, err := os.Lstat(stateFile(s, errorName))
	return err == nil && time.Since(info.ModTime()) < retryAfter
}

// embedderRunning reports whether a process is computing the project's vectors.
func embedderRunning(s *command.Session) bool {
	unlock, free, err := safefile.TryLock(stateFile(s, lockName))
	if free {
		unlock()
	}
	return !free && err == nil
}

func startBackground(s *command.Session) error {
	if s.Printing() || embedderRunning(s) {
		return nil
	}
	self, err := pipeline.Self()
	if err == nil {
		err = pipeline.Detach(exec.Command(self, Background.Name, s.Project.Root))
	}
	if err != nil {
		return fmt.Errorf("cannot compute vectors in the background: %w; pass --vectors wait or --vectors off", err)
	}
	return nil
}
