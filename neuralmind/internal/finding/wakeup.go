package finding

import (
	"context"
	"errors"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/narrowing"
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
	narrowing.Places
	indexing.Reader
	command.Common
	Args struct{ Path string } `positional-args:"yes"`
}

type overview struct {
	Type           string  `json:"type"`
	Tokens         int     `json:"tokens"`
	Context        string  `json:"context"`
	ReductionRatio float64 `json:"reduction_ratio"`
	// Layers are the Python NeuralMind's names for the identity and the summary.
	Layers []string `json:"layers"`
	Stale  []string `json:"stale,omitempty"`
}

func (c *wakeup) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	render, err := renderStage("wakeup", c.Budget)
	if err == nil {
		err = s.Open(c.Args.Path)
	}
	if err != nil {
		return nil, err
	}
	filter, err := c.Filter(s, c.Args.Path != "")
	if err != nil {
		return nil, err
	}
	dump := pipeline.Index.With("dump", "--stats", "--overview", s.Project.Root).And(narrowing.Options(filter)...)
	p := pipeline.Of(dump, pipeline.Index.With("get"), render)
	p.Stages = append(p.Stages, c.Asked("wakeup")...)
	records, err := c.Read(ctx, s, p)
	if err != nil {
		return nil, narrowing.Explain(filter, err)
	}
	context, contextErr := command.Last[record.Context](records)
	stats, statsErr := command.Last[record.Stats](records)
	return &overview{
		Type: "wakeup", Tokens: context.Tokens, Context: context.Text, ReductionRatio: reduction(stats.Bytes, context),
		Layers: []string{"L0", "L1"}, Stale: c.Stale,
	}, errors.Join(contextErr, statsErr)
}

func (v *overview) Text(w *strings.Builder) { w.WriteString(v.Context) }
