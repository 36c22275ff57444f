// Package indexing holds the commands that build and describe the index, and
// the plans by which every other command keeps it current.
package indexing

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	// maxConflicts is how often an update is worked out again after losing to another writer.
	maxConflicts = 10
	backOff      = 10 * time.Millisecond
)

// refresh says how far an update looks, and how it writes.
type refresh struct {
	// dump and write are further arguments for those stages.
	dump, write []string
	// hopeful is set when usually nothing has changed.
	hopeful bool
}

func (r refresh) changes(s *command.Session) []pipeline.Stage {
	return []pipeline.Stage{
		pipeline.Index.With("dump", "--files", s.Project.Root).And(r.dump...),
		pipeline.Graph.With("files", "--changed"),
	}
}

func (r refresh) from(source ...pipeline.Stage) pipeline.Pipeline {
	return pipeline.Of(append(source, pipeline.Graph.With("extract"), pipeline.Graph.With("link"), pipeline.Index.With("write").And(r.write...))...)
}

// run indexes what changed. A damaged index is built again.
func (r refresh) run(ctx context.Context, s *command.Session) (record.Written, error) {
	if !s.Printing() && !s.Project.Built() {
		s.Project.Seed()
	}
	for attempt := 1; ; attempt++ {
		written, err := r.once(ctx, s)
		if _, damaged := pipeline.FailedWith(err, cli.ExitDamaged); damaged {
			return repair(ctx, s)
		}
		if _, conflict := pipeline.FailedWith(err, cli.ExitConflict); !conflict || attempt == maxConflicts {
			return written, err
		}
		time.Sleep(rand.N(time.Duration(attempt) * backOff))
	}
}

// once runs the pipeline. A hopeful refresh starts its last three stages only if the first two give them work.
func (r refresh) once(ctx context.Context, s *command.Session) (record.Written, error) {
	if !r.hopeful || s.Printing() || !s.Project.Built() && !s.Tools.Replaced(pipeline.Index) {
		return command.RunFor[record.Written](ctx, s, r.from(r.changes(s)...))
	}
	found, err := s.Run(ctx, pipeline.Pipeline{Stages: r.changes(s), Routine: true})
	if err != nil {
		return record.Written{}, err
	}
	base, err := command.Last[record.Base](found)
	const framingAndBase = 3
	if err != nil || base.Published || len(found) == framingAndBase && base.Generation != 0 && base.Sweep == nil {
		return record.Written{Generation: base.Generation, Partial: base.Partial, Published: base.Published}, err
	}
	rest := r.from()
	rest.Source = found.Reader()
	return command.RunFor[record.Written](ctx, s, rest)
}

// rebuild indexes every file, whatever the index holds.
func rebuild(ctx context.Context, s *command.Session, write ...string) (record.Written, error) {
	r := refresh{write: append([]string{"--replace"}, write...)}
	return command.RunFor[record.Written](ctx, s, r.from(pipeline.Graph.With("files", s.Project.Root)))
}

func repair(ctx context.Context, s *command.Session) (record.Written, error) {
	s.Report(record.Diagnostic{Code: "damaged", Reason: "the index was damaged, and has been built again"})
	return rebuild(ctx, s)
}

// Update brings the index up to date now, and has the new vectors computed as $NEURALMIND_VECTORS says.
func Update(ctx context.Context, s *command.Session) (record.Written, error) {
	written, err := refresh{}.run(ctx, s)
	if err != nil || written.Added+written.Updated == 0 || failedWithin(s, retryAfter) {
		return written, err
	}
	switch DefaultVectors().Vectors {
	case vectorsOff:
		return written, nil
	case vectorsWait:
		return written, embedNow(ctx, s)
	}
	return written, jobs{Vectors: true}.start(s)
}

// Changes is how the working tree differs from the index.
type Changes struct {
	Base    record.Base
	Files   []record.File
	Removed []record.Removed
}

// ListChanges compares the whole tree with the index, and writes nothing.
// It reads the files that differ, since one that would be skipped is no change.
func ListChanges(ctx context.Context, s *command.Session) (changes Changes, err error) {
	s.Mute(record.CodeSyntax)
	err = s.Each(ctx, pipeline.Of(append(refresh{}.changes(s), pipeline.Graph.With("extract"))...), func(line stream.Line) (err error) {
		switch line.Type {
		case record.TypeBase:
			changes.Base, err = stream.Decode[record.Base](line)
		case record.TypeFile:
			err = stream.Collect(line, &changes.Files)
		case record.TypeRemoved:
			err = stream.Collect(line, &changes.Removed)
		}
		return err
	})
	return changes, err
}

func nothingToIndex(s *command.Session) error {
	return fmt.Errorf("%s has no files to index; check the path, .gitignore, .neuralmindignore and .neuralmind.yaml", s.Project.Root)
}
