// Package report is "nm-learn ledger", "price" and "activity", which tell how a project is used.
package report

import (
	"context"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/ledger"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	maxDays       = 3660
	naiveBaseline = 50_000
)

// Ledger declares the command.
var Ledger = cli.Verb{
	Name:    "ledger",
	Usage:   "[PATH]",
	Summary: "Add up the uses that \"asked\" has counted",
	Details: `
Reads nothing, and produces one ledger record. With --global, a project that is
gone is counted as missing, and one that cannot be read also gets a diagnostic.`,
	Example: `nm-learn ledger --days 7 | jq -c '.days[]?'`,
	New:     func() cli.Command { return new(summing) },
}

type summing struct {
	Days   int                   `short:"d" long:"days" value-name:"N" description:"Also give each of the last N days, and their latency"`
	Global bool                  `long:"global" description:"Add up every project that was used"`
	Naive  bool                  `long:"naive-50k" description:"Credit each answered query and wakeup with 50,000 tokens instead"`
	Args   struct{ Path string } `positional-args:"yes"`
}

func (c *summing) Run(ctx context.Context, std cli.IO) error {
	if c.Days < 0 || c.Days > maxDays {
		return cli.Usagef("--days must be a number of days, %d at most", maxDays)
	}
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	projects, missing, location := []project.Project{p}, 0, memory.Path(p)
	if c.Global {
		projects, missing = ledger.Listed(p)
		location = ledger.ListDir()
	}
	pipe, book, unread := stream.Begin(std.Out, p), ledger.NewBook(time.Now(), c.Days), 0
	for _, one := range projects {
		if err := activity.Audit(ctx, one, book.Read); err != nil && !c.Global {
			return err
		} else if err != nil {
			unread++
			pipe.Emit(record.Diagnostic{Code: "memory", Reason: err.Error()})
		}
	}
	sum := book.Ledger()
	sum.Location, sum.Projects, sum.Missing = location, len(projects)-unread, missing+unread
	if c.Naive {
		creditNaively(sum)
	}
	pipe.Emit(sum)
	return pipe.Close()
}

func creditNaively(sum record.Ledger) {
	credit := func(t *record.Tally) {
		if t.Outcome == record.UseAnswered && t.Kind != record.UseSearch {
			t.Baseline = t.Count * naiveBaseline
		}
	}
	for _, day := range append(sum.Days, record.LedgerDay{Tallies: sum.Lifetime}) {
		for i := range day.Tallies {
			credit(&day.Tallies[i])
		}
	}
	for i := range sum.Recent {
		credit(&sum.Recent[i].Tally)
	}
}
