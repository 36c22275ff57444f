package tending

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Next declares the command.
var Next = cli.Verb{
	Name:    "next",
	Usage:   "[PATH] NODE",
	Summary: "Say which files are likely to be worked on after one",
	Details: `
NODE is a file's path or a node id. First come the files that followed it in
agents' work, and then those that git's history shows changing with it. A share of
fewer than three moves or commits is shown as "unsure".`,
	Example: "neuralmind next shop/cart.py",
	New:     command.New[next],
}

// catchUp takes in new commits and merged branches, but leaves no state in a project that was never built.
func catchUp(ctx context.Context, s *command.Session) {
	if !s.Project.Built() {
		return
	}
	indexing.CatchUp(ctx, s)
	if indexing.NotLearning(s.Project) == "" {
		indexing.AdoptMerged(ctx, s)
	}
}

type next struct {
	N         int    `short:"n" long:"n" also:"limit" value-name:"N" default:"5" description:"The most files to name"`
	Namespace string `long:"namespace" value-name:"NAME" description:"Read this namespace alone, and no history"`
	subject
}

type prediction struct {
	From      string      `json:"from_node"`
	Namespace string      `json:"namespace"`
	Next      []successor `json:"next"`
	built     bool
}

type successor struct {
	To           string  `json:"to_node"`
	Probability  float64 `json:"probability"`
	Observations int     `json:"observations"`
	Source       string  `json:"source"`
	Reason       string  `json:"reason"`
}

// enoughObservations is the fewest that a share of them says something about the next.
const enoughObservations = 3

func (s successor) likelihood() string {
	if s.Observations < enoughObservations {
		return "unsure"
	}
	return fmt.Sprintf("%.1f%%", 100*s.Probability)
}

func (c *next) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.N < 1 {
		return nil, cli.Usagef("--limit must be at least 1")
	}
	node, err := c.open(s, "NODE, such as shop/cart.py")
	if err != nil {
		return nil, err
	}
	catchUp(ctx, s)
	records, err := s.Run(ctx, pipeline.Pipeline{
		Input:  s.Request(record.Query{Text: fromRoot(s.Project, node, len(c.Args.Words) == 1)}),
		Stages: []pipeline.Stage{pipeline.Learn.With("next", fmt.Sprint("--top=", c.N)).Option("--namespace", c.Namespace)},
	})
	if err != nil {
		return nil, err
	}
	found, err := command.All[record.Association](records)
	view := &prediction{From: node, Namespace: cmp.Or(c.Namespace, "merged"), Next: []successor{}, built: s.Project.Built()}
	for _, a := range found {
		view.Next = append(view.Next, successor{a.Path, a.Strength, a.Observations, a.Source, a.Reason})
	}
	return view, err
}

func (v *prediction) Text(w *strings.Builder) {
	switch {
	case len(v.Next) > 0:
		fmt.Fprintf(w, "After %s:\n", v.From)
	case v.built:
		fmt.Fprintf(w, "Nothing is known to follow %s.\n", v.From)
	default:
		w.WriteString("Nothing has been learned here; run \"neuralmind build\".\n")
	}
	for _, row := range v.Next {
		fmt.Fprintf(w, "%7s  %s  (%s)\n", row.likelihood(), row.To, row.Reason)
	}
}
