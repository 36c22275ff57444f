// Package ingesting holds the commands that add documents to the index.
package ingesting

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// adding is what "ingest" and "ingest-content" share.
type adding struct {
	ProjectPath string `long:"project-path" also:"project" value-name:"PATH" description:"The project to add to; by default the current one, or else the one around the source"`
	Force       bool   `short:"f" long:"force" description:"Read the documents again, changed or not"`
	DryRun      bool   `long:"dry-run" description:"Say what would be indexed, and write nothing"`
	Quiet       bool   `short:"q" long:"quiet" description:"Print only problems"`
	command.Common
	Args struct{ Source string } `positional-args:"yes"`

	contentOnly, verbose bool
}

// open chooses the project, and returns the source's absolute location.
func (a *adding) open(s *command.Session) (string, error) {
	if a.Args.Source == "" {
		return "", errors.New("the source is missing; name a Markdown, text or PDF file, or a folder of them")
	}
	location, err := filepath.Abs(a.Args.Source)
	if err != nil {
		return "", err
	}
	if err := s.Open(a.ProjectPath); err != nil || a.ProjectPath != "" || isProject(s.Project) {
		return location, err
	}
	folder := location
	if info, err := os.Stat(location); err != nil || !info.IsDir() {
		folder = filepath.Dir(location)
	}
	if around, err := project.Around(folder); err == nil && isProject(around) {
		return location, s.Open(around.Root)
	}
	if home, _ := os.UserHomeDir(); s.Project.Root == home || s.Project.Root == filepath.Dir(s.Project.Root) {
		return "", cli.Usagef("%s is not a project; go to one, or name a folder with --project-path", s.Project.Root)
	}
	return location, nil
}

func isProject(p project.Project) bool { return p.Built() || p.Git != nil }

// add puts a source on the list, and brings the index up to date.
func (a *adding) add(ctx context.Context, s *command.Session, stage pipeline.Stage, location string) (*outcome, error) {
	start := time.Now()
	if a.Quiet {
		s.Progress.Silence()
	}
	s.Mute(record.CodeSyntax)
	records, err := s.Run(ctx, pipeline.Of(pipeline.Index.With("dump", "--files", s.Project.Root),
		stage.If(a.Force, "--force").If(a.DryRun, "--dry-run").And(location)))
	if err != nil {
		return nil, command.Plainly(err)
	}
	documents, err := command.All[record.Document](records)
	if err != nil {
		return nil, err
	}
	o := newOutcome(a, s.Project.Root, documents)
	var written record.Written
	switch {
	case a.DryRun || o.Processed+o.Skipped == 0 && !s.Printing():
	case a.contentOnly && !s.Project.Built():
		written, err = indexing.StartWithDocuments(ctx, s)
	default:
		written, err = indexing.Update(ctx, s)
	}
	if err != nil {
		return nil, fmt.Errorf("the source is on the list, but the index was not updated: %w", err)
	}
	o.Removed, o.Seconds, o.Diagnostics = written.Removed, command.SecondsSince(start), s.Diagnostics
	return o, nil
}
