// Package analysis holds the commands that judge the graph as a whole.
package analysis

import (
	"context"
	"fmt"
	"os"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// maxShown is how many issues with one code people are shown. JSON has them all.
const maxShown = 5

// Validate declares the command.
var Validate = cli.Verb{
	Name:    "validate",
	Usage:   "[PATH]",
	Summary: "Check the graph in .neuralmind/index_ir.json",
	Details: `
If that file is missing or older than the index, checks the index's graph instead.
Exits 1 on an error, such as an edge to a missing node; warnings alone exit 0.`,
	Example: "neuralmind validate\nneuralmind validate --write --json",
	New:     command.New[validate],
}

type validate struct {
	Write bool `long:"write" description:"Write index_ir.json from the index first"`
	indexing.Reader
	command.WithPath
}

type validated struct {
	record.Validation
	// File is what was checked, and is empty if that was the index's graph.
	File      string   `json:"file,omitempty"`
	WrittenTo string   `json:"written_to,omitempty"`
	Stale     []string `json:"stale,omitempty"`
}

type notValidated struct {
	OK    bool   `json:"ok"`
	Error string `json:"error"`
}

func (c *validate) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	view, err := c.check(ctx, s)
	switch {
	case err != nil:
		return &notValidated{Error: err.Error()}, err
	case !view.Verdict.OK && !s.Printing():
		return view, cli.Exit(cli.ExitFailure)
	}
	return view, nil
}

func (c *validate) check(ctx context.Context, s *command.Session) (*validated, error) {
	current, err := c.refresh(ctx, s)
	if err != nil {
		return nil, err
	}
	view, root := &validated{Stale: c.Stale}, s.Project.Root
	if c.Write {
		if _, err := s.Run(ctx, analysed(s, nil, pipeline.Graph.With("ir", "--write"), pipeline.Index.With("write"))); err != nil {
			return nil, err
		}
		view.WrittenTo = s.Project.IRPath()
	}
	check := analysed(s, nil, pipeline.Graph.With("ir"), pipeline.Graph.With("ir", "--validate=-", root))
	if current || c.Write {
		view.File = s.Project.IRPath()
		check = pipeline.Of(pipeline.Graph.With("ir", "--validate="+view.File, root))
	}
	view.Validation, err = command.RunFor[record.Validation](ctx, s, check)
	return view, err
}

// refresh updates the index, and reports whether index_ir.json still describes it. A refresh
// that only notes new file times makes the index newer too, so its age is taken beforehand.
func (c *validate) refresh(ctx context.Context, s *command.Session) (current bool, err error) {
	dumpStats := pipeline.Of(indexing.DumpStats(s))
	var before record.Stats
	if info, err := os.Lstat(s.Project.IRPath()); err == nil && info.Mode().IsRegular() && !c.Write {
		before, err = command.RunFor[record.Stats](ctx, s, dumpStats)
		current = err == nil && !info.ModTime().Before(before.BuiltAt)
	}
	records, err := c.Read(ctx, s, dumpStats)
	if err != nil {
		return false, err
	}
	after, err := command.Last[record.Stats](records)
	return current && measures(before) == measures(after), err
}

func measures(s record.Stats) [4]int64 {
	return [4]int64{int64(s.Files), int64(s.Symbols), int64(s.Edges), s.Bytes}
}

// analysed starts a pipeline with the index's graph and its fresh communities.
func analysed(s *command.Session, options []string, rest ...pipeline.Stage) pipeline.Pipeline {
	dump, analyze := pipeline.Index.With("dump", "--graph", s.Project.Root), pipeline.Graph.With("analyze").And(options...)
	return pipeline.Of(append([]pipeline.Stage{dump, analyze}, rest...)...)
}

func (v *validated) Text(w *strings.Builder) {
	if v.File == "" {
		w.WriteString("Checked:         the index's graph; index_ir.json is missing or older, and --write renews it\n")
	} else {
		fmt.Fprintf(w, "Checked:         %s\n", v.File)
	}
	fmt.Fprintf(w, "IR version:      %d\n", v.IRVersion)
	fmt.Fprintf(w, "Source backend:  %s\n", v.SourceBackend)
	fmt.Fprintf(w, "Coverage:        %s\n", v.Coverage)
	fmt.Fprintf(w, "Entities:        %s, %s, %s\n", command.Plural(v.Nodes, "node"), command.Plural(v.Edges, "edge"), command.Plural(v.Clusters, "cluster"))
	fmt.Fprintf(w, "Node kinds:      %s\n", command.Tally(v.NodeKinds))
	fmt.Fprintf(w, "Languages:       %s\n\n", command.Tally(v.Languages))
	verdict := "VALID"
	if !v.Verdict.OK {
		verdict = "INVALID"
	}
	fmt.Fprintf(w, "%s: %s, %s\n", verdict, command.Plural(v.Verdict.Errors, "error"), command.Plural(v.Verdict.Warnings, "warning"))
	writeIssues(w, v.Verdict.Issues)
	if v.WrittenTo != "" {
		fmt.Fprintf(w, "IR written to %s\n", v.WrittenTo)
	}
}

func writeIssues(w *strings.Builder, issues []record.Issue) {
	counts, hidden := map[string]int{}, 0
	for _, issue := range issues {
		if counts[issue.Code]++; counts[issue.Code] > maxShown {
			hidden++
		} else {
			fmt.Fprintf(w, "  %s %s: %s\n", issue.Severity, issue.Code, issue.Message)
		}
	}
	if hidden > 0 {
		fmt.Fprintf(w, "  and %s more of these kinds; --json lists them\n", command.Count(hidden))
	}
}

// Text prints nothing, since the error already says it.
func (*notValidated) Text(*strings.Builder) {}
