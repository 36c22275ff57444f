package facts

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

type names struct {
	Subject   string `long:"subject" value-name:"NAME" description:"Only facts with this subject"`
	Predicate string `long:"predicate" value-name:"NAME" description:"Only facts with this predicate"`
	Object    string `long:"object" value-name:"NAME" description:"Only facts with this object"`
}

func (n names) narrow(stage pipeline.Stage) pipeline.Stage {
	return stage.Option("--subject", n.Subject).Option("--predicate", n.Predicate).Option("--object", n.Object)
}

type times struct {
	AsOf   string `long:"as-of" value-name:"TIME" description:"What was believed then; a date means its end, in your time zone"`
	After  string `long:"occurred-after" value-name:"TIME" description:"Only what occurred then or later"`
	Before string `long:"occurred-before" value-name:"TIME" description:"Only what occurred then or earlier"`
	All    bool   `long:"all" description:"Include the facts that were invalidated"`
	Limit  int    `short:"n" long:"limit" value-name:"N" default:"50" description:"The most facts; 0 for all"`
}

func (t times) stage(s *command.Session, verb string) pipeline.Stage {
	return stage(s, verb).Option("--as-of", t.AsOf).Option("--occurred-after", t.After).Option("--occurred-before", t.Before).
		And(fmt.Sprint("--limit=", t.Limit)).If(t.All, "--all")
}

// Query declares the command.
var Query = cli.Verb{
	Name:    "query",
	Usage:   "[TEXT]",
	Summary: "Find facts by a question, their parts or their times",
	Example: "neuralmind facts query \"who takes payments?\"\nneuralmind facts query --subject checkout --as-of 2025-03-05",
	New:     command.New[query],
}

type query struct {
	names
	times
	indexing.VectorsFlag
	command.WithProject
	Args struct{ Text []string } `positional-args:"yes"`
}

func (c *query) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	find, text := c.narrow(c.stage(s, "query")), strings.TrimSpace(strings.Join(c.Args.Text, " "))
	if text == "" {
		return show(ctx, s, pipeline.Of(find))
	}
	return show(ctx, s, pipeline.Pipeline{Input: s.Request(record.Query{Text: text}), Stages: append(c.QueryEmbedder(), find.And("--asked"))})
}

// Neighbors declares the command.
var Neighbors = cli.Verb{
	Name:    "neighbors",
	Usage:   "ENTITY",
	Summary: "Follow facts outward from an entity",
	Example: "neuralmind facts neighbors checkout --depth 2 --direction out",
	New:     command.New[neighbors],
}

type neighbors struct {
	Depth     int    `long:"depth" value-name:"N" default:"1" description:"The most steps"`
	Direction string `long:"direction" choices:"out in both" default:"both" description:"out goes from subject to object"`
	times
	command.WithProject
	Args struct {
		Entity string `positional-arg-name:"ENTITY" required:"yes"`
	} `positional-args:"yes"`
}

func (c *neighbors) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	return show(ctx, s, pipeline.Of(c.stage(s, "neighbors").And(fmt.Sprint("--depth=", c.Depth), "--direction="+c.Direction, "--", c.Args.Entity)))
}
