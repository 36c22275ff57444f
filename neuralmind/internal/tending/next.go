package tending

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// seedHits is how many of a query's hits activation starts from. They are
// not boosted, which would make seeds of the very files that are asked for.
const seedHits = "3"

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

// Neighbors declares the command.
var Neighbors = cli.Verb{
	Name:    "neighbors",
	Usage:   "[PATH] QUESTION",
	Summary: "Name the files that go with a question's best hits",
	Example: `neuralmind synapse neighbors "where are retries limited?"`,
	New:     command.New[neighbors],
}

// subject is the flags of a command that lists files for one thing.
type subject struct {
	command.Common
	Args struct{ Words []string } `positional-args:"yes"`
}

func (c *subject) open(s *command.Session, what string) (string, error) {
	args, path := c.Args.Words, ""
	if len(args) == 2 {
		path, args = command.PathFirst(args)
	}
	if len(args) != 1 || strings.TrimSpace(args[0]) == "" {
		return "", cli.Usagef("expected [PATH] and one %s", what)
	}
	return args[0], s.Open(path)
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

// fromRoot respells a path that is absolute or, if here is set, starts at the working directory.
func fromRoot(p project.Project, node string, here bool) string {
	if _, err := os.Lstat(node); filepath.IsAbs(node) || err == nil && here {
		if path, err := p.Rel(node); err == nil {
			return path
		}
	}
	return filepath.ToSlash(filepath.Clean(node))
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

type neighbors struct {
	Depth int `long:"depth" value-name:"N" default:"2" description:"How many links to go"`
	Top   int `short:"n" long:"top-k" also:"limit" value-name:"N" default:"10" description:"The most files to name"`
	indexing.Reader
	subject
}

type neighborhood struct {
	Query string `json:"query"`
	Depth int    `json:"depth"`
	// Seeds are the files of the best hits.
	Seeds     []string   `json:"seeds"`
	Neighbors []neighbor `json:"neighbors"`
}

type neighbor struct {
	ID         string  `json:"node_id"`
	Activation float64 `json:"activation"`
	SourceFile string  `json:"source_file"`
	Source     string  `json:"source"`
	Reason     string  `json:"reason"`
}

func (c *neighbors) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.Depth < 1 || c.Top < 1 {
		return nil, cli.Usagef("--depth and --top-k must be at least 1")
	}
	question, err := c.open(s, "QUESTION, in quotes")
	if err != nil {
		return nil, err
	}
	records, err := c.Read(ctx, s, pipeline.Pipeline{
		Input: s.Request(record.Query{Text: question}),
		Stages: append(c.QueryEmbedder(), pipeline.Index.With("search"), pipeline.Select.With("rank", "--top", seedHits),
			pipeline.Learn.With("spread", fmt.Sprint("--depth=", c.Depth), fmt.Sprint("--top=", c.Top))),
	})
	if err != nil {
		return nil, err
	}
	hits, hitsErr := command.All[record.Hit](records)
	found, foundErr := command.All[record.Association](records)
	view := &neighborhood{Query: question, Depth: c.Depth, Seeds: []string{}, Neighbors: []neighbor{}}
	for _, hit := range hits {
		if !slices.Contains(view.Seeds, hit.Path) {
			view.Seeds = append(view.Seeds, hit.Path)
		}
	}
	for _, a := range found {
		view.Neighbors = append(view.Neighbors, neighbor{a.ID, a.Strength, a.Path, a.Source, a.Reason})
	}
	return view, errors.Join(hitsErr, foundErr)
}

func (v *neighborhood) Text(w *strings.Builder) {
	switch seeds := strings.Join(v.Seeds, ", "); {
	case seeds == "":
		w.WriteString("No match. Try other words, or the name of a symbol or file.\n")
	case len(v.Neighbors) == 0:
		fmt.Fprintf(w, "Nothing is known to go with %s.\n", seeds)
	default:
		fmt.Fprintf(w, "With %s:\n", seeds)
	}
	for _, row := range v.Neighbors {
		fmt.Fprintf(w, "%6.2f  %s  (%s)\n", row.Activation, row.SourceFile, row.Reason)
	}
}
