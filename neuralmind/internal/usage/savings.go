package usage

import (
	"context"
	"fmt"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Savings declares the command. Its view is a [*Balance].
var Savings = cli.Verb{
	Name:    "savings",
	Usage:   "[PATH]",
	Summary: "Estimate the tokens, and dollars, that answers have saved",
	Details: `
A query that was answered is credited with the one file of its best hit, which
an agent would otherwise have read. Everything that was handed over is charged:
unanswered queries, searches, wakeups and the context added to prompts too. So
savings can be negative.`,
	Example: "neuralmind savings\nneuralmind savings --global --cost --model gemini-2.5-pro --queries-per-day 250",
	New:     command.New[savings],
}

type savings struct {
	Global bool `long:"global" description:"Add up all of your projects"`
	Naive  bool `long:"naive-50k" description:"Credit each answered query and wakeup with 50,000 tokens instead"`
	pricing
	command.WithPath
}

// Balance is all the tokens that were ever spent, against an estimate of those that were spared.
type Balance struct {
	Project string `json:"project"`
	// Scope is the project's name, or "global".
	Scope string `json:"scope"`
	Log   string `json:"log"`
	// Projects counts those that were read, and Missing those that were skipped.
	Projects int `json:"projects"`
	Missing  int `json:"projects_missing"`

	Queries    int `json:"total_queries"`
	Unanswered int `json:"total_unanswered"`
	Searches   int `json:"total_searches"`
	Wakeups    int `json:"total_wakeups"`
	Injected   int `json:"total_injected"`

	Used     int                    `json:"total_tokens_used"`
	UsedBy   map[record.UseKind]int `json:"tokens_used_by"`
	Baseline int                    `json:"est_total_full_cost"`
	Saved    int                    `json:"total_tokens_saved"`
	// Ratio is the baseline of all queries over their tokens.
	Ratio    float64 `json:"avg_reduction_ratio"`
	PerQuery int     `json:"baseline_tokens_per_query"`
	// Source is "best_file" or "naive-50k", and Disclosure says the same in a sentence.
	Source     string `json:"baseline_source"`
	Disclosure string `json:"baseline_disclosure"`

	Recent  []RecentQuery `json:"recent_queries"`
	Dollars *Dollars      `json:"dollar_savings,omitempty"`
}

// RecentQuery is one of the last few. Its text is empty once the memory has let go of the question.
type RecentQuery struct {
	Query  string  `json:"query"`
	Tokens int     `json:"tokens"`
	Ratio  float64 `json:"ratio"`
	Time   string  `json:"ts"`
	Hits   int     `json:"search_hits"`
}

func (c *savings) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	stages := []pipeline.Stage{ledgerStage(c.Naive).If(c.Global, "--global")}
	if c.wanted() {
		stages = append(stages, c.stage())
	}
	ledger, records, err := readLedger(ctx, s, c.Args.Path, stages...)
	if err != nil {
		return nil, err
	}
	b := newBalance(ledger, c.Naive)
	if b.Project, b.Scope = s.Project.Name(), s.Project.Name(); c.Global {
		b.Scope = globalScope
	}
	if c.wanted() {
		b.Dollars = &Dollars{PerQuery: b.PerQuery, Estimated: true, Basis: "Input tokens are priced once each, without caching. " + b.Disclosure}
		b.Dollars.Priced, err = command.Last[record.Priced](records)
	}
	return b, err
}

const globalScope = "global"

func newBalance(ledger record.Ledger, naive bool) *Balance {
	b := &Balance{
		Log: ledger.Location, Projects: ledger.Projects, Missing: ledger.Missing, UsedBy: map[record.UseKind]int{}, Recent: []RecentQuery{},
		Source: "best_file", Disclosure: "Each answered query is credited with reading the file of its best hit, up to 2,000 lines; nothing else earns credit.",
	}
	if naive {
		b.Source, b.Disclosure = "naive-50k", "Each answered query and wakeup is credited with a fixed 50,000 tokens, which was not measured."
	}
	all := tallies(ledger.Lifetime)
	for _, t := range all {
		if t.Kind != record.UseBuild {
			b.UsedBy[t.Kind] += t.Tokens
		}
	}
	queries, spent := all.of(record.UseQuery), spending(all)
	b.Queries, b.Unanswered = queries.Count, all.of(record.UseQuery, record.UseUnanswered).Count
	b.Searches, b.Wakeups, b.Injected = all.of(record.UseSearch).Count, all.of(record.UseWakeup).Count, all.of(record.UseRecall, record.UseInjected).Count
	b.Used, b.Baseline, b.Saved = spent.Used, spent.Baseline, spent.Saved
	b.Ratio, b.PerQuery = per(queries.Baseline, queries.Tokens, 1), int(per(queries.Baseline, b.Queries-b.Unanswered, 0))
	for _, q := range ledger.Recent {
		when := time.Unix(int64(q.Last), 0).UTC().Format(time.RFC3339)
		b.Recent = append(b.Recent, RecentQuery{q.Text, q.Tokens, per(q.Baseline, q.Tokens, 1), when, q.Hits})
	}
	return b
}

// Text writes the balance for people.
func (b *Balance) Text(w *strings.Builder) {
	where := b.Scope
	if b.Scope == globalScope {
		where = command.Plural(b.Projects, "project")
	}
	if b.Missing > 0 {
		where += fmt.Sprintf(" (skipped: %d gone or unreadable)", b.Missing)
	}
	if b.Queries+b.Searches+b.Wakeups+b.Injected == 0 {
		fmt.Fprintf(w, "Nothing has been asked in %s yet. Try: neuralmind query \"your question\"\n", where)
		return
	}
	fmt.Fprintf(w, "Token savings in %s\n\n", where)
	line := func(name string, tokens int, remark string) {
		fmt.Fprintln(w, strings.TrimRight(fmt.Sprintf("  %-19s %13s  %s", name, signed(tokens), remark), " "))
	}
	line("Without NeuralMind", b.Baseline, "estimated")
	line("With it", b.Used, "")
	line("  queries", b.UsedBy[record.UseQuery], fmt.Sprintf("%s asked, %s unanswered", command.Count(b.Queries), command.Count(b.Unanswered)))
	line("  searches", b.UsedBy[record.UseSearch], command.Count(b.Searches)+" made")
	line("  wakeups", b.UsedBy[record.UseWakeup], command.Count(b.Wakeups)+" made")
	line("  prompts", b.UsedBy[record.UseRecall], command.Count(b.Injected)+" got context")
	line("Saved", b.Saved, fmt.Sprintf("estimated; the ratio for queries alone is %.1fx", b.Ratio))
	if b.Dollars != nil {
		b.Dollars.write(w)
	}
	fmt.Fprintf(w, "\n%s\n", b.Disclosure)
}
