package usage

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Cost declares the command.
var Cost = cli.Verb{
	Name:    "cost",
	Usage:   "[PATH]",
	Summary: "Price the savings of the last days",
	Details: `It counts as "savings" does, within a window and at a price that you give. Days are in UTC.`,
	Example: "neuralmind cost --days 7 --cost-per-1k-tokens 0.003",
	New:     command.New[cost],
}

const thousand = 1000

type cost struct {
	Days  int     `short:"d" long:"days" value-name:"N" default:"30" description:"How many days to cover"`
	Price float64 `long:"cost-per-1k-tokens" value-name:"DOLLARS" default:"0.01" env:"NEURALMIND_COST_PER_1K_TOKENS" description:"The price of 1,000 tokens"`
	Naive bool    `long:"naive-50k" description:"Credit each answered query and wakeup with 50,000 tokens instead"`
	command.WithPath
}

type bill struct {
	Project  string  `json:"project"`
	Days     int     `json:"days"`
	Price    float64 `json:"cost_model"`
	Queries  int     `json:"total_queries"`
	Answered int     `json:"savings_queries"`
	Used     int     `json:"total_tokens_used"`
	Baseline int     `json:"total_baseline_tokens"`
	Saved    int     `json:"total_savings_tokens"`
	// Share is Saved over Baseline.
	Share   float64 `json:"savings_ratio"`
	Dollars float64 `json:"modeled_cost_savings_usd"`
	// Daily has the days on which tokens were spent, by their dates.
	Daily map[string]billedDay `json:"daily"`
}

type billedDay struct {
	Queries  int `json:"queries"`
	Used     int `json:"tokens_used"`
	Baseline int `json:"baseline_tokens"`
	Saved    int `json:"savings_tokens"`
}

func (c *cost) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.Days < 1 || !(c.Price >= 0 && c.Price < thousand) {
		return nil, cli.Usagef("--days must be at least 1, and --cost-per-1k-tokens the dollars for 1,000 tokens, such as 0.003")
	}
	ledger, _, err := readLedger(ctx, s, c.Args.Path, ledgerStage(c.Naive).And(daysFlag(c.Days)))
	if err != nil {
		return nil, err
	}
	b := &bill{Project: s.Project.Name(), Days: len(ledger.Days), Price: c.Price, Daily: map[string]billedDay{}}
	var window tallies
	for _, day := range ledger.Days {
		uses := tallies(day.Tallies)
		if spent := spending(uses); spent != (Spending{}) {
			b.Daily[day.Day] = billedDay{uses.of(record.UseQuery).Count, spent.Used, spent.Baseline, spent.Saved}
		}
		window = append(window, uses...)
	}
	spent := spending(window)
	b.Queries, b.Answered = window.of(record.UseQuery).Count, window.of(record.UseQuery, record.UseAnswered).Count
	b.Used, b.Baseline, b.Saved, b.Share = spent.Used, spent.Baseline, spent.Saved, per(spent.Saved, spent.Baseline, 4)
	b.Dollars = per(float64(spent.Saved)*c.Price, thousand, 4)
	return b, nil
}

func (b *bill) Text(w *strings.Builder) {
	if len(b.Daily) == 0 {
		fmt.Fprintf(w, "Nothing was asked in the last %s.\n", command.Plural(b.Days, "day"))
		return
	}
	fmt.Fprintf(w, "An estimated %s saved in the last %s, at $%g for 1,000 tokens\n\n", money(b.Dollars), command.Plural(b.Days, "day"), b.Price)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "day\tqueries\ttokens used\tbaseline\tsaved\t")
	for _, date := range slices.Sorted(maps.Keys(b.Daily)) {
		d := b.Daily[date]
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\t\n", date, d.Queries, command.Count(d.Used), command.Count(d.Baseline), signed(d.Saved))
	}
	table.Flush()
}
