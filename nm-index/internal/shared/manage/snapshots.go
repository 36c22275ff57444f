package manage

import (
	"context"
	"errors"

	"neuralmind/nm-index/internal/shared/checkout"
	"neuralmind/nm-index/internal/shared/database"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Snapshots declares "nm-index-pg snapshots".
var Snapshots = cli.Verb{
	Name:    "snapshots",
	Usage:   "[PATH]",
	Summary: "List what was published",
	Details: `
Reads no input. Produces a snapshot record for each, newest first.`,
	Example: `nm-index-pg snapshots --branch main | jq -r 'select(.type == "snapshot").commit'`,
	New:     func() cli.Command { return new(list) },
}

// Prune declares "nm-index-pg prune".
var Prune = cli.Verb{
	Name:    "prune",
	Usage:   "[PATH]",
	Summary: "Delete old snapshots, and what only they needed",
	Details: `
Reads no input. Produces a snapshot record for each that it deleted, and then a
pruned record.

A snapshot goes if it is past every limit given, or a minute after its commit
was published again. A repository's newest always stays. Pruning waits for the
publishers at work, and readers finish on the snapshot that they opened.`,
	Example: "nm-index-pg prune --keep 20 --older-than 90d",
	New:     func() cli.Command { return new(prune) },
}

// Scope is the repositories that a verb is about.
type Scope struct {
	checkout.RepositoryFlag
	All  bool                  `long:"all" description:"Every repository in the database"`
	Args struct{ Path string } `positional-args:"yes"`
}

// run calls use with the repository's name, which is empty for all. A database without tables has no snapshots.
func (s Scope) run(ctx context.Context, std cli.IO, use func(db *database.DB, repository string, pipe *stream.Pipe) error) error {
	if s.All && s.Repository != "" {
		return cli.Usagef("give --all or --repository, not both")
	}
	repository := ""
	p, err := project.Find(s.Args.Path)
	if err == nil && !s.All {
		repository, err = s.Name(ctx, p)
	}
	if err != nil {
		return err
	}
	db, err := database.Connect(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	pipe := stream.Begin(std.Out, p)
	if err := use(db, repository, pipe); err != nil && !errors.Is(err, store.ErrNoIndex) {
		return err
	}
	return pipe.Close()
}

func emitAll(pipe *stream.Pipe, snapshots []record.Snapshot) {
	for _, snapshot := range snapshots {
		pipe.Emit(snapshot)
	}
}

type list struct {
	Scope
	Branch string `long:"branch" value-name:"NAME" description:"Only those of this branch"`
}

func (c *list) Run(ctx context.Context, std cli.IO) error {
	return c.run(ctx, std, func(db *database.DB, repository string, pipe *stream.Pipe) error {
		if err := db.BeginReading(); err != nil {
			return err
		}
		snapshots, err := db.List(repository, c.Branch)
		emitAll(pipe, snapshots)
		return err
	})
}

type prune struct {
	Scope
	Keep      *int   `long:"keep" value-name:"N" description:"Keep the newest N commits of each branch"`
	OlderThan string `long:"older-than" value-name:"AGE" description:"Delete those published longer ago, such as 30d"`
	DryRun    bool   `long:"dry-run" description:"Say what would go, and delete nothing"`
}

func (c *prune) retention() (r database.Retention, err error) {
	if c.Keep != nil {
		if r.Keep = *c.Keep; r.Keep < 1 {
			return r, cli.Usagef("--keep must be at least 1")
		}
	}
	if c.OlderThan != "" {
		if r.Age, _ = settings.ParseAge(c.OlderThan); r.Age <= 0 {
			return r, cli.Usagef("--older-than takes %s", settings.Age.Expected)
		}
	}
	return r, nil
}

func (c *prune) Run(ctx context.Context, std cli.IO) error {
	retention, err := c.retention()
	if err != nil {
		return err
	}
	return c.run(ctx, std, func(db *database.DB, repository string, pipe *stream.Pipe) error {
		retention.Repository = repository
		deleted, pruned, err := c.prune(db, retention)
		if pruned.DryRun = c.DryRun; err != nil && !errors.Is(err, store.ErrNoIndex) {
			return err
		}
		emitAll(pipe, deleted)
		pipe.Emit(pruned)
		return nil
	})
}

func (c *prune) prune(db *database.DB, retention database.Retention) (deleted []record.Snapshot, pruned record.Pruned, err error) {
	if err = db.BeginPruning(); err == nil {
		deleted, pruned, err = db.Prune(retention)
	}
	if err == nil && !c.DryRun {
		err = db.Commit()
	}
	return deleted, pruned, err
}
