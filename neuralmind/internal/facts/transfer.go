package facts

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/noting"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

var exportVerb = cli.Verb{
	Name:    "export",
	Summary: "Write every fact, oldest first, as one line of JSON",
	Example: "neuralmind facts export -o facts.ndjson",
	New:     command.New[export],
}

type export struct {
	Output string `short:"o" long:"output" value-name:"FILE" description:"Write to this file"`
	command.WithProject
}

type exported struct{ listing }

func (c *export) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	all, err := list(ctx, s, pipeline.Of(times{All: true}.stage(s, "query")))
	if err != nil || s.Printing() {
		return nil, err
	}
	slices.Reverse(all.Facts)
	view := &exported{*all}
	if c.Output == "" || c.Output == "-" {
		return view, nil
	}
	var lines strings.Builder
	view.Text(&lines)
	if err := os.WriteFile(c.Output, []byte(lines.String()), 0o600); err != nil {
		return nil, err
	}
	return &written{len(all.Facts), c.Output}, nil
}

// Text escapes what a terminal must not be sent, which would otherwise be replaced.
func (v *exported) Text(w *strings.Builder) {
	for _, f := range v.Facts {
		line, _ := stream.Append(nil, f) // it was just decoded
		w.WriteString(cli.PrintableJSON(string(line)))
	}
}

type written struct {
	Exported int    `json:"exported"`
	File     string `json:"file"`
}

func (v *written) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Wrote %s to %s.\n", command.Plural(v.Exported, "fact"), v.File)
}

var importVerb = cli.Verb{
	Name:    "import",
	Usage:   "FILE",
	Summary: "Keep all the facts of an NDJSON file, or none; - is standard input",
	Example: "neuralmind facts import facts.ndjson",
	New:     command.New[importing],
}

type importing struct {
	indexing.VectorsFlag
	command.WithProject
	Args struct {
		File string `positional-arg-name:"FILE" required:"yes"`
	} `positional-args:"yes"`
}

type imported struct {
	Added       int `json:"added"`
	Invalidated int `json:"invalidated"`
	Known       int `json:"known"`
}

func (c *importing) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	p := pipeline.Of(stage(s, "add").And("--", c.Args.File))
	if c.Args.File == "-" {
		p.Source = os.Stdin
	}
	all, err := list(ctx, s, p)
	if err != nil {
		return nil, err
	}
	count := map[record.Outcome]int{}
	for _, f := range all.Facts {
		count[f.Outcome]++
	}
	return &imported{count[record.OutcomeCreated], count[record.OutcomeUpdated], count[record.OutcomeUnchanged]}, noting.FillVectors(ctx, s, c.VectorsFlag)
}

func (v *imported) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Added %s; %d invalidated, %d already known.\n", command.Plural(v.Added, "fact"), v.Invalidated, v.Known)
}
