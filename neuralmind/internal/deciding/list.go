package deciding

import (
	"context"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const noDecisions = "No decisions recorded yet."

// List declares "decisions list".
var List = cli.Verb{
	Name:    "list",
	Usage:   "[PATH]",
	Summary: "List the decisions, the newest first",
	Example: "neuralmind decisions list --status active",
	New:     command.New[listCommand],
}

// Audit declares "decisions audit".
var Audit = cli.Verb{
	Name:    "audit",
	Usage:   "[PATH]",
	Summary: "List the decisions, or those that need attention",
	Example: "neuralmind decisions audit --stale",
	New:     command.New[audit],
}

// statusOf reads a --status flag. ALL is no status.
func statusOf(flag string) (record.NoteStatus, error) {
	switch status := record.NoteStatus(strings.ToUpper(flag)); status {
	case "ALL":
		return "", nil
	case record.NoteActive, record.NoteStale, record.NoteInvalidated:
		return status, nil
	}
	return "", cli.Usagef("the status must be ACTIVE, STALE, INVALIDATED or ALL, not %q", flag)
}

type listCommand struct {
	Status string `long:"status" value-name:"STATUS" default:"ALL" description:"ACTIVE, STALE, INVALIDATED or ALL"`
	command.WithPath
}

func (c *listCommand) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	status, err := statusOf(c.Status)
	if err != nil {
		return nil, err
	}
	all, err := stored(ctx, s, c.Args.Path)
	if err != nil {
		return nil, err
	}
	empty := noDecisions
	if status != "" {
		all, empty = slices.DeleteFunc(all, func(d record.Decision) bool { return d.Status != status }), "No "+strings.ToLower(c.Status)+" decisions."
	}
	return listing{viewsOf(all), command.Plural(len(all), "decision"), empty}, nil
}

type audit struct {
	Stale    bool   `long:"stale" description:"Only those whose code has changed"`
	Orphaned bool   `long:"orphaned" description:"Only active ones whose commit is on no branch or tag"`
	Format   string `long:"format" choices:"md json" default:"md" description:"json is the same as --json"`
	command.WithPath
}

func (c *audit) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	c.JSON = c.JSON || c.Format == "json"
	var stages []pipeline.Stage
	empty := noDecisions
	if c.Orphaned {
		stages, empty = []pipeline.Stage{pipeline.Graph.With("anchor", "--orphans")}, "No orphaned decisions."
	}
	if c.Stale {
		empty = "No stale decisions."
	}
	all, err := stored(ctx, s, c.Args.Path, stages...)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(d record.Decision) bool {
		return (c.Stale || c.Orphaned) && !(c.Stale && d.Status == record.NoteStale || d.Orphaned && d.Status == record.NoteActive)
	})
	return listing{viewsOf(all), "Decision Audit (" + command.Plural(len(all), "decision") + ")", empty}, nil
}
