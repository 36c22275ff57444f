// Package publish is "nm-index-pg publish" and "nm-index-pg write".
package publish

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/nm-index/internal/shared/checkout"
	"neuralmind/nm-index/internal/shared/remote"
	"neuralmind/nm-index/internal/store"
	"neuralmind/nm-index/internal/write"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Publish declares "nm-index-pg publish".
var Publish = cli.Verb{
	Name:    "publish",
	Usage:   "[PATH]",
	Summary: "Store the local index as the snapshot of this commit",
	Details: `
Reads no input. Produces a snapshot record and a written record.

Stores only the files and vectors that the database lacks, in one transaction.
Documents from outside the project stay on this machine. Build first: an index
that is behind its files is refused, as is a tree that differs from its commit.`,
	Example: "neuralmind build --vectors wait && nm-index-pg publish --branch main",
	New:     func() cli.Command { return new(fromIndex) },
}

// Write declares "nm-index-pg write".
var Write = cli.Verb{
	Name:    "write",
	Summary: "Store a stream as the snapshot of this commit",
	Details: `
Consumes what "nm-index write" does. Produces progress records, a snapshot
record and a written record.

The stream changes the snapshot that its base record names, else the one that a
reader would get. All of it is stored in one transaction when the end record
arrives, or none of it. Vectors alone are added to the snapshot they belong to.
Exits 75 if the base was pruned, or the commit has a different snapshot by now.`,
	Example: "nm-index-pg dump --files | nm-graph files --changed | nm-graph extract | nm-graph link | nm-index-pg write",
	New:     func() cli.Command { return new(fromStream) },
}

// Options are the flags of both verbs.
type Options struct {
	checkout.Flags
	Dirty   bool `long:"dirty" description:"Publish a tree that differs from its commit, marked as such ($NEURALMIND_SHARED_DIRTY=1)"`
	Compact bool `long:"compact" description:"Merge the snapshot's segments, even if that stores unchanged files again"`
	Repair  bool `long:"repair" description:"Store everything afresh, and rely on nothing that the database holds"`
}

type fromIndex struct {
	Options
	Args struct{ Path string } `positional-args:"yes"`
}

func (c *fromIndex) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	return store.Guard(func() error {
		local, err := openLocal(p)
		if err != nil {
			return err
		}
		defer local.Close()
		return c.with(ctx, stream.Begin(std.Out, p), func(job *publication) error {
			job.fromIndex, job.communities = true, local.Communities()
			if err := job.begin(p); err != nil {
				return err
			}
			return job.publish(local)
		})
	})
}

// openLocal checks the index first, so that its damage is not blamed on the database.
func openLocal(p project.Project) (*store.Snapshot, error) {
	local, err := store.Open(p)
	if err == nil {
		if err = pack.Guard(func() error { local.Verify(); return nil }); err != nil {
			local.Close()
		}
	}
	if errors.Is(err, pack.ErrDamaged) {
		err = cli.Exitf(cli.ExitDamaged, `%w on this machine; run "neuralmind build" to build it again`, err)
	}
	return local, err
}

type fromStream struct {
	Options
	Replace        bool `long:"replace" description:"Make the input the whole snapshot, dropping every other file"`
	Unframed       bool `long:"unframed" description:"Commit input that has no end record"`
	DiscardVectors bool `long:"discard-vectors" description:"Has no effect, since snapshots share vectors"`
	Prune          bool `long:"prune" description:"Has no effect; see the prune command"`
}

func (c *fromStream) Run(ctx context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	if c.DiscardVectors || c.Prune {
		pipe.Emit(record.Diagnostic{Code: record.CodeFlagIgnored, Reason: "no vector was deleted, since snapshots share them", Remedy: `run "nm-index-pg prune"`})
	}
	return store.Guard(func() error { return c.with(ctx, pipe, c.write) })
}

func (c *fromStream) write(job *publication) (err error) {
	update := job.update
	if job.communities, err = write.Receive(job.pipe, job.scratch, update, c.Unframed); err != nil {
		return err
	}
	if c.Replace {
		update.Base = &record.Base{}
	}
	if update.Base != nil && update.Base.Published {
		job.written = record.Written{Generation: update.Base.Generation, Published: true}
		return nil
	}
	if err := job.begin(job.scratch); err != nil {
		return err
	}
	old, err := job.openStart(update.Base)
	if err != nil {
		return err
	}
	next, written, err := update.Preview(old)
	if err != nil {
		return err
	}
	// Vectors for an ancestor's snapshot do not make it this commit's.
	job.amends = update.Base == nil && !update.Changes()
	job.written, job.linkState = written, next.Manifest.LinkState
	return job.publish(next)
}

// openStart opens the snapshot that a stream's changes apply to.
func (job *publication) openStart(base *record.Base) (*store.Snapshot, error) {
	row := job.suited
	if base != nil {
		var err error
		if row, err = job.db.Generation(job.checkout.Repository, base.Generation); err != nil {
			return nil, err
		}
		if row == nil && base.Generation != 0 {
			return nil, conflict("was pruned")
		}
		job.overtaken = row != nil && job.current() != nil && job.current().Generation != row.Generation
	}
	if row != nil && job.Repair {
		return nil, cli.Usagef("--repair needs every file; add --replace, and start the pipeline with \"nm-graph files\"")
	}
	return remote.Open(job.db, job.checkout.Project, row)
}

func conflict(what string) error {
	return cli.Exitf(cli.ExitConflict, "the snapshot that this update started from %s meanwhile; run it again", what)
}

// some names a few of the paths.
func some(paths []string) string {
	const shown = 3
	if slices.Sort(paths); len(paths) > shown {
		return fmt.Sprintf("%q and %d more", paths[:shown], len(paths)-shown)
	}
	return fmt.Sprintf("%q", paths)
}
