package ingesting

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Ingest declares the command.
var Ingest = cli.Verb{
	Name:    "ingest",
	Usage:   "SOURCE",
	Summary: "Add PDF, Markdown and text documents to a project",
	Details: `
SOURCE is a file or a folder, inside the project or not. It goes on a list that
outlives the index, and is then kept as current as the code. Answers cite a PDF
by page, and a document outside the project as @/its/absolute/path.
Exits 1 if any file cannot be read; the others are indexed.`,
	Example: "neuralmind ingest ~/manuals/guide.pdf\nneuralmind ingest --list\nneuralmind ingest --remove ~/manuals/guide.pdf",
	New:     command.New[ingest],
}

// Learn declares another name for [Ingest].
var Learn = cli.Verb{Name: "learn", Usage: Ingest.Usage, Summary: `The same as "ingest"`, Details: Ingest.Details, Example: "neuralmind learn guide.pdf", New: Ingest.New}

var addStage = pipeline.Graph.With("documents", "add")

type ingest struct {
	Type        string `long:"type" value-name:"TYPE" choices:"auto pdf markdown text cmmc decision meeting sop policy" default:"auto" description:"Read a file as pdf, markdown or text; of a folder, take only such files"`
	NoRecursive bool   `long:"no-recursive" description:"Leave out subfolders"`
	Inside      bool   `long:"inside" description:"Refuse a source outside the project"`
	List        bool   `long:"list" description:"List what was ingested"`
	Remove      bool   `long:"remove" description:"Take SOURCE off the list and out of the index; no file is deleted"`
	adding
}

// ingested adds the keys that the Python NeuralMind's clients look for.
type ingested struct {
	*outcome
	AlreadyIndexed []string `json:"already_indexed"`
	// NeedsBuild is empty, since edits are indexed at once, and no links are learned from a document.
	NeedsBuild []string `json:"needs_build"`
	Links      int      `json:"synapse_doc_edges"`
}

func (c *ingest) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	switch {
	case c.List && (c.Remove || c.Args.Source != ""), c.Remove && c.DryRun:
		return nil, cli.Usagef("--list takes no source, and --remove no --dry-run")
	case !slices.Contains([]string{"auto", "pdf", "markdown", "text"}, c.Type):
		return nil, cli.Usagef(`--type %s is not supported; ingest it as pdf, markdown or text, or keep a decision with "neuralmind decisions"`, c.Type)
	case c.List:
		if err := s.Open(c.ProjectPath); err != nil {
			return nil, err
		}
		return list(ctx, s)
	}
	location, err := c.open(s)
	if err != nil {
		return nil, err
	}
	if c.Remove {
		return c.remove(ctx, s, location)
	}
	o, err := c.add(ctx, s, addStage.If(c.Type != "auto", "--format", c.Type).If(c.NoRecursive, "--shallow").If(c.Inside, "--inside"), location)
	if err != nil {
		return nil, err
	}
	view := ingested{outcome: o, AlreadyIndexed: []string{}, NeedsBuild: []string{}}
	for _, f := range o.Files {
		if f.Status == string(record.DocumentUnchanged) {
			view.AlreadyIndexed = append(view.AlreadyIndexed, f.File)
		}
	}
	return view, o.err()
}

func (c *ingest) remove(ctx context.Context, s *command.Session, location string) (command.View, error) {
	if strings.HasPrefix(c.Args.Source, record.OutsidePrefix) {
		location = c.Args.Source
	}
	gone, err := command.RunList[record.Source](ctx, s, pipeline.Of(pipeline.Graph.With("documents", "remove", s.Project.Root, location)))
	if err != nil {
		return nil, err
	}
	if s.Project.Built() {
		_, err = indexing.Update(ctx, s)
	}
	return removed{gone}, err
}

type sources struct {
	Sources []record.Source `json:"sources"`
}

type removed struct {
	Sources []record.Source `json:"removed"`
}

func list(ctx context.Context, s *command.Session) (command.View, error) {
	found, err := command.RunList[record.Source](ctx, s, pipeline.Of(pipeline.Graph.With("documents", "list", s.Project.Root)))
	if err != nil {
		return nil, err
	}
	return sources{found}, nil
}

func (v sources) Text(w *strings.Builder) {
	if len(v.Sources) == 0 {
		w.WriteString("Nothing was ingested. \"neuralmind ingest SOURCE\" adds a document or a folder.\n")
	}
	for _, source := range v.Sources {
		state := command.Plural(source.Documents, "document")
		if source.Missing {
			state = "missing"
		}
		fmt.Fprintf(w, "%s  (%s)\n", source.Path, state)
	}
}

func (v removed) Text(w *strings.Builder) {
	for _, source := range v.Sources {
		fmt.Fprintf(w, "Removed %s from the list.\n", source.Path)
	}
}
