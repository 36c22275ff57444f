// Package manage is the verbs that handle whole snapshots: pull, snapshots and prune.
package manage

import (
	"context"
	"slices"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/nm-index/internal/shared/checkout"
	"neuralmind/nm-index/internal/shared/database"
	"neuralmind/nm-index/internal/shared/remote"
	"neuralmind/nm-index/internal/store"
	"neuralmind/nm-index/internal/vectors"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// vectorsAtOnce bounds the memory that pulling takes, and what an interruption loses.
const vectorsAtOnce = 20000

// Pull declares "nm-index-pg pull".
var Pull = cli.Verb{
	Name:    "pull",
	Usage:   "[PATH]",
	Summary: "Start the local index from a snapshot",
	Details: `
Reads no input. Produces the snapshot record and a written record.

Takes the snapshot that a reader would, with its vectors, and replaces the local
index once all of it has arrived. The next build links the files again, and
embeds only the texts that differ. Exits 66 if no snapshot suits.`,
	Example: "nm-index-pg pull && neuralmind build",
	New:     func() cli.Command { return new(pull) },
}

type pull struct {
	checkout.Flags
	Args struct{ Path string } `positional-args:"yes"`
}

func (c *pull) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	here, err := c.Find(ctx, p)
	if err != nil {
		return err
	}
	return store.Guard(func() error {
		snapshot, source, err := remote.Connect(ctx, here, 0)
		if err != nil {
			return err
		}
		defer snapshot.Close()
		source.Uncached()
		written, err := copyHere(ctx, snapshot)
		if err != nil {
			return err
		}
		pipe := stream.Begin(std.Out, p)
		pipe.Emit(source.Row.Snapshot)
		pipe.Emit(written)
		return pipe.Close()
	})
}

func copyHere(ctx context.Context, snapshot *store.Snapshot) (written record.Written, err error) {
	for _, layer := range snapshot.Layers() {
		if database.PackName(layer.Pack().Bytes()) != layer.Name() {
			pack.Fail("the pack %.12s is not what its name says", layer.Name())
		}
	}
	for file := range snapshot.Content.Files() {
		if !file.Skipped() {
			written.Added, written.NodesAdded = written.Added+1, written.NodesAdded+1+int(file.Row().Symbols)
		}
	}
	if written.Vectors, err = copyVectors(snapshot); err != nil {
		return written, err
	}
	written.Generation, err = snapshot.CopyTo(ctx, snapshot.Project)
	return written, err
}

// copyVectors fetches those that this machine lacks.
func copyVectors(snapshot *store.Snapshot) (copied int, err error) {
	p, model := snapshot.Project, snapshot.Model()
	if err := p.Prepare(); err != nil || model == "" {
		return 0, err
	}
	shared, local := snapshot.Vectors(model), vectors.Open(p, model)
	defer local.Close()
	missing := slices.DeleteFunc(snapshot.Content.VectorKeys(), local.Has)
	for keys := range slices.Chunk(missing, vectorsAtOnce) {
		var batch vectors.Batch
		shared.Load(keys)
		for _, key := range keys {
			if v, ok := shared.Find(key); ok {
				local.Add(&batch, key, v)
			}
		}
		if err := local.Commit(&batch); err != nil {
			return 0, err
		}
		copied += batch.Len()
	}
	if copied == 0 {
		return 0, nil
	}
	return copied, local.Merge()
}
