package snapshots

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

var publishVerb = cli.Verb{
	Name:    "publish",
	Usage:   "[PATH]",
	Summary: "Index this commit, and store it in the shared index",
	Details: `
A clone that was never built starts from the nearest snapshot, so only what
changed is parsed and embedded. The snapshot appears whole or not at all.`,
	Example: "neuralmind snapshot publish\nneuralmind snapshot publish --branch main",
	New:     command.New[publish],
}

type publish struct {
	Dirty   bool `long:"dirty" description:"Publish although files differ from the commit"`
	Compact bool `long:"compact" description:"Merge the snapshot's parts, which makes searching it faster and stores it anew"`
	indexing.VectorsFlag
	revision
	target
}

type published struct {
	record.Snapshot
	Diagnostics []record.Diagnostic `json:"diagnostics"`
}

func (c *publish) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	if err := c.headStart(ctx, s); err != nil {
		return nil, err
	}
	if err := indexing.Complete(ctx, s, c.VectorsFlag); err != nil {
		return nil, err
	}
	snapshot, err := command.RunFor[record.Snapshot](ctx, s, c.of(c.stage(s, "publish").If(c.Dirty, "--dirty").If(c.Compact, "--compact")))
	if err != nil {
		return nil, err
	}
	return &published{snapshot, s.Diagnostics}, nil
}

// headStart pulls the nearest snapshot into a new clone. That it is behind is no news, so nothing is reported.
func (c *publish) headStart(ctx context.Context, s *command.Session) error {
	if s.Project.Built() {
		return nil
	}
	_, err := s.Run(ctx, pipeline.Of(c.stage(s, "pull")))
	s.Diagnostics = []record.Diagnostic{}
	if _, damaged := pipeline.FailedWith(err, cli.ExitDamaged); damaged || indexing.Unpublished(err) {
		return nil
	}
	return err
}

func (v *published) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Published %s: %s\n", label(v.Snapshot), command.Plural(v.Files, "file"))
	fmt.Fprintf(w, "Stored    %s of %s anew, and %s\n", megabytes(v.NewBytes), megabytes(v.Bytes), command.Plural(v.NewVectors, "new vector"))
}

var pullVerb = cli.Verb{
	Name:    "pull",
	Usage:   "[PATH]",
	Summary: "Replace the project's index with the nearest snapshot",
	Details: "The next command that reads indexes whatever differs from it, and only that needs new vectors.",
	Example: "neuralmind snapshot pull",
	New:     command.New[pull],
}

type pull struct {
	revision
	target
}

type pulled struct {
	record.Snapshot
	Vectors     int                 `json:"vectors"`
	Diagnostics []record.Diagnostic `json:"diagnostics"`
}

func (c *pull) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	records, err := s.Run(ctx, c.of(c.stage(s, "pull")))
	if err != nil {
		return nil, err
	}
	snapshot, err := command.Last[record.Snapshot](records)
	if err != nil {
		return nil, err
	}
	written, err := command.Last[record.Written](records)
	return &pulled{snapshot, written.Vectors, s.Diagnostics}, err
}

func (v *pulled) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Pulled %s: %s and %s\n", label(v.Snapshot), command.Plural(v.Files, "file"), command.Plural(v.Vectors, "vector"))
}
