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
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	tended := record.Tended{Skipped: "no learned memory"}
	if activity.Exists(p) {
		err = activity.Update(ctx, p, activity.CommandPatience, func(tx *sql.Tx) (err error) {
			tended, err = c.prune(synapse.In(tx))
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

func (c *tend) prune(store synapse.Store) (t record.Tended, err error) {
	if c.Idle == nil {
		t, err = decay(store)
	} else {
		t.EdgesPruned, err = store.PruneIdle(store.Now.Add(-time.Duration(min(*c.Idle, maxIdleDays)) * day))
	}
	if err != nil {
		return t, err
	}
	left, err := store.Count("")
	t.EdgesRemaining, t.TransitionsRemaining = left.Edges, left.Transitions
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
