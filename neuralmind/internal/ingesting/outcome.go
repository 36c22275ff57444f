package ingesting

import (
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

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
			if status = "indexed"; a.DryRun {
				status = "would-index"
			}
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
