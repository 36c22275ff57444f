package indexing

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/safefile"
)

const backgroundName = "_background"

// Background is the low-priority process that does what a command did not wait for.
var Background = cli.Verb{
	Name:    backgroundName,
	Hidden:  true,
	Usage:   "PATH",
	Summary: "Do the given jobs, except those that another process is doing",
	Example: "neuralmind _background --vectors .",
	New:     command.New[background],
}

type jobs struct {
	Sweep   bool `long:"sweep" description:"Check every file"`
	History bool `long:"history" description:"Learn from new commits"`
	Analyze bool `long:"analyze" description:"Find communities and write index_ir.json"`
	Vectors bool `long:"vectors" description:"Compute the missing vectors"`
}

type background struct {
	jobs
	command.WithPath
}

func (c *background) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil || !s.Project.Built() && !(c.jobs == jobs{History: true} && MayShare(s.Project)) {
		return nil, err
	}
	var historyErr, sweepErr, analyzeErr error
	if c.History {
		_, historyErr = alone(s, historyLock, func() error {
			learnedUpTo := s.Project.HistoryHead()
			CatchUp(ctx, s)
			keepPage(ctx, s, learnedUpTo)
			return nil
		})
	}
	if c.Sweep {
		sweepErr = paced(ctx, s.Project.StateDir(), func() error {
			written, err := refresh{}.run(ctx, s)
			c.Vectors = c.Vectors || dueAfterSweep(s, written)
			return err
		})
	}
	if c.Analyze {
		var summary Summary
		if summary, analyzeErr = Summarise(ctx, s); analyzeErr == nil {
			analyzeErr = analyze(ctx, s, summary)
		}
	}
	if !c.Vectors {
		return nil, errors.Join(historyErr, sweepErr, analyzeErr)
	}
	_, err := alone(s, vectorsLock, func() error { return embedMissing(ctx, s) })
	return nil, errors.Join(historyErr, sweepErr, analyzeErr, err)
}

func stateFile(s *command.Session, name string) string {
	return filepath.Join(s.Project.StateDir(), name)
}

// alone does work under a lock, unless another process holds it.
func alone(s *command.Session, lock string, work func() error) (done bool, err error) {
	unlock, ok, err := safefile.TryLock(stateFile(s, lock))
	if !ok {
		return false, err
	}
	defer unlock()
	return true, work()
}

// busy reports whether another process holds a lock.
func busy(s *command.Session, lock string) bool { return safefile.Locked(stateFile(s, lock)) }

// SweepLater has the index brought up to date in the background.
func SweepLater(s *command.Session) error { return jobs{Sweep: true}.start(s) }

// start hands the jobs that nobody is doing to a new process.
func (j jobs) start(s *command.Session) error {
	if s.Printing() {
		return nil
	}
	stage := pipeline.Stage{}.
		If(j.Sweep && !busy(s, nextSweepLock), "--sweep").
		If(j.History, "--history").
		If(j.Analyze, "--analyze").
		If(j.Vectors && !busy(s, vectorsLock), "--vectors")
	if len(stage.Args) == 0 {
		return nil
	}
	return Detach(append([]string{backgroundName, s.Project.Root}, stage.Args...)...)
}

// Detach runs the driver again with args, in a process that outlives this one.
func Detach(args ...string) error {
	self, err := pipeline.Self()
	if err == nil {
		err = pipeline.Detach(exec.Command(self, args...))
	}
	if err != nil {
		return fmt.Errorf("cannot start the background process: %w", err)
	}
	return nil
}
