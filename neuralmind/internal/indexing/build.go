package indexing

import (
	"context"
	"fmt"
	"maps"
	"math"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Build declares the command.
var Build = cli.Verb{
	Name:    "build",
	Usage:   "[PATH]",
	Summary: "Index a project, or what changed in it",
	Details: `
Returns as soon as the project can be searched. Vectors, which add search by
meaning, follow in one low-priority process unless --vectors says otherwise.`,
	Example: "neuralmind build\nneuralmind build ~/src/app --vectors wait",
	New:     command.New[build],
}

type build struct {
	Force bool `short:"f" long:"force" description:"Parse and embed everything again"`
	VectorsFlag
	RedactSecrets bool `long:"redact-secrets" description:"Accepted for compatibility: secrets are always masked"`
	command.Common
	Args struct{ Path string } `positional-args:"yes"`
}

type built struct {
	Success bool `json:"success"`
	summary
	NodesTotal   int                 `json:"nodes_total"`
	FilesAdded   int                 `json:"files_added"`
	FilesUpdated int                 `json:"files_updated"`
	FilesRemoved int                 `json:"files_removed"`
	Seconds      float64             `json:"duration_seconds"`
	Diagnostics  []record.Diagnostic `json:"diagnostics"`
}

func (c *build) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	start := time.Now()
	written, err := c.index(ctx, s)
	if err != nil {
		return nil, err
	}
	if written.Generation == 0 && !s.Printing() {
		return nil, nothingToIndex(s)
	}
	view := &built{
		FilesAdded: written.Added, FilesUpdated: written.Updated, FilesRemoved: written.Removed,
		Seconds: math.Round(time.Since(start).Seconds()*1000) / 1000,
	}
	if c.Vectors == vectorsWait || c.Vectors == vectorsBackground && s.Printing() {
		if err := embedNow(ctx, s); err != nil {
			return nil, fmt.Errorf("the project can be searched by words, but has no vectors: %w", err)
		}
	}
	if view.summary, err = summarise(ctx, s); err != nil || s.Printing() {
		return nil, err
	}
	view.Success, view.NodesTotal = view.Files > 0, view.nodes()
	if !view.Success {
		err = nothingToIndex(s)
	} else if c.Vectors == vectorsBackground {
		view.Vectors.Running, err = view.Vectors.Embedded < view.Vectors.Total, startBackground(s)
	}
	view.Vectors.off, view.Diagnostics = c.Vectors == vectorsOff, s.Diagnostics
	if _, told := s.Reported(record.CodeNoModel); told {
		view.Vectors.Problem = ""
	}
	return view, err
}

func (c *build) index(ctx context.Context, s *command.Session) (record.Written, error) {
	if c.Force {
		return rebuild(ctx, s, c.Vectors != vectorsOff)
	}
	return update(ctx, s, true)
}

func (v *built) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Indexed %s and %s in %.2f s", command.Plural(v.Files, "file"), command.Plural(v.Symbols, "symbol"), v.Seconds)
	changes := map[string]int{"new": v.FilesAdded, "changed": v.FilesUpdated, "removed": v.FilesRemoved}
	maps.DeleteFunc(changes, func(_ string, n int) bool { return n == 0 })
	switch {
	case len(changes) == 0:
		w.WriteString(" (nothing changed)")
	case v.FilesAdded != v.Files:
		fmt.Fprintf(w, " (%s)", command.Tally(changes))
	}
	fmt.Fprintf(w, "\nSkipped %s\n", v.skippedText())
	fmt.Fprintf(w, "Vectors %s\n", v.Vectors.text())
}
