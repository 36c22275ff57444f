package noting

import (
	"context"
	"path/filepath"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

const (
	backgroundName = "_note-vectors"
	vectorsLock    = "note-vectors.lock"
)

// backgroundVerb is the low-priority process that computes the vectors that a command did not wait for.
var backgroundVerb = cli.Verb{
	Name:    backgroundName,
	Hidden:  true,
	Usage:   "PATH",
	Summary: "Compute the missing vectors of notes, unless another process is doing so",
	Example: "neuralmind _note-vectors .",
	New:     command.New[background],
}

type background struct{ command.WithPath }

func (c *background) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	unlock, ok, err := safefile.TryLock(lockPath(s))
	if !ok {
		return nil, err
	}
	defer unlock()
	return nil, embedMissing(ctx, s, pipeline.EmbedOffline)
}

func lockPath(s *command.Session) string { return filepath.Join(s.Project.SharedDir(), vectorsLock) }

// FillVectors gives a vector to the notes that lack one: now, in the background or never, as the flag says.
// Only those who chose to wait have the model downloaded.
func FillVectors(ctx context.Context, s *command.Session, when indexing.VectorsFlag) error {
	switch {
	case when.Waits():
		return embedMissing(ctx, s, pipeline.Embed.With())
	case !when.InUse() || s.Printing() || s.Project.ID() == "" || safefile.Locked(lockPath(s)):
		return nil
	}
	return indexing.Detach(backgroundName, s.Project.Root)
}

func embedMissing(ctx context.Context, s *command.Session, embedder pipeline.Stage) error {
	probe, err := indexing.ProbeEmbedder(ctx, s, embedder)
	if err != nil || len(probe.Vector) == 0 && !s.Printing() {
		return err
	}
	missing := stage("unembedded", s.Project.Root).Option("--model", probe.Model)
	for embedded := -1; ; {
		census, err := command.RunFor[record.Notes](ctx, s, pipeline.Of(missing, embedder, stage("vectors")))
		if err != nil || census.Embedded == census.Total || census.Embedded == embedded {
			return err
		}
		embedded = census.Embedded
		s.Progress.Show(record.Progress{Task: record.TaskVectors, Done: census.Embedded, Total: census.Total})
	}
}

// catchUp fills in the vectors that a command found missing, if the embedder has just been seen to work.
func catchUp(ctx context.Context, s *command.Session, when indexing.VectorsFlag, census record.Notes) error {
	if _, broken := s.Reported(record.CodeNoModel); broken || census.Embedded == census.Total {
		return nil
	}
	return FillVectors(ctx, s, when)
}
