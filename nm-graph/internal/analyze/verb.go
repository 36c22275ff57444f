// Package analyze is the "analyze" verb: the figures that take the whole graph to work out.
package analyze

import (
	"context"
	"os"
	"runtime/debug"
	"slices"

	"neuralmind/nm-graph/internal/bridge"
	"neuralmind/nm-graph/internal/community"
	"neuralmind/nm-graph/internal/graph"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// collectorPercent keeps the heap near the size of the graph, which holds few pointers and is quick to scan.
const collectorPercent = 50

// Verb describes "nm-graph analyze".
var Verb = cli.Verb{
	Name:    "analyze",
	Summary: "Group files into communities, and find the narrow bridges between them",
	Details: `
Reads the file, symbol and edge records of a whole project and passes them on.
Consumes community records, and produces fresh ones when the input ends.
With --gaps, gap records follow, highest score first, and then one analyzed record.`,
	Example: `nm-index dump --graph | nm-graph analyze --drop-graph | jq -r '.name // empty'
nm-index dump --graph | nm-graph analyze --drop-graph --gaps --top-k 5`,
	New: func() cli.Command { return new(command) },
}

type command struct {
	DropGraph bool    `long:"drop-graph" description:"Consume the file, symbol and edge records"`
	Gaps      bool    `long:"gaps" description:"Also find structural gaps"`
	TopK      uint    `short:"n" long:"top-k" also:"limit" value-name:"N" default:"20" description:"The most gaps to produce"`
	Threshold float64 `long:"threshold" value-name:"SCORE" description:"The lowest gap score to produce"`
	Community *int    `long:"community" value-name:"ID" description:"Only the gaps that touch this community"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(collectorPercent)
	}
	builder := graph.Builder{Nameless: !c.Gaps}
	err = pipe.Each(func(line stream.Line) error {
		added, err := builder.Add(line)
		if line.Type != record.TypeCommunity && !(added && c.DropGraph) {
			pipe.Pass(line)
		}
		return err
	})
	if err != nil {
		return err
	}
	g := builder.Graph()
	communities, communityOf := community.Find(g)
	if c.Community != nil && (*c.Community < 0 || *c.Community >= len(communities)) {
		return cli.Exitf(cli.ExitNotFound, "there is no community %d; the project has %d, counted from 0", *c.Community, len(communities))
	}
	for _, one := range communities {
		pipe.Emit(one)
	}
	if c.Gaps {
		gaps, sampled := bridge.Gaps(g, communityOf)
		for _, gap := range c.wanted(gaps) {
			pipe.Emit(gap)
		}
		pipe.Emit(record.Analyzed{
			TotalNodes: len(g.Nodes), TotalEdges: len(g.Edges) + len(g.Nodes) - len(g.Files),
			NumCommunities: len(communities), Sampled: sampled,
		})
	}
	return pipe.Close()
}

func (c *command) wanted(gaps []record.Gap) []record.Gap {
	gaps = slices.DeleteFunc(gaps, func(gap record.Gap) bool {
		return gap.Score < c.Threshold || c.Community != nil && !slices.Contains(gap.Communities, *c.Community)
	})
	return gaps[:min(c.TopK, uint(len(gaps)))]
}
