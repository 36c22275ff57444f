package tending

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// List declares "synapse list".
var List = cli.Verb{
	Name:    "list",
	Usage:   "[PATH]",
	Summary: "List the pairs of files that agents worked on together, the strongest first",
	Example: "neuralmind synapse list --about shop/cart.py",
	New:     command.New[listing],
}

// Forget declares "synapse forget".
var Forget = cli.Verb{
	Name:    "forget",
	Usage:   "FILE OTHER [PATH]",
	Summary: "Delete what work has taught about a pair of files",
	Details: "Their edges and transitions go from every namespace. New work can link them again, and git's history is not affected.",
	Example: "neuralmind synapse forget shop/cart.py shop/tax.py",
	New:     command.New[forgetting],
}

type listing struct {
	Limit int    `short:"n" long:"limit" value-name:"N" default:"50" description:"The most pairs; 0 for all"`
	About string `long:"about" value-name:"TEXT" description:"Only pairs with this in a path"`
	command.WithPath
}

type listed struct {
	Links []pair `json:"links"`
}

type pair struct {
	File     string  `json:"file"`
	Other    string  `json:"other"`
	Strength float64 `json:"strength"`
	Reason   string  `json:"reason"`
}

func (c *listing) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.Limit < 0 {
		return nil, cli.Usagef("--limit may not be negative")
	}
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	stage := pipeline.Learn.With("links", s.Project.Root, fmt.Sprint("--top=", c.Limit)).Option("--about", c.About)
	records, err := s.Run(ctx, pipeline.Of(stage))
	if err != nil {
		return nil, err
	}
	if problem, unread := s.Reported("memory"); unread {
		return nil, errors.New(problem.Reason)
	}
	found, err := command.All[record.Association](records)
	view := &listed{Links: []pair{}}
	for _, a := range found {
		view.Links = append(view.Links, pair{a.Path, a.Other, a.Strength, a.Reason})
	}
	return view, err
}

func (v *listed) Text(w *strings.Builder) {
	if len(v.Links) == 0 {
		w.WriteString("No such links. They grow as agents edit files together.\n")
	}
	for _, l := range v.Links {
		fmt.Fprintf(w, "%.2f  %s  %s  (%s)\n", l.Strength, l.File, l.Other, l.Reason)
	}
}

type forgetting struct {
	command.Common
	Args struct {
		File  string `required:"yes"`
		Other string `required:"yes"`
		Path  string
	} `positional-args:"yes"`
}

type forgotten struct {
	Edges       int `json:"edges"`
	Transitions int `json:"transitions"`
}

func (c *forgetting) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	file, other := fromRoot(s.Project, c.Args.File, c.Args.Path == ""), fromRoot(s.Project, c.Args.Other, c.Args.Path == "")
	tended, err := command.RunFor[record.Tended](ctx, s, pipeline.Of(pipeline.Learn.With("unlink", "--", file, other, s.Project.Root)))
	if err != nil {
		return nil, err
	}
	if tended.EdgesPruned+tended.TransitionsPruned == 0 && !s.Printing() {
		return nil, fmt.Errorf(`nothing links %s and %s; "neuralmind synapse list" shows the pairs`, file, other)
	}
	return &forgotten{tended.EdgesPruned, tended.TransitionsPruned}, nil
}

func (v *forgotten) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Forgot %s and %s.\n", command.Plural(v.Edges, "edge"), command.Plural(v.Transitions, "transition"))
}
