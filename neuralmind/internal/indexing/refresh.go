// Package indexing holds the commands that build and describe the index, and
// the plans by which every other command keeps it current.
package indexing

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// maxConflicts is how often an update is worked out again after losing to another writer.
const maxConflicts = 8

func changes(s *command.Session) []pipeline.Stage {
	return []pipeline.Stage{pipeline.Index.With("dump", "--files", s.Project.Root), pipeline.Graph.With("files", "--changed")}
}

func indexAll(source []pipeline.Stage, write pipeline.Stage) pipeline.Pipeline {
	return pipeline.Of(append(source, pipeline.Graph.With("extract"), pipeline.Graph.With("link"), write)...)
}

// Update brings the index up to date now, and has the new vectors computed as $NEURALMIND_VECTORS says.
func Update(ctx context.Context, s *command.Session) (record.Written, error) {
	written, err := update(ctx, s, false)
	if err != nil || written.Added+written.Updated == 0 || failedLately(s) {
		return written, err
	}
	switch os.Getenv("NEURALMIND_VECTORS") {
	case vectorsOff:
		return written, nil
	case vectorsWait:
		return written, embedNow(ctx, s)
	}
	return written, startBackground(s)
}

// update indexes what changed. A damaged index is built again.
func update(ctx context.Context, s *command.Session, compact bool) (record.Written, error) {
	for attempt := 1; ; attempt++ {
		written, err := command.RunFor[record.Written](ctx, s, indexAll(changes(s), pipeline.Index.With("write").If(compact, "--compact")))
		if _, damaged := pipeline.FailedWith(err, cli.ExitDamaged); damaged {
			return repair(ctx, s)
		}
		if _, conflict := pipeline.FailedWith(err, cli.ExitConflict); !conflict || attempt == maxConflicts {
			return written, err
		}
	}
}

func rebuild(ctx context.Context, s *command.Session, discardVectors bool) (record.Written, error) {
	write := pipeline.Index.With("write", "--replace").If(discardVectors, "--discard-vectors")
	return command.RunFor[record.Written](ctx, s, indexAll([]pipeline.Stage{pipeline.Graph.With("files", s.Project.Root)}, write))
}

func repair(ctx context.Context, s *command.Session) (record.Written, error) {
	s.Report(record.Diagnostic{Code: "damaged", Reason: "the index was damaged, and is being built again"})
	return rebuild(ctx, s, false)
}

// Reader runs pipelines against an index that it first brings up to date.
type Reader struct {
	VectorsFlag
	NoLearn bool `long:"no-learn" description:"Remember nothing, and never build a missing index ($NEURALMIND_NO_LEARN=1)"`

	// Stale lists the files that changed and could not be indexed.
	Stale []string `no-flag:"yes"`
}

// Read refreshes the index, building it if it is missing, and then runs p.
func (r *Reader) Read(ctx context.Context, s *command.Session, p pipeline.Pipeline) (command.Records, error) {
	if err := r.mayBuild(s); err != nil {
		return nil, err
	}
	s.Mute(record.CodeSyntax)
	var written record.Written
	refresh := func() (err error) {
		written, err = r.refresh(ctx, s)
		return err
	}
	records, err := runAfter(ctx, s, refresh, p)
	if _, damaged := pipeline.FailedWith(err, cli.ExitDamaged); damaged {
		if written, err = repair(ctx, s); err == nil {
			records, err = s.Run(ctx, p)
		}
	}
	if err != nil {
		return nil, err
	}
	s.TellOnce(record.CodeNoModel)
	searched, err := command.Last[record.Searched](records)
	if err == nil && r.Vectors == vectorsBackground && len(r.Stale) == 0 && vectorsDue(s, written, searched) {
		err = startBackground(s)
	}
	return records, err
}

// runAfter starts p early only if it waits for input; any other would read the old index.
func runAfter(ctx context.Context, s *command.Session, prepare func() error, p pipeline.Pipeline) (command.Records, error) {
	if len(p.Input) > 0 {
		return s.RunAfter(ctx, prepare, p)
	}
	if err := prepare(); err != nil {
		return nil, err
	}
	return s.Run(ctx, p)
}

func (r *Reader) mayBuild(s *command.Session) error {
	root := s.Project.Root
	home, _ := os.UserHomeDir()
	switch {
	case s.Project.Built() || s.Printing() || s.Tools.Replaced(pipeline.Index):
		return nil
	case r.NoLearn || command.Enabled("NEURALMIND_NO_LEARN"):
		return fmt.Errorf(`%s has no index, and --no-learn never builds one; run "neuralmind build"`, root)
	case s.Project.Git == nil && (root == home || root == filepath.Dir(root)):
		return fmt.Errorf(`%s is not a project; go to one, or run "neuralmind build" to index all of it`, root)
	}
	return nil
}

func (r *Reader) refresh(ctx context.Context, s *command.Session) (record.Written, error) {
	written, err := update(ctx, s, false)
	switch {
	case err != nil && s.Project.Built() && ctx.Err() == nil:
		return written, r.listStale(ctx, s, err)
	case err != nil:
		return written, err
	case written.Generation == 0 && !s.Printing():
		return written, nothingToIndex(s)
	case r.Vectors == vectorsWait && written.Added+written.Updated > 0:
		return written, embedNow(ctx, s)
	}
	return written, nil
}

// listStale lets an index that cannot be updated answer anyway, and says where it is behind.
func (r *Reader) listStale(ctx context.Context, s *command.Session, cause error) error {
	records, err := s.Run(ctx, pipeline.Of(changes(s)...))
	if err != nil {
		return cause
	}
	base, baseErr := command.Last[record.Base](records)
	changed, changedErr := command.All[record.File](records)
	removed, removedErr := command.All[record.Removed](records)
	if errors.Join(baseErr, changedErr, removedErr) != nil || base.Generation == 0 {
		return cause
	}
	s.Report(record.Diagnostic{Code: "not_refreshed", Reason: "the index could not be updated: " + cause.Error()})
	for _, file := range changed {
		r.Stale = append(r.Stale, file.Path)
	}
	for _, file := range removed {
		r.Stale = append(r.Stale, file.Path)
	}
	for _, path := range r.Stale {
		s.Report(record.Diagnostic{Code: record.CodeStale, Path: path, Reason: "changed since it was indexed"})
	}
	return nil
}

func nothingToIndex(s *command.Session) error {
	return fmt.Errorf("%s has no files to index; check the path, .gitignore, .neuralmindignore and .neuralmind.yaml", s.Project.Root)
}
