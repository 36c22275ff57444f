// Package boost is "nm-learn boost": it adds what is remembered to the hits of a search.
package boost

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"neuralmind/nm-learn/internal/history"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "boost",
	Summary: "Add what history and past work say to the hits of a search",
	Details: `
Reads a query and its hits. Passes them on with further signals and reasons, and
adds hits for remembered files that the search did not offer. With --notes,
also produces the active notes that are near the question or about those files.`,
	Example: `echo '{"type":"query","text":"retry limit"}' | nm-index search | nm-learn boost | nm-select rank`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	NoLearn bool `long:"no-learn" description:"Write nothing to the memory"`
	Notes   bool `long:"notes" description:"Offer notes as well"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	var a answer
	commits := sync.OnceValue(func() *history.History { return history.Load(p) })
	go commits() // while the search runs
	work := sync.OnceValue(func() *recall {
		return startRecall(ctx, p, pipe.Header, a.query, commits, access{
			write: !c.NoLearn && !settings.Get(p, settings.NoLearn).On(), notes: c.Notes && settings.Get(p, settings.NotesUnasked).On(),
		})
	})
	err = pipe.Each(func(line stream.Line) (err error) {
		switch line.Type {
		case record.TypeHit:
			return stream.Collect(line, &a.hits)
		case record.TypeQuery:
			if a.query, err = stream.Decode[record.Query](line); err == nil {
				work()
			}
		}
		pipe.Pass(line)
		return err
	})
	if err != nil {
		return err
	}
	searched := len(a.hits)
	a.addHistory(commits())
	if err := a.addWork(p, work()); err != nil {
		pipe.Emit(record.Diagnostic{Code: "memory", Reason: err.Error()})
	}
	if err := a.keepToFilter(searched); err != nil {
		return err
	}
	for _, hit := range a.hits {
		pipe.Emit(hit)
	}
	for _, n := range work().notes {
		pipe.Emit(n)
	}
	return pipe.Close()
}

// answer is a question and the hits that memory adds to.
type answer struct {
	query record.Query
	hits  []record.Hit
}

// offers reports whether a file has a hit.
func (a *answer) offers(path string) bool {
	return slices.ContainsFunc(a.hits, func(hit record.Hit) bool { return hit.Path == path })
}

// credit gives a signal, and any reason, to every hit of a file. A file that has none gets one.
func (a *answer) credit(path, signal string, value float64, reason string) {
	if !a.offers(path) {
		a.hits = append(a.hits, record.Hit{Path: path})
	}
	for i := range a.hits {
		if a.hits[i].Path == path {
			give(&a.hits[i], signal, value, reason)
		}
	}
}

func give(hit *record.Hit, signal string, value float64, reason string) {
	const precision = 1000
	if value = float64(int(value*precision+0.5)) / precision; value <= 0 {
		return
	}
	if hit.Signals == nil {
		hit.Signals = record.Signals{}
	}
	if hit.Signals[signal] = value; reason != "" {
		hit.Reasons = append(hit.Reasons, reason)
	}
}

// leaders returns the few source files with the most evidence so far, which are likely to rank first.
func (a *answer) leaders() []string {
	const few = 3
	evidence := map[string]float64{}
	for _, hit := range a.hits {
		sum := 0.0
		for _, name := range slices.Sorted(maps.Keys(hit.Signals)) {
			if hit.Role == "" && hit.FileKind == record.FileCode && !strings.HasPrefix(name, "span_") {
				sum += hit.Signals[name]
			}
		}
		evidence[hit.Path] = max(evidence[hit.Path], sum)
	}
	paths := slices.SortedFunc(maps.Keys(evidence), func(a, b string) int { return cmp.Or(cmp.Compare(evidence[b], evidence[a]), cmp.Compare(a, b)) })
	return paths[:min(len(paths), few)]
}
