package usage

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Metrics declares the command. Its view is a [*Report].
var Metrics = cli.Verb{
	Name:    "metrics",
	Usage:   "[PATH]",
	Summary: "Show use, latency and savings, day by day",
	Details: `
Counts queries, searches, wakeups, builds and what hooks made of prompts, from
any door. Days are in UTC, and today is the last. Read-only runs are not counted.`,
	Example: "neuralmind metrics\nneuralmind metrics --days 30 --json | jq .queries.p95_latency_ms",
	New:     command.New[metrics],
}

type metrics struct {
	Days int `short:"d" long:"days" value-name:"N" default:"7" description:"How many days to cover"`
	command.WithPath
}

// Report is the use within a window of days. Every key is always there.
type Report struct {
	Days   int `json:"days"`
	Events int `json:"n_events"`
	Spending
	// PerDay has every day of the window, by its date.
	PerDay   map[string]Day `json:"per_day"`
	Queries  Queries        `json:"queries"`
	Searches Answers        `json:"searches"`
	Wakeups  Answers        `json:"wakeups"`
	Recall   Recall         `json:"recall"`
	Builds   Builds         `json:"builds"`
	// Lifetime is all use ever, by kind and outcome. Its figures never fall, so they suit counters.
	Lifetime []record.Tally `json:"lifetime"`
}

// Spending is tokens handed over, against the estimate of what would have been read. Saved may be negative.
type Spending struct {
	Used     int `json:"tokens_used"`
	Baseline int `json:"tokens_baseline"`
	Saved    int `json:"tokens_saved"`
}

// Day counts each kind of use on one day. Its latency leaves out builds.
type Day struct {
	Query    int `json:"query"`
	Search   int `json:"search"`
	Wakeup   int `json:"wakeup"`
	Recall   int `json:"recall"`
	Injected int `json:"injected"`
	Build    int `json:"build"`
	Spending
	record.Latency
}

// Answers describes one kind of use. Last is in Unix seconds, and 0 for never.
type Answers struct {
	Count       int     `json:"count"`
	MeanLatency float64 `json:"mean_latency_ms"`
	record.Latency
	MeanTokens int     `json:"mean_tokens_used"`
	MeanHits   float64 `json:"mean_hits"`
	Last       float64 `json:"last_ts"`
}

// Queries describes the questions to "query".
type Queries struct {
	Queries    int `json:"n_queries"`
	Unanswered int `json:"n_unanswered"`
	Answers
}

// Recall describes what hooks made of prompts.
type Recall struct {
	Prompts     int                   `json:"n_prompts"`
	Injected    int                   `json:"n_injected"`
	AbstainRate float64               `json:"abstain_rate"`
	Outcomes    map[record.Ending]int `json:"outcomes"`
	Answers
}

// Builds describes the runs of "build", and what has been learned by now.
type Builds struct {
	Builds       int     `json:"n_builds"`
	MeanDuration float64 `json:"mean_duration_s"`
	Last         float64 `json:"last_ts"`
	record.Links
}

func (c *metrics) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.Days < 1 {
		return nil, cli.Usagef("--days must be at least 1")
	}
	ledger, _, err := readLedger(ctx, s, c.Args.Path, ledgerStage(false).And(daysFlag(c.Days)))
	if err != nil {
		return nil, err
	}
	return newReport(ledger), nil
}

func newReport(ledger record.Ledger) *Report {
	r := &Report{Days: len(ledger.Days), PerDay: map[string]Day{}, Lifetime: append([]record.Tally{}, ledger.Lifetime...)}
	var window tallies
	for _, day := range ledger.Days {
		r.PerDay[day.Day], window = newDay(day), append(window, day.Tallies...)
	}
	answers := func(kind record.UseKind) Answers {
		t := window.of(kind)
		return Answers{t.Count, per(t.Millis, t.Count, 2), ledger.Latency[kind], int(per(t.Tokens, t.Count, 0)), per(t.Hits, t.Count, 1), t.Last}
	}
	r.Events, r.Spending, r.Searches, r.Wakeups = window.sum().Count, spending(window), answers(record.UseSearch), answers(record.UseWakeup)
	r.Queries = Queries{window.of(record.UseQuery).Count, window.of(record.UseQuery, record.UseUnanswered).Count, answers(record.UseQuery)}
	prompts, injected := window.of(record.UseRecall).Count, window.of(record.UseRecall, record.UseInjected).Count
	r.Recall = Recall{prompts, injected, per(prompts-injected, prompts, 4), map[record.Ending]int{}, answers(record.UseRecall)}
	for _, t := range window {
		if t.Kind == record.UseRecall {
			r.Recall.Outcomes[t.Outcome] += t.Count
		}
	}
	builds := window.of(record.UseBuild)
	r.Builds = Builds{builds.Count, per(builds.Millis/1000, builds.Count, 2), builds.Last, ledger.Links}
	return r
}

