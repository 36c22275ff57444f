package associate

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Links declares the command.
var Links = cli.Verb{
	Name:    "links",
	Usage:   "[PATH]",
	Summary: "List the pairs of files that agents worked on together",
	Details: `
Reads nothing. Produces an association for each pair whose files are still there,
the strongest first. Its strength is the weight of their edges, up to 1.`,
	Example: "nm-learn links --top 10",
	New:     func() cli.Command { return new(links) },
}

type links struct {
	Top   int                   `short:"n" long:"top" also:"limit" value-name:"N" description:"The most pairs (default: all)"`
	About string                `long:"about" value-name:"TEXT" description:"Only pairs with this in a path"`
	Args  struct{ Path string } `positional-args:"yes"`
}

func (c *links) Run(ctx context.Context, std cli.IO) error {
	if c.Top < 0 {
		return cli.Usagef("--top may not be negative")
	}
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	r, err := newRecall(stream.Begin(std.Out, p))
	if err != nil {
		return err
	}
	var edges []synapse.Link
	r.consult(ctx, func(store synapse.Store) (err error) {
		edges, err = store.List(synapse.Edge, "")
		return err
	})
	pairs := slices.DeleteFunc(r.byFiles(edges), func(a record.Association) bool {
		return !strings.Contains(a.Path, c.About) && !strings.Contains(a.Other, c.About) || !r.present(a.Other)
	})
	r.emit(strongestFirst(pairs), cmp.Or(c.Top, len(pairs)))
	return r.pipe.Close()
}

// byFiles adds up the edges in view that join the same two files, whichever of their symbols they end at.
func (r *recall) byFiles(edges []synapse.Link) (pairs []record.Association) {
	sums := map[[2]string]synapse.Link{}
	for _, l := range edges {
		a, b := r.locate(synapse.FileOf(l.Source), l.SourcePath), r.locate(synapse.FileOf(l.Target), l.TargetPath)
		if share, seen := r.view[l.Namespace]; seen && a != b {
			files := [2]string{min(a, b), max(a, b)}
			sum := sums[files]
			sums[files] = synapse.Link{
				SourcePath: files[0], TargetPath: files[1], Weight: sum.Weight + share*l.Weight, Count: sum.Count + l.Count,
				Used: slices.MaxFunc([]time.Time{sum.Used, l.Used}, time.Time.Compare),
			}
		}
	}
	for _, sum := range sums {
		pairs = append(pairs, record.Association{
			Path: sum.SourcePath, Other: sum.TargetPath, Tie: record.TieWith, Source: record.FromWork, Strength: min(sum.Weight, synapse.Edge.MaxWeight()),
			Reason: "worked on together " + count(sum.Count, "time") + ", last on " + sum.Used.Format(time.DateOnly),
		})
	}
	return pairs
}
