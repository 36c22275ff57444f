package associate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"neuralmind/nm-learn/internal/history"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/spell"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	// hopShare is what is left of an activation for its next hop through history.
	hopShare = 0.6
	// maxFrontier is how many files pass it on at each further hop.
	maxFrontier = 4
	// doubt is added to a file's commits, so that one commit in one is not taken for a rule.
	doubt = 2
)

// Spread declares the command.
var Spread = cli.Verb{
	Name:    "spread",
	Summary: "Name the files that go with some hits",
	Details: `
Reads hits and passes them on. Activation spreads from their files to those that
were worked on or committed with them. Produces an association for each other
file reached, strongest first, with the reason for its strongest way in.`,
	Example: `echo '{"type":"hit","path":"shop/cart.py"}' | nm-learn spread --depth 1`,
	New:     func() cli.Command { return new(spread) },
}

type spread struct {
	Depth int `long:"depth" value-name:"N" default:"2" description:"How many links to go"`
	Top   int `short:"n" long:"top" also:"limit" value-name:"N" default:"10" description:"The most files to name"`
}

func (c *spread) Run(ctx context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	seeds, err := readSeeds(pipe)
	if err != nil {
		return err
	}
	r, err := newRecall(pipe)
	if err != nil {
		return err
	}
	ways := r.throughHistory(seeds, c.Depth)
	r.consult(ctx, func(store synapse.Store) error {
		worked, err := r.throughWork(store, seeds, c.Depth)
		ways = append(ways, worked...)
		return err
	})
	r.emit(combine(ways, seeds), c.Top)
	return pipe.Close()
}

// readSeeds gives each file its best hit's score, or 1 if that has none.
func readSeeds(pipe *stream.Pipe) (map[string]float64, error) {
	seeds := map[string]float64{}
	return seeds, pipe.Each(func(line stream.Line) error {
		if pipe.Pass(line); line.Type != record.TypeHit {
			return nil
		}
		return stream.Apply(line, func(hit record.Hit) error {
			seeds[hit.Path] = max(seeds[hit.Path], cmp.Or(hit.Score, 1))
			return nil
		})
	})
}

// combine adds up the ways to each file that is not left out, under the strongest one's reason.
func combine(ways []record.Association, leftOut map[string]float64) []record.Association {
	files := map[string]record.Association{}
	for _, way := range strongestFirst(ways) {
		if _, left := leftOut[way.Path]; left {
			continue
		}
		if best, met := files[way.Path]; met {
			best.Strength += way.Strength
			way = best
		}
		files[way.Path] = way
	}
	return strongestFirst(slices.Collect(maps.Values(files)))
}

func (r *recall) throughHistory(seeds map[string]float64, depth int) (ways []record.Association) {
	commits, spent, frontier := commitCounts(r.past), maps.Clone(seeds), seeds
	for ; depth > 0 && len(frontier) > 0; depth-- {
		for path, energy := range frontier {
			own := float64(commits[path])
			for _, way := range r.partners(path) {
				// A file that changes with everything, such as a change log, says little about this one.
				damping := min(1, math.Sqrt((own+doubt)/float64(commits[way.Path])))
				way.Strength *= energy * damping * own / (own + doubt)
				ways = append(ways, way)
			}
		}
		reached := combine(ways, spent)
		frontier = map[string]float64{}
		for _, a := range reached[:min(len(reached), maxFrontier)] {
			frontier[a.Path], spent[a.Path] = a.Strength*hopShare, a.Strength
		}
	}
	return ways
}

func commitCounts(past *history.History) map[string]int {
	counts := map[string]int{}
	for _, commit := range past.Commits {
		for _, file := range commit.Files {
			counts[past.Paths[file]]++
		}
	}
	return counts
}

func (r *recall) throughWork(store synapse.Store, seeds map[string]float64, depth int) (ways []record.Association, err error) {
	stored, paths := map[string]float64{}, map[string]string{}
	for path, energy := range seeds {
		seed := memory.Stored(r.project, path)
		stored[seed], paths[synapse.FileID(seed)] = energy, path
	}
	reached, err := store.Spread(r.view, stored, depth)
	for _, n := range reached {
		paths[n.File] = r.locate(n.File, n.Path)
	}
	for _, n := range reached {
		ways = append(ways, record.Association{
			Path: paths[n.File], Tie: record.TieWith, Other: paths[n.From], Source: record.FromWork, Strength: n.Weight,
			Reason: fmt.Sprintf("worked on with %s %s", cmp.Or(paths[n.From], n.From), spell.Count(n.Count, "time")),
		})
	}
	return ways, err
}
