package finding

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const (
	minBudget     = 50
	tokensPerHit  = 80
	minQueryHits  = 10
	maxQueryHits  = 200
	bytesPerToken = 4
	// querySpread lets a second good symbol from the best file beat a weak file.
	querySpread = "1"
	// queryFloor leaves out hits too weak to be worth a line.
	queryFloor = "0.55"
)

// Query declares the command.
var Query = cli.Verb{
	Name:    "query",
	Usage:   "[PATH] QUESTION",
	Summary: "Answer a question with the source that matters",
	Details: `
Prints the place and source of the best hits and the signatures of the next,
within the budget. The index is brought up to date first, or built if missing.`,
	Example: `neuralmind query "where are retries limited?"
neuralmind query ~/src/app "how is a session cookie signed" --budget 600 --json`,
	New: command.New[query],
}

type query struct {
	Budget int `long:"budget" value-name:"TOKENS" default:"1200" description:"The most to print"`
	asking
}

type answer struct {
	Query  string `json:"query"`
	Tokens int    `json:"tokens"`
	// ReductionRatio is the size of all indexed text over that of the context.
	ReductionRatio float64 `json:"reduction_ratio"`
	// Layers and Trace keep the shape of the Python NeuralMind's answer, whose layer L3 is search hits.
	Layers      []string            `json:"layers"`
	Context     string              `json:"context"`
	Trace       *struct{}           `json:"trace"`
	Hits        []hit               `json:"hits"`
	Via         string              `json:"via,omitempty"`
	Stale       []string            `json:"stale,omitempty"`
	Diagnostics []record.Diagnostic `json:"diagnostics"`
	explain     bool
}

func (c *query) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	question, err := c.open(s)
	if err != nil {
		return nil, err
	}
	render, err := renderStage("answer", c.Budget)
	if err != nil {
		return nil, err
	}
	p := c.find(s, question, min(maxQueryHits, max(minQueryHits, c.Budget/tokensPerHit)), "--spread", querySpread, "--floor", queryFloor)
	p.Stages = append(append(p.Stages, render), c.Asked("query")...)
	records, err := c.Read(ctx, s, p)
	if err != nil {
		return nil, err
	}
	context, contextErr := command.Last[record.Context](records)
	searched, searchedErr := command.Last[record.Searched](records)
	hits, hitsErr := command.All[record.Hit](records)
	if err := errors.Join(contextErr, searchedErr, hitsErr); err != nil {
		return nil, err
	}
	view := &answer{
		Query: question, Tokens: context.Tokens, Context: context.Text, Layers: []string{"L3"}, Hits: []hit{},
		Stale: c.Stale, Diagnostics: s.Diagnostics, explain: c.Explain,
	}
	for _, h := range hits {
		view.Hits = append(view.Hits, newHit(h, c.Explain))
	}
	if len(hits) > 0 { // no answer saves nothing
		view.ReductionRatio = reduction(searched.Bytes, context)
	}
	if s.UsedDaemon() {
		view.Via = "daemon"
	}
	return view, nil
}

func reduction(bytes int64, context record.Context) float64 {
	return math.Round(float64(bytes)/bytesPerToken/float64(max(1, context.Tokens))*10) / 10
}

func renderStage(view string, budget int) (pipeline.Stage, error) {
	if budget < minBudget {
		return pipeline.Stage{}, cli.Usagef("--budget must be at least %d tokens", minBudget)
	}
	return pipeline.Select.With("render", "--view", view, "--budget", fmt.Sprint(budget)), nil
}

func (v *answer) Text(w *strings.Builder) {
	w.WriteString(v.Context)
	if !v.explain {
		return
	}
	fmt.Fprintf(w, "\nWhy these (%s; span_* signals choose within a file):\n", command.Plural(v.Tokens, "token"))
	for _, h := range v.Hits {
		fmt.Fprintf(w, "%.3f %s %s (shown: %s)\n%s", h.Score, h.place(), h.Label, h.Shown, h.explanation("      "))
	}
}
