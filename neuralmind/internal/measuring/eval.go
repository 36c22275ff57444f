package measuring

import (
	"context"
	"errors"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Eval declares the command.
var Eval = cli.Verb{
	Name:    "eval",
	Usage:   "[PATH]",
	Summary: "Score retrieval on your own questions",
	Details: `
Asks the questions in .neuralmind.eval.yaml as "query" would, and reports how
often a gold file ranks first, and the tokens saved against grep and reading.
Exits 1 below a threshold, and 2 for a bad question file.`,
	Example: `neuralmind eval --suggest --write
neuralmind eval --vectors wait --min-mrr 0.8`,
	New: command.New[eval],
}

type eval struct {
	Questions     string `long:"questions" value-name:"FILE" description:"Read the questions from this file"`
	ShowQuestions bool   `long:"show-questions" description:"List each question with its rank and files"`
	Budget        int    `long:"budget" value-name:"TOKENS" default:"1200" description:"The budget of each query"`
	SynapseAB     bool   `long:"synapse-ab" description:"Ask again without memory and history, and compare"`
	NoHistory     bool   `long:"no-history" description:"Keep this run out of the history"`
	Report        bool   `long:"report" description:"Print the history as Markdown"`
	Suggest       bool   `long:"suggest" description:"Draft questions from doc comments"`
	Write         bool   `long:"write" description:"With --suggest, save the drafts unless the file exists"`
	Count         int    `long:"count" value-name:"N" default:"10" description:"With --suggest, how many to draft"`
	thresholds
	common
}

func (c *eval) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	switch {
	case c.Write && !c.Suggest:
		return nil, cli.Usagef("--write saves drafts; add --suggest")
	case c.Report && c.Suggest:
		return nil, cli.Usagef("give --report or --suggest, not both")
	case c.Report:
		if err := s.Open(c.Args.Path); err != nil {
			return nil, err
		}
		return readHistory(s, c.ShowQuestions)
	}
	if err := c.checkFlags(); err != nil {
		return nil, err
	}
	e, err := c.open(s)
	if err != nil {
		return nil, err
	}
	if c.Suggest {
		return c.suggest(ctx, e)
	}
	q, err := readQuestions(s.Project.Root, c.Questions)
	if err != nil {
		return nil, err
	}
	view, err := c.evaluate(ctx, e, q)
	if err != nil || s.Printing() {
		return nil, err
	}
	if !c.NoHistory {
		remember(s, view)
	}
	if !c.ShowQuestions {
		view.Results = nil
	}
	view.Diagnostics = s.Diagnostics
	if view.Unmet = c.unmet(q.thresholds, view.row); len(view.Unmet) > 0 {
		return view, errors.New(strings.Join(view.Unmet, "; "))
	}
	return view, nil
}

func (c *eval) evaluate(ctx context.Context, e *exam, q *questions) (*evaluation, error) {
	stages, err := e.answering(c.Budget)
	if err != nil {
		return nil, err
	}
	variants := [][]pipeline.Stage{stages}
	if c.SynapseAB {
		variants = append(variants, withoutMemory(stages))
	}
	if _, err := e.sample(ctx, "--size", "1"); err != nil {
		return nil, err
	}
	if err := e.checkGold(q); err != nil {
		return nil, err
	}
	runs, err := e.ask(ctx, q.trials, variants...)
	if err != nil {
		return nil, err
	}
	var control []record.Scored
	if c.SynapseAB {
		control = runs[1]
	}
	sum, err := e.summarise(ctx, runs[0], control)
	if err != nil {
		return nil, err
	}
	stats, err := command.RunFor[record.Stats](ctx, e.s, pipeline.Of(indexing.DumpStats(e.s)))
	if err != nil {
		return nil, err
	}
	view := &evaluation{row: e.newRow(sum.Scores, stats), Method: grepMethod, Misses: []miss{}}
	view.addResults(e, q, runs[0])
	if c.SynapseAB {
		view.SynapseAB, err = e.newSynapseAB(ctx, sum.compared)
	}
	return view, err
}

func (e *exam) newRow(scores record.Scores, stats record.Stats) row {
	const shortCommit = 7
	_, head := e.s.Project.Head()
	whole := e.whole()
	return row{
		Project: e.s.Project.Name(), Date: time.Now().Format("2006-01-02T15:04:05"), Commit: head[:min(len(head), shortCommit)],
		Version: cli.Version, Nodes: stats.Files + stats.Symbols, Vectors: e.vectors, Questions: scores.Questions,
		Hit1: scores.HitRate["1"], Hit5: scores.HitRate["5"], MRR: scores.MRR, Tokens: command.Round(scores.Tokens, 1),
		WholeTokens: whole.Tokens, WholeSource: whole.Source, savings: newSavings(scores),
	}
}

func (e *exam) newSynapseAB(ctx context.Context, c record.Compared) (*synapseAB, error) {
	memory, err := command.RunFor[record.Memory](ctx, e.s, pipeline.Of(pipeline.Learn.With("stats", e.s.Project.Root)))
	return &synapseAB{
		Hit1: c.Control.HitRate["1"], Hit5: c.Control.HitRate["5"], MRR: c.Control.MRR, Tokens: command.Round(c.Control.Tokens, 1),
		Better: c.Better, Worse: c.Worse, Same: c.Same, Wins: c.Wins, Losses: c.Losses, PValue: c.PValue,
		Edges: memory.Synapses.Edges, LongTerm: memory.Synapses.LongTerm, Transitions: memory.Synapses.Transitions,
		Commits: memory.History.Commits,
	}, err
}
