// Package tending holds the commands that follow the memory's links and keep it in order.
package tending

import (
	"context"
	"fmt"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/learned"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// Synapse declares the family of commands.
var Synapse = cli.Verb{
	Name:    "synapse",
	Summary: "Show or prune the links that work has left between files",
	Example: "neuralmind synapse stats",
	Verbs:   []cli.Verb{learned.SynapseStats, List, Neighbors, Page, Forget, prune},
}

// CognitionLoop declares the command.
var CognitionLoop = cli.Verb{
	Name:    "cognition-loop",
	Usage:   "[PATH]",
	Summary: "Remove what has faded from the memory",
	Details: `
Weights fade with the clock, so running it twice changes nothing. Agents' sessions
prune once a day by themselves. It is skipped under NEURALMIND_NO_LEARN=1, and
where there is no memory.`,
	Example: "neuralmind cognition-loop",
	New:     command.New[loop],
}

var prune = cli.Verb{
	Name:    "prune",
	Usage:   "[PATH]",
	Summary: "Remove the edges that have not been used for a while",
	Details: "Long-term edges, which were used five times or more, stay.",
	Example: "neuralmind synapse prune --days 90",
	New:     command.New[pruning],
}

func tend(ctx context.Context, s *command.Session, path string, flags ...string) (record.Tended, error) {
	if err := s.Open(path); err != nil {
		return record.Tended{}, err
	}
	if noLearn := s.Setting(settings.NoLearn); noLearn.On() {
		return record.Tended{Skipped: noLearn.String()}, nil
	}
	return command.RunFor[record.Tended](ctx, s, pipeline.Of(pipeline.Learn.With("tend", s.Project.Root).And(flags...)))
}

type loop struct{ command.WithPath }

type looped struct {
	Timestamp float64 `json:"timestamp"`
	record.Tended
	Seconds float64 `json:"duration_secs"`
}

func (c *loop) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	start := time.Now()
	tended, err := tend(ctx, s, c.Args.Path)
	if err != nil {
		return nil, err
	}
	return &looped{command.UnixSeconds(start), tended, command.SecondsSince(start)}, nil
}

func (v *looped) Text(w *strings.Builder) {
	if v.Skipped != "" {
		fmt.Fprintf(w, "Skipped: %s.\n", v.Skipped)
		return
	}
	fmt.Fprintf(w, "Removed %s, %s and %s that had faded; %s and %s are left.\n",
		command.Plural(v.EdgesPruned, "edge"), command.Plural(v.TransitionsPruned, "transition"), command.Plural(v.LessonsPruned, "learned prompt"),
		command.Plural(v.EdgesRemaining, "edge"), command.Plural(v.TransitionsRemaining, "transition"))
}

type pruning struct {
	Days int `short:"d" long:"days" value-name:"N" default:"30" description:"How long an edge may have gone unused"`
	command.WithPath
}

type pruned struct {
	Pruned    int    `json:"pruned"`
	AgeDays   int    `json:"age_days"`
	Remaining int    `json:"remaining"`
	Skipped   string `json:"skipped,omitempty"`
}

func (c *pruning) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.Days < 0 {
		return nil, cli.Usagef("--days may not be negative")
	}
	tended, err := tend(ctx, s, c.Args.Path, fmt.Sprint("--idle=", c.Days))
	if err != nil {
		return nil, err
	}
	return &pruned{tended.EdgesPruned, c.Days, tended.EdgesRemaining, tended.Skipped}, nil
}

func (v *pruned) Text(w *strings.Builder) {
	if v.Skipped != "" {
		fmt.Fprintf(w, "Skipped: %s.\n", v.Skipped)
		return
	}
	fmt.Fprintf(w, "Removed %s unused for %s; %s left.\n", command.Plural(v.Pruned, "edge"), command.Plural(v.AgeDays, "day"), command.Count(v.Remaining))
}
