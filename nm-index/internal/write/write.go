// Package write is "nm-index write": it turns records into a new generation, and stores vectors.
package write

import (
	"context"
	"errors"

	"neuralmind/nm-index/internal/store"
	"neuralmind/nm-index/internal/vectors"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "write",
	Summary: "Store files, symbols, edges and vectors",
	Details: `
Consumes base, file, symbol, card, chunk, edge, possible, relink, linked, skipped,
touched, removed, community and progress records.
Produces progress records and one written record.

A file record replaces the whole file, and only a removed record deletes one.
Changes become visible all at once when the end record arrives. Vectors are
saved in batches as they come, so an interrupted run keeps what it computed.
Exits 75 if the index is no longer the generation that a base record named.`,
	Example: "nm-graph files . | nm-graph extract | nm-graph link | nm-embed | nm-index write",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Replace        bool `long:"replace" description:"Make the input the whole index, dropping every other file"`
	DiscardVectors bool `long:"discard-vectors" description:"Delete the stored vectors first"`
	Compact        bool `long:"compact" description:"Verify the index, merge segments and free dead space"`
	Prune          bool `long:"prune" description:"Delete the vectors of every text that this index does not hold"`
	Unframed       bool `long:"unframed" description:"Commit input that has no end record"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	return store.Guard(func() error { return c.write(ctx, pipe) })
}

func (c *command) write(ctx context.Context, pipe *stream.Pipe) error {
	p, err := pipe.Project()
	if err != nil {
		return err
	}
	if c.DiscardVectors {
		if err := vectors.Discard(p); err != nil {
			return err
		}
	}
	in := intake{pipe: pipe, update: store.NewUpdate(p), vectors: vectorSink{project: p, pipe: pipe}}
	defer in.update.Close()
	defer in.vectors.close()
	if err := in.read(c.Unframed); err != nil {
		return err
	}
	written, err := c.commit(ctx, p, &in)
	if err != nil {
		return err
	}
	pipe.Emit(written)
	return pipe.Close()
}

// Receive reads a stream into an update of p, for a caller that stores it elsewhere.
// Only the vectors are saved, in p.
func Receive(pipe *stream.Pipe, p project.Project, update *store.Update, unframed bool) ([]record.Community, error) {
	in := intake{pipe: pipe, update: update, vectors: vectorSink{project: p, pipe: pipe}}
	defer in.vectors.close()
	err := in.read(unframed)
	return in.communities, err
}

func (in *intake) read(unframed bool) error {
	in.vectors.eager = unframed || in.pipe.Opened()

	err := in.pipe.Each(in.take)
	if err == nil && !in.pipe.Ended() && !unframed {
		return stream.Unended(cli.ExitFailure)
	}
	if err = errors.Join(err, in.vectors.commit()); err != nil {
		return err
	}
	return in.finish()
}

func (c *command) commit(ctx context.Context, p project.Project, in *intake) (record.Written, error) {
	base := in.update.Base
	in.update.Compact = c.Compact
	if c.Replace {
		in.update.Base = &record.Base{}
	}
	written, err := in.update.Commit(ctx)
	if err != nil || written.Generation == 0 {
		return written, err
	}
	written.Vectors, written.Partial = in.vectors.stored, base != nil && base.Partial
	if base != nil && base.Sweep != nil {
		_ = p.FinishSweep(*base.Sweep) // without it, the next read sweeps again
	}
	if len(in.communities) > 0 {
		if err := store.SaveCommunities(p, in.communities); err != nil {
			return written, err
		}
	}
	return written, in.vectors.tidy(c.Compact || c.Prune, c.Prune)
}
