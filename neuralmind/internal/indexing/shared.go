package indexing

import (
	"context"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// MayShare reports whether a project has no index of its own, and could have one in the user's shared index.
func MayShare(p project.Project) bool {
	return !p.Built() && settings.Own(settings.SharedURL).Given() && (p.Git != nil || settings.Own(settings.SharedRepository).Given())
}

// Unpublished reports whether err says that the shared index has nothing of the project.
func Unpublished(err error) bool {
	failure, missing := pipeline.FailedWith(err, cli.ExitNoIndex)
	return missing && failure.Stage.Tool == pipeline.SharedIndex
}

// SharedStats describes the snapshot that a read would use.
func SharedStats(ctx context.Context, s *command.Session) (record.Stats, error) {
	return command.RunFor[record.Stats](ctx, s, pipeline.Of(pipeline.SharedIndex.With("dump", "--stats", s.Project.Root)))
}

// readAnywhere prefers the project's own index, then a published snapshot, and only then builds.
func (r *Reader) readAnywhere(ctx context.Context, s *command.Session, p pipeline.Pipeline) (command.Records, error) {
	if s.ReadsShared() {
		return r.readShared(ctx, s, p)
	}
	if MayShare(s.Project) && !s.Tools.Replaced(pipeline.Index) {
		s.ReadShared(true)
		if records, err := r.readShared(ctx, s, p); !Unpublished(err) {
			return records, err
		}
		s.ReadShared(false)
	}
	return r.read(ctx, s, p)
}

// readShared runs p on a snapshot as it was published. History is the checkout's own, so it is still read.
func (r *Reader) readShared(ctx context.Context, s *command.Session, p pipeline.Pipeline) (command.Records, error) {
	records, err := runAfter(ctx, s, func() error {
		if !s.Printing() && !r.readOnly(s.Project) && s.Project.Prepare() == nil { // a read-only checkout is still answered
			r.historyLeft = catchUpBriefly(ctx, s)
		}
		return nil
	}, p)
	if err != nil {
		return nil, err
	}
	for _, d := range s.Diagnostics {
		if d.Code == record.CodeStale {
			r.Stale = append(r.Stale, d.Path)
		}
	}
	s.TellOnce(record.CodeNoModel)
	return records, jobs{History: r.historyLeft}.start(s)
}

// Complete brings the project's own index up to date, with its communities and, unless they are off, its vectors.
func Complete(ctx context.Context, s *command.Session, vectors VectorsFlag) error {
	s.Mute(record.CodeSyntax)
	written, err := refresh{}.run(ctx, s)
	switch {
	case err != nil:
		return err
	case written.Generation == 0 && !s.Printing():
		return nothingToIndex(s)
	}
	summary, err := Summarise(ctx, s)
	if err != nil {
		return err
	}
	if err := analyze(ctx, s, summary); err != nil || !vectors.InUse() {
		return err
	}
	return embedNow(ctx, s)
}
