// Package upkeep is "nm-learn stats", "tend" and "unlink", which describe the memory and clear out what has faded or is wrong.
package upkeep

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/history"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	day        = 24 * time.Hour
	windowDays = 7
)

// Stats declares the command.
var Stats = cli.Verb{
	Name:    "stats",
	Usage:   "[PATH]",
	Summary: "Describe what has been learned",
	Details: `
Reads nothing, and produces one memory record. A memory that is missing or
cannot be read is no failure: the record says so.`,
	Example: `nm-learn stats | jq 'select(.type == "memory").synapses.namespaces'`,
	New:     func() cli.Command { return new(stats) },
}

type stats struct {
	Brief bool                  `long:"brief" description:"Count only the edges and transitions, which takes no time"`
	Check bool                  `long:"check" description:"First check every page of the file"`
	Args  struct{ Path string } `positional-args:"yes"`
}

func (c *stats) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	pipe, past := stream.Begin(std.Out, p), history.Load(p)
	blank := record.Memory{
		Exists:   activity.Exists(p),
		Synapses: record.Synapses{DBPath: memory.Path(p), Namespace: synapse.Active(p, pipe.Header), Namespaces: map[string]record.Namespace{}},
		Learning: record.Learning{Days: windowDays},
		History:  record.History{Head: past.Head, Commits: len(past.Commits), Files: len(past.Paths)},
	}
	found := blank
	err = activity.Survey(ctx, p, func(tx *sql.Tx) error { return c.read(synapse.In(tx), p, &found) })
	if err != nil {
		found, found.Problem = blank, err.Error()
	}
	pipe.Emit(found)
	return pipe.Close()
}

func (c *stats) read(store synapse.Store, p project.Project, m *record.Memory) error {
	if c.Brief {
		counts, err := store.Count("")
		m.Synapses.Edges, m.Synapses.Transitions = counts.Edges, counts.Transitions
		return err
	}
	if c.Check {
		if err := checkPages(store.Tx); err != nil {
			return err
		}
	}
	if err := describeLinks(store, p, &m.Synapses); err != nil {
		return err
	}
	m.Learning.Edges, m.Learning.Transitions = m.Synapses.Edges, m.Synapses.Transitions
	return describeUse(store, &m.Learning)
}

func checkPages(tx *sql.Tx) error {
	var verdict string
	if err := tx.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf(`it is damaged (%q) and was left as it is; salvage it with sqlite3's ".recover", or move it away to start afresh`, verdict)
}

func describeUse(store synapse.Store, l *record.Learning) error {
	return store.Tx.QueryRow(`
		WITH asked AS (
			SELECT at, hits ->> '$[0].path' AS best, lag(hits ->> '$[0].path') OVER (PARTITION BY session ORDER BY at) AS before
			FROM questions WHERE at >= ?1)
		SELECT count(*), round(coalesce(avg(coalesce(best = before, 0)), 0), 3),
			(SELECT coalesce(max(at), 0) / 1e6 FROM questions), (SELECT count(*) FROM questions),
			(SELECT count(*) FROM synapses WHERE kind = 'edge' AND created_at >= ?1),
			(SELECT count(*) FROM synapses WHERE kind = 'transition' AND created_at >= ?1),
			(SELECT count(*) FROM sessions), (SELECT count(DISTINCT lesson) FROM outcomes),
			(SELECT count(DISTINCT lesson) FROM outcomes WHERE kind = 'good'),
			(SELECT count(DISTINCT lesson) FROM outcomes WHERE kind = 'bad')
		FROM asked`, store.Now.Add(-windowDays*day).UnixMicro(),
	).Scan(&l.Queries, &l.RepeatRate, &l.LastQuery, &l.TotalQueries, &l.EdgesDelta, &l.TransitionsDelta, &l.Sessions, &l.Lessons, &l.Good, &l.Bad)
}
