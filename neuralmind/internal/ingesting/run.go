// Package ingesting holds the commands that add documents to the index.
package ingesting

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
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

// outcome is what both commands print.
type outcome struct {
	Success     bool    `json:"success"`
	DryRun      bool    `json:"dry_run"`
	ProjectPath string  `json:"project_path"`
	Processed   int     `json:"files_processed"`
	Skipped     int     `json:"files_skipped"`
	Total       int     `json:"files_total"`
	Chunks      int     `json:"total_chunks"`
	NewChunks   int     `json:"chunks_embedded"`
	Nodes       int     `json:"total_nodes"`
	Removed     int     `json:"orphans_removed"`
	Seconds     float64 `json:"wall_time_seconds"`
	TimedOut    bool    `json:"timed_out"`
	*Preview
	Files       []file              `json:"files"`
	Errors      []failure           `json:"errors"`
	Diagnostics []record.Diagnostic `json:"diagnostics"`

	quiet, verbose bool
}

// Preview is what a dry run adds to the outcome.
type Preview struct {
	WouldIndex int `json:"files_would_index"`
	WouldEmbed int `json:"chunks_would_embed"`
}

type file struct {
	// File is the path that answers cite.
	File   string `json:"file"`
	Path   string `json:"path"`
	Bytes  int64  `json:"bytes"`
	Pages  int    `json:"pages,omitempty"`
	Chunks int    `json:"chunks"`
	Status string `json:"status"`
}

type failure struct {
	File  string `json:"file"`
	Error string `json:"error"`
}

func newOutcome(a *adding, root string, documents []record.Document) *outcome {
	o := &outcome{
		DryRun: a.DryRun, ProjectPath: root, Total: len(documents), Files: []file{}, Errors: []failure{},
		quiet: a.Quiet, verbose: a.verbose || a.DryRun,
	}
	for _, d := range documents {
		status := string(d.Status)
		switch o.Chunks += d.Chunks; d.Status {
		case record.DocumentNew:
			o.Processed, o.NewChunks, o.Nodes = o.Processed+1, o.NewChunks+d.Chunks, o.Nodes+d.Nodes
			status = map[bool]string{true: "would-index", false: "indexed"}[a.DryRun]
		case record.DocumentUnchanged:
			o.Skipped++
		case record.DocumentFailed:
			o.Errors = append(o.Errors, failure{d.Path, d.Problem})
		case record.DocumentUnreached:
			o.TimedOut = true
		}
		o.Files = append(o.Files, file{d.Path, d.Location, d.Bytes, d.Pages, d.Chunks, status})
	}
	if o.Success = len(o.Errors) == 0 && !o.TimedOut; a.DryRun {
		o.Preview = &Preview{o.Processed, o.NewChunks}
		o.Processed, o.NewChunks, o.Nodes = 0, 0, 0
	}
	return o
}

// err is the failure that goes with the view.
func (o *outcome) err() error {
	var errs []error
	for _, f := range o.Errors {
		errs = append(errs, fmt.Errorf("%s: %s", f.File, f.Error))
	}
	if o.TimedOut {
		errs = append(errs, errors.New("time ran out; what was read is indexed, and the same command goes on from there"))
	}
	return errors.Join(errs...)
}

func (o *outcome) Text(w *strings.Builder) {
	switch {
	case o.quiet || o.Total > 0 && o.Total == len(o.Errors):
		return
	case o.Total == 0:
		w.WriteString("No Markdown, text or PDF files are there, so nothing was ingested.\n")
		return
	case o.DryRun:
		fmt.Fprintf(w, "Would ingest %s in %s", command.Plural(o.WouldIndex, "file"), command.Plural(o.WouldEmbed, "chunk"))
	default:
		fmt.Fprintf(w, "Ingested %s in %s", command.Plural(o.Processed, "file"), command.Plural(o.NewChunks, "chunk"))
	}
	if fmt.Fprintf(w, " into %s", o.ProjectPath); o.Skipped > 0 {
		fmt.Fprintf(w, " (%d already indexed)", o.Skipped)
	}
	w.WriteString("\n")
	for _, f := range o.Files {
		if o.verbose {
			fmt.Fprintf(w, "  %-11s %s (%s)\n", f.Status, f.File, command.Plural(f.Chunks, "chunk"))
		}
	}
}
