package upkeep

import (
	"context"
	"database/sql"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// maxIdleDays is longer than anything has been remembered, and short enough to be a duration.
const maxIdleDays = 36500

// Tend declares the command.
var Tend = cli.Verb{
	Name:    "tend",
	Usage:   "[PATH]",
	Summary: "Remove what has faded from the memory",
	Details: `
Reads nothing, and produces one tended record. Weights fade with the clock and
not with each run, so a second run changes nothing. It never creates a memory.`,
	Example: "nm-learn tend\nnm-learn tend --idle 90",
	New:     func() cli.Command { return new(tend) },
}

type tend struct {
	Idle *int                  `long:"idle" value-name:"DAYS" description:"Instead remove the edges unused for this long, except long-term ones"`
	Args struct{ Path string } `positional-args:"yes"`
}

func (c *tend) Run(ctx context.Context, std cli.IO) error {
	if c.Idle != nil && *c.Idle < 0 {
		return cli.Usagef("--idle may not be negative")
	}
	return remove(ctx, std, c.Args.Path, c.prune)
}

// remove takes something out of a project's memory, if it has one, and tells what went and what is left.
func remove(ctx context.Context, std cli.IO, path string, take func(project.Project, synapse.Store) (record.Tended, error)) error {
	p, err := project.Find(path)
	if err != nil {
		return err
	}
	tended := record.Tended{Skipped: "no learned memory"}
	if activity.Exists(p) {
		err = activity.Update(ctx, p, activity.CommandPatience, func(tx *sql.Tx) (err error) {
			store := synapse.In(tx)
			if tended, err = take(p, store); err != nil {
				return err
			}
			left, err := store.Count("")
			tended.EdgesRemaining, tended.TransitionsRemaining = left.Edges, left.Transitions
			return err
		})
	}
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	pipe.Emit(tended)
	return pipe.Close()
}

func (c *tend) prune(_ project.Project, store synapse.Store) (t record.Tended, err error) {
	if c.Idle == nil {
		return decay(store)
	}
	t.EdgesPruned, err = store.PruneIdle(store.Now.Add(-time.Duration(min(*c.Idle, maxIdleDays)) * day))
	return t, err
}

func decay(store synapse.Store) (record.Tended, error) {
	pruned, err := store.Decay()
	if err != nil {
		return record.Tended{}, err
	}
	reads, err := memory.Change(store.Tx, "DELETE FROM given WHERE kind = 'read' AND at < ?", store.Now.Add(-day).UnixMicro())
	return record.Tended{EdgesPruned: pruned.Edges, TransitionsPruned: pruned.Transitions, LessonsPruned: pruned.Lessons, ReadsPruned: reads}, err
}
