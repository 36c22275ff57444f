package tending

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// seedHits is how many of a query's hits activation starts from. They are
// not boosted, which would make seeds of the very files that are asked for.
const seedHits = "3"

// Neighbors declares the command.
var Neighbors = cli.Verb{
	Name:    "neighbors",
	Usage:   "[PATH] QUESTION",
	Summary: "Name the files that go with a question's best hits",
	Example: `neuralmind synapse neighbors "where are retries limited?"`,
	New:     command.New[neighbors],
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
