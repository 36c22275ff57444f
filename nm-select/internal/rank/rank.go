// Package rank is "nm-select rank", the only place where the signals of a search become a score.
package rank

import (
	"context"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const alwaysKept = 5

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "rank",
	Summary: "Score hits by their signals and keep the best",
	Details: `
Consumes hit records and produces a ranked record and the best of them, in order,
each with a score.

A file's points are the weighted sum of its signals; those named span_* choose
among the hits of one file. A signal that has no weight counts one point at full
strength. Hits with the signal "exact" come first. Hits with the same id are
merged, so a stage may add signals to a hit by repeating it.`,
	Example: `echo '{"type":"query","text":"retry limit"}' | nm-index search | nm-select rank --top 5 --explain`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Top     int     `short:"n" long:"top" also:"limit" value-name:"N" default:"10" description:"Keep this many hits"`
	Spread  float64 `long:"spread" value-name:"POINTS" default:"1.5" description:"What each further hit from one file gives up"`
	Floor   float64 `long:"floor" value-name:"SHARE" description:"After the first five, drop hits below this share of the best score"`
	Explain bool    `long:"explain" description:"Add the points that each signal gave"`
	Trace   bool    `long:"trace" description:"List every candidate, with its points, in the ranked record"`
	Weights string  `long:"weights" value-name:"FILE" description:"Read the weights from a JSON file"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	if c.Top < 1 || c.Spread < 0 {
		return cli.Usagef("--top must be at least 1, and --spread at least 0")
	}
	profiles, err := loadProfiles(c.Weights)
	if err != nil {
		return err
	}
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var hits []record.Hit
	err = pipe.Each(func(line stream.Line) error {
		if line.Type == record.TypeHit {
			return stream.Collect(line, &hits)
		}
		pipe.Pass(line)
		return nil
	})
	if err != nil {
		return err
	}
	ranked := order(hits, profiles.weightsFor(hits), c.Spread)
	kept, summary := Cut(ranked, c.Top, c.Floor)
	if c.Trace {
		summary.Candidates = ranked
	}
	pipe.Emit(summary)
	for _, hit := range kept {
		if !c.Explain {
			hit.Points = nil
		}
		pipe.Emit(hit)
	}
	return pipe.Close()
}

// Cut keeps the top hits that reach a share of the best score, and says what it left.
func Cut(ranked []record.Hit, top int, floor float64) ([]record.Hit, record.Ranked) {
	kept, summary := min(len(ranked), top), record.Ranked{}
	for kept > alwaysKept && ranked[kept-1].Score < floor*ranked[0].Score {
		kept--
	}
	for _, hit := range ranked[kept:] {
		if hit.Signals[record.SignalExact] > 0 {
			summary.ExactDropped++
		}
	}
	return ranked[:kept], summary
}
