package measuring

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/tidwall/gjson"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/finding"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const (
	// legacyTokens is the fixed project size that early releases of the Python NeuralMind divided by.
	legacyTokens   = 50000
	benchmarkCount = "10"
	ownQuestions   = "project eval"
)

// Benchmark declares the command.
var Benchmark = cli.Verb{
	Name:    "benchmark",
	Usage:   "[PATH]",
	Summary: "Measure the tokens that answers save",
	Details: `
Sets each answer beside grep and reading the matching files, and beside the whole
project. The questions are those in .neuralmind.eval.yaml, or else ten drafted
from the code.`,
	Example: "neuralmind benchmark --json",
	New:     command.New[benchmark],
}

type benchmark struct {
	Budget int  `long:"budget" value-name:"TOKENS" default:"1200" description:"The budget of each query"`
	Naive  bool `long:"naive-50k" description:"Take the whole project to be 50,000 tokens"`
	common
}

type costs struct {
	Project      string       `json:"project"`
	Wakeup       int          `json:"wakeup_tokens"`
	Tokens       float64      `json:"avg_query_tokens"`
	WholeRatio   float64      `json:"avg_reduction_ratio"`
	WholeTokens  int          `json:"full_codebase_tokens"`
	LegacyRatio  float64      `json:"legacy_avg_reduction_ratio"`
	LegacyTokens int          `json:"estimated_full_codebase_tokens"`
	Baseline     wholeProject `json:"baseline"`
	savings
	Method      string              `json:"grep_method"`
	Questions   string              `json:"questions"`
	Results     []cost              `json:"results"`
	Summary     string              `json:"summary"`
	Diagnostics []record.Diagnostic `json:"diagnostics"`
}

type cost struct {
	Type        string   `json:"type"`
	Query       *string  `json:"query"`
	Tokens      int      `json:"tokens"`
	WholeRatio  float64  `json:"reduction"`
	LegacyRatio float64  `json:"legacy_reduction"`
	Layers      []string `json:"layers,omitempty"`
	*againstGrep
}

type againstGrep struct {
	Answered    bool `json:"answered"`
	GrepTokens  int  `json:"grep_tokens"`
	GrepFiles   int  `json:"grep_files"`
	GrepReached bool `json:"grep_reached"`
	Saved       int  `json:"saved_tokens"`
}

func (c *benchmark) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	e, err := c.open(s)
	if err != nil {
		return nil, err
	}
	stages, err := e.answering(c.Budget)
	if err != nil {
		return nil, err
	}
	trials, origin, err := e.benchmarkQuestions(ctx)
	if err != nil {
		return nil, err
	}
	runs, err := e.ask(ctx, trials, stages)
	if err != nil {
		return nil, err
	}
	sum, sumErr := e.summarise(ctx, runs[0], nil)
	wakeup, wakeupErr := wakeupTokens(ctx, s)
	if err := errors.Join(sumErr, wakeupErr); err != nil {
		return nil, err
	}
	view := &costs{Project: s.Project.Name(), Wakeup: wakeup, Baseline: e.whole(), Method: grepMethod, Questions: origin, Diagnostics: s.Diagnostics}
	if view.WholeTokens = view.Baseline.Tokens; c.Naive {
		view.Baseline = wholeProject{Tokens: legacyTokens, Source: "naive-50k", Label: "a fixed 50,000 tokens"}
	}
	view.add(runs[0], sum.Scores)
	return view, nil
}

// benchmarkQuestions all have known answers, since a saving counts only when the answer is right.
func (e *exam) benchmarkQuestions(ctx context.Context) (trials []record.Trial, origin string, err error) {
	if trials, err = e.sample(ctx, "--of", "drafts", "--size", benchmarkCount); err != nil {
		return nil, "", err
	}
	switch own, err := readQuestions(e.s.Project.Root, ""); {
	case err == nil:
		return own.trials, ownQuestions, e.checkGold(own)
	case !errors.Is(err, fs.ErrNotExist):
		return nil, "", err
	}
	if len(trials) == 0 {
		trials, err = e.sample(ctx, "--size", benchmarkCount)
	}
	if err == nil && len(trials) == 0 {
		err = cli.Usagef("there is no code to draft questions from; put your own in %s, and %s", questionsName, entryExample)
	}
	return trials, "drafted", err
}

func wakeupTokens(ctx context.Context, s *command.Session) (int, error) {
	view, err := command.Call(ctx, s, finding.Wakeup, []string{"--no-learn", "--vectors=off", s.Project.Root})
	if err != nil {
		return 0, err
	}
	data, err := json.Marshal(view)
	return int(gjson.GetBytes(data, "tokens").Int()), err
}

func (v *costs) add(run []record.Scored, scores record.Scores) {
	entry := func(kind string, s record.Scored) cost {
		return cost{Type: kind, Tokens: s.Tokens, WholeRatio: reduction(v.Baseline.Tokens, s), LegacyRatio: reduction(legacyTokens, s)}
	}
	v.Results = []cost{entry("wakeup", record.Scored{Tokens: v.Wakeup, Answered: true})}
	for _, s := range run {
		c := entry("query", s)
		c.Query, c.Layers, c.againstGrep = &s.Text, []string{"L3"}, &againstGrep{s.Answered, s.GrepTokens, s.GrepFiles, s.GrepReached, s.Saved}
		v.Results = append(v.Results, c)
	}
	v.Tokens, v.savings = command.Round(scores.Tokens, 1), newSavings(scores)
	v.WholeRatio, v.LegacyRatio, v.LegacyTokens = reduction(v.Baseline.Tokens, run...), reduction(legacyTokens, run...), legacyTokens
	v.Summary = fmt.Sprintf("%.1fx against grep and reading; %.1fx against the whole project (%s)", v.GrepRatio, v.WholeRatio, v.Baseline.Label)
}

func (v *costs) Text(w *strings.Builder) {
	queries := v.Results[1:]
	fmt.Fprintf(w, "%s: %s\n\n  %7s %7s %7s  question\n", v.Project, v.Summary, "context", "grep", "saved")
	writeSome(w, queries, func(c cost) string {
		saved := "missed"
		if c.Answered {
			saved = fmt.Sprint(c.Saved)
		}
		return fmt.Sprintf("%7d %7d %7s  %.80s", c.Tokens, c.GrepTokens, saved, cli.OneLine(*c.Query))
	})
	fmt.Fprintf(w, "\n  wake-up          %9s tokens\n", command.Count(v.Wakeup))
	v.savings.write(w, len(queries), v.Tokens, v.Baseline.Tokens, v.WholeRatio)
	if v.Questions != ownQuestions {
		fmt.Fprintf(w, "These questions were drafted from the code, so they are easy for both. Put real ones in %s.\n", questionsName)
	}
}
