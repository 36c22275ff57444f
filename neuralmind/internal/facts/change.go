package facts

import (
	"cmp"
	"context"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/noting"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Add declares the command.
var Add = cli.Verb{
	Name:    "add",
	Usage:   "SUBJECT PREDICATE OBJECT",
	Summary: "Keep a fact, unless it is already known",
	Example: "neuralmind facts add checkout uses Stripe --occurred-at 2024-03 --proof shop/pay.py",
	New:     command.New[add],
}

type add struct {
	OccurredAt string `long:"occurred-at" value-name:"TIME" description:"When it was so: a year, a month, a day or a time"`
	Proof      string `long:"proof" value-name:"TEXT" description:"How it is known"`
	Source     string `long:"source" value-name:"TEXT" description:"The same as --proof"`
	indexing.VectorsFlag
	command.WithProject
	Args struct {
		Subject   string `positional-arg-name:"SUBJECT" required:"yes"`
		Predicate string `positional-arg-name:"PREDICATE" required:"yes"`
		Object    string `positional-arg-name:"OBJECT" required:"yes"`
	} `positional-args:"yes"`
}

func (c *add) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	fact := record.Fact{Subject: c.Args.Subject, Predicate: c.Args.Predicate, Object: c.Args.Object, OccurredAt: c.OccurredAt, Proof: cmp.Or(c.Proof, c.Source)}
	view, err := show(ctx, s, pipeline.Pipeline{Input: []record.Record{fact}, Stages: []pipeline.Stage{stage(s, "add")}})
	if err != nil {
		return nil, err
	}
	return view, noting.FillVectors(ctx, s, c.VectorsFlag)
}

// Invalidate declares the command.
var Invalidate = cli.Verb{
	Name:    "invalidate",
	Usage:   "[SUBJECT [PREDICATE [OBJECT]]]",
	Summary: "Stop believing the facts that match; they stay on record",
	Example: "neuralmind facts invalidate checkout uses Stripe\nneuralmind facts invalidate --id 5f0c1e",
	New:     command.New[invalidate],
}

type invalidate struct {
	names
	ID string `long:"id" value-name:"ID" description:"Only the fact with this id"`
	command.WithProject
	Args struct{ Subject, Predicate, Object string } `positional-args:"yes"`
}

func (c *invalidate) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	chosen := names{cmp.Or(c.Subject, c.Args.Subject), cmp.Or(c.Predicate, c.Args.Predicate), cmp.Or(c.Object, c.Args.Object)}
	view, err := list(ctx, s, pipeline.Of(chosen.narrow(stage(s, "invalidate")).Option("--id", c.ID)))
	if err != nil {
		return nil, err
	}
	if len(view.Facts) == 0 && !s.Printing() {
		return nil, cli.Exitf(cli.ExitFailure, `no fact that still holds matches, so nothing was changed; "neuralmind facts query --all" lists them`)
	}
	return view, nil
}