func newDay(day record.LedgerDay) Day {
	t := tallies(day.Tallies)
	return Day{
		Query: t.of(record.UseQuery).Count, Search: t.of(record.UseSearch).Count, Wakeup: t.of(record.UseWakeup).Count,
		Recall: t.of(record.UseRecall).Count, Injected: t.of(record.UseRecall, record.UseInjected).Count, Build: t.of(record.UseBuild).Count,
		Spending: spending(t), Latency: day.Latency,
	}
}

func spending(t tallies) Spending {
	sum := t.sum()
	return Spending{sum.Tokens, sum.Baseline, sum.Baseline - sum.Tokens}
}

// Text writes the report for people.
func (r *Report) Text(w *strings.Builder) {
	if r.Events == 0 {
		fmt.Fprintf(w, "Nothing was used in the last %s. Queries, searches, prompts and builds will show here.\n", command.Plural(r.Days, "day"))
		return
	}
	fmt.Fprintf(w, "The last %s, in UTC\n\n", command.Plural(r.Days, "day"))
	r.Queries.write(w, "Queries")
	r.Searches.write(w, "Searches")
	r.Wakeups.write(w, "Wakeups")
	r.Recall.write(w, "Prompts")
	if r.Recall.Prompts > 0 {
		fmt.Fprintf(w, "%-9s %s\n", "", command.Tally(r.Recall.inWords()))
	}
	if b := r.Builds; b.Builds > 0 {
		fmt.Fprintf(w, "Builds    %s, the last at %s; %.2f s each\n", command.Count(b.Builds), clock(b.Last), b.MeanDuration)
	}
	fmt.Fprintf(w, "Learned   %s (%d new), %s (%d new)\n", command.Plural(r.Builds.Edges, "link"), r.Builds.EdgesDelta,
		command.Plural(r.Builds.Transitions, "transition"), r.Builds.TransitionsDelta)
	fmt.Fprintf(w, "Tokens    %s used, %s saved (estimated; see \"neuralmind savings\")\n\n", command.Count(r.Used), signed(r.Saved))
	r.writeDays(w)
}

func (a Answers) write(w *strings.Builder, name string) {
	if a.Count > 0 {
		fmt.Fprintf(w, "%-9s %s, the last at %s; p50 %.0f ms, p95 %.0f ms; %s each\n",
			name, command.Count(a.Count), clock(a.Last), a.P50, a.P95, command.Plural(a.MeanTokens, "token"))
	}
}

func (r Recall) inWords() map[string]int {
	names := map[record.Ending]string{
		record.UseInjected: "got context", record.UseSmallTalk: "small talk", record.UseOffTopic: "off topic", record.UseNothingNew: "had nothing new",
	}
	counts := map[string]int{}
	for outcome, count := range r.Outcomes {
		counts[cmp.Or(names[outcome], string(outcome))] = count
	}
	return counts
}

func clock(seconds float64) string { return time.Unix(int64(seconds), 0).UTC().Format("Jan 2 15:04") }

// writeDays leaves out the days on which nothing happened.
func (r *Report) writeDays(w *strings.Builder) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "day\tqueries\tsearches\twakeups\tprompts\tbuilds\tp50 ms\tp95 ms\tused\tsaved\t")
	for _, date := range slices.Sorted(maps.Keys(r.PerDay)) {
		if d := r.PerDay[date]; d != (Day{}) {
			fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%.0f\t%.0f\t%s\t%s\t\n", date, d.Query, d.Search, d.Wakeup, d.Recall, d.Build, d.P50, d.P95, command.Count(d.Used), signed(d.Saved))
		}
	}
	table.Flush()
}
