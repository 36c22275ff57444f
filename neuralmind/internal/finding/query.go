package finding

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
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
within the budget, after any decisions and lessons that bear on them. The index is
brought up to date first, or built if missing.`,
	Example: `neuralmind query "where are retries limited?"
neuralmind query ~/src/app "how is a session cookie signed" --budget 600 --json`,
	New: command.New[query],
}

type query struct {
	Budget       int    `long:"budget" value-name:"TOKENS" default:"1200" description:"The most to print"`
	Trace        bool   `long:"trace" description:"Show what each stage did"`
	TraceVerbose bool   `long:"trace-verbose" description:"Trace, and list every candidate"`
	Relevance    bool   `long:"relevance" description:"With --json, add each hit's score and memory's part in it, by file"`
	Mode         string `long:"mode" choices:"default unified" default:"default" description:"With unified, rank documents level with code"`
	ScopeBias    string `long:"scope-bias" choices:"balanced content code" default:"balanced" description:"Rank documents or code first, as --type does"`
	Chapter      string `long:"chapter" value-name:"TITLE" description:"Answer only from this chapter or document"`
	asking
}

type answer struct {
	Query  string `json:"query"`
	Tokens int    `json:"tokens"`
	// ReductionRatio is the size of all indexed text over that of the context.
	ReductionRatio float64 `json:"reduction_ratio"`
	// Layers keeps the shape of the Python NeuralMind's answer, whose layer L3 is search hits.
	Layers      []string            `json:"layers"`
	Context     string              `json:"context"`
	Trace       *trace              `json:"trace"`
	Hits        []hit               `json:"hits"`
	Notes       []record.Note       `json:"notes,omitempty"`
	Explain     *breakdown          `json:"explain,omitempty"`
	Relevance   *Relevance          `json:"relevance,omitempty"`
	Via         string              `json:"via,omitempty"`
	Stale       []string            `json:"stale,omitempty"`
	Diagnostics []record.Diagnostic `json:"diagnostics"`
	// Projects are the roots of those that answered, and Results counts the hits, when several are asked.
	Projects []string `json:"projects,omitempty"`
	Results  *int     `json:"results,omitempty"`
}

func (c *query) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	question, err := c.open(s)
	if err != nil {
		return nil, err
	}
	if err := c.chooseScope(); err != nil {
		return nil, err
	}
	if c.Several() && (c.Trace || c.TraceVerbose) {
		return nil, cli.Usagef("--trace follows the stages of one project; use --explain, or ask that project alone")
	}
	render, err := renderStage("answer", c.Budget)
	if err != nil {
		return nil, err
	}
	rank := pipeline.Stage{}.And("--spread", querySpread, "--floor", queryFloor).
		If(c.tracing(), "--trace").
		If(!c.Explain && (c.tracing() || c.Relevance), "--explain")
	if c.withNotes = !c.Several(); c.withNotes && !c.NoLearn {
		scanning.Refresh(ctx, s)
	}
	records, err := c.ask(ctx, s, question, wanted{
		top: min(maxQueryHits, max(minQueryHits, c.Budget/tokensPerHit)), rank: rank.Args, merge: []string{"--floor", queryFloor},
		then: []pipeline.Stage{render}, origin: "query",
	})
	if unknown, ok := pipeline.FailedWith(err, cli.ExitNotFound); ok {
		return nil, cli.Usagef("%s", unknown.LastWords)
	}
	if err != nil {
		return nil, err
	}
	o := outcome{budget: c.Budget}
	var errs [5]error
	o.searched, errs[0] = command.Last[record.Searched](records)
	o.ranked, errs[1] = command.Last[record.Ranked](records)
	o.hits, errs[2] = command.All[record.Hit](records)
	o.context, errs[3] = command.Last[record.Context](records)
	o.notes, errs[4] = command.All[record.Note](records)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	return c.view(s, question, o), nil
}

func (c *query) chooseScope() error {
	c.unified, c.chapter = c.Mode == "unified", strings.TrimSpace(c.Chapter)
	preferred, biased := map[string]record.Preference{"content": record.PreferDocs, "code": record.PreferCode}[c.ScopeBias]
	if !biased {
		return nil
	}
	if c.Type != "auto" && c.Type != string(preferred) {
		return cli.Usagef("--type %s and --scope-bias %s disagree; leave one out", c.Type, c.ScopeBias)
	}
	c.Type = string(preferred)
	return nil
}

func (c *query) tracing() bool { return c.Trace || c.TraceVerbose || c.Explain && !c.Several() }

func (c *query) view(s *command.Session, question string, o outcome) *answer {
	view := &answer{
		Query: question, Tokens: o.context.Tokens, Context: o.context.Text, Layers: []string{"L3"}, Hits: []hit{},
		Notes: o.notes, Stale: c.Stale, Diagnostics: s.Diagnostics,
	}
	for _, h := range o.hits {
		view.Hits = append(view.Hits, newHit(h, c.Explain))
	}
	if len(o.hits) > 0 { // no answer saves nothing
		view.ReductionRatio = reduction(o.searched.Bytes, o.context)
	}
	if c.Several() {
		view.Projects, view.Results = c.answered, new(len(o.hits))
	}
	if s.UsedDaemon() {
		view.Via = "daemon"
	}
	if c.tracing() {
		view.Trace = newTrace(view, o, c.TraceVerbose)
	}
	if c.Explain {
		view.Explain = newBreakdown(view, o, c.Type)
	}
	if c.Relevance {
		view.Relevance = newRelevance(o.hits)
	}
	return view
}

func reduction(bytes int64, context record.Context) float64 {
	return command.Round(float64(bytes)/bytesPerToken/float64(max(1, context.Tokens)), 1)
}

func renderStage(view string, budget int) (pipeline.Stage, error) {
	if budget < minBudget {
		return pipeline.Stage{}, cli.Usagef("--budget must be at least %d tokens", minBudget)
	}
	return pipeline.Select.With("render", "--view", view, "--budget", fmt.Sprint(budget)), nil
}

func (v *answer) Text(w *strings.Builder) {
	w.WriteString(v.Context)
	if v.Trace != nil {
		v.Trace.write(w)
	}
	if v.Explain == nil {
		return
	}
	fmt.Fprintf(w, "\nWhy these (%s; span_* signals choose within a file):\n", command.Plural(v.Tokens, "token"))
	for _, h := range v.Hits {
		fmt.Fprintf(w, "%.3f %s %s (shown: %s)\n%s", h.Score, h.place(), h.Label, h.Shown, h.explanation("      "))
	}
}
