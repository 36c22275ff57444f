package finding

import (
	"context"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Wakeup declares the command.
var Wakeup = cli.Verb{
	Name:    "wakeup",
	Usage:   "[PATH]",
	Summary: "Say what the project is, and map its most-used symbols",
	Example: "neuralmind wakeup > context.md",
	New:     command.New[wakeup],
}

type wakeup struct {
	Budget int `long:"budget" value-name:"TOKENS" default:"500" description:"The most to print"`
	indexing.Reader
	command.Common
	Args struct{ Path string } `positional-args:"yes"`
}

type overview struct {
	Type    string   `json:"type"`
	Tokens  int      `json:"tokens"`
	Context string   `json:"context"`
	Stale   []string `json:"stale,omitempty"`
}

func (c *wakeup) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	render, err := renderStage("wakeup", c.Budget)
	if err == nil {
		err = s.Open(c.Args.Path)
	}
	if err != nil {
		return nil, err
	}
	dump := pipeline.Index.With("dump", "--stats", "--overview", s.Project.Root)
	context, err := readContext(ctx, s, &c.Reader, pipeline.Of(dump, pipeline.Index.With("get"), render))
	if err != nil {
		return nil, err
	}
	return &overview{Type: "wakeup", Tokens: context.Tokens, Context: context.Text, Stale: c.Stale}, nil
}

func readContext(ctx context.Context, s *command.Session, reader *indexing.Reader, p pipeline.Pipeline) (record.Context, error) {
	records, err := reader.Read(ctx, s, p)
	if err != nil {
		return record.Context{}, err
	}
	return command.Last[record.Context](records)
}

func (v *overview) Text(w *strings.Builder) { w.WriteString(v.Context) }
