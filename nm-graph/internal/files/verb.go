// Package files is the "files" verb: it lists a project's files, or only those
// that differ from what the index holds.
package files

import (
	"context"

	"neuralmind/nm-graph/internal/nodeid"
	"neuralmind/nm-graph/internal/shelf"
	"neuralmind/nm-graph/internal/tree"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb describes "nm-graph files".
var Verb = cli.Verb{
	Name:    "files",
	Usage:   "[PATH]",
	Summary: "List the files to index, or those that changed",
	Details: `
Lists what git sees, less .neuralmindignore, with the settings of .neuralmind.yaml,
and the documents that were ingested.
Produces file, skipped and diagnostic records, sorted by path. A progress record
with their number comes first if there are 1,000 or more.

With --changed it consumes the known records of "nm-index dump --files", passes
on the base record, and produces only the differences: file, touched, skipped and removed.
After a partial base record, it looks only at the known files.`,
	Example: "nm-graph files .\nnm-index dump --files | nm-graph files --changed",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Changed   bool `long:"changed" description:"List only what differs from the index described on standard input"`
	Ignored   bool `long:"ignored" description:"Also list the untracked files that git ignores, as skipped"`
	Documents bool `long:"documents" description:"List only the ingested documents"`
	Args      struct {
		Path string `positional-arg-name:"PATH"`
	} `positional-args:"yes"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	if c.Changed {
		return c.listChanges(ctx, std)
	}
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	now, err := c.look(ctx, p)
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	now.report(pipe)
	announce(pipe, len(now.Entries))
	for i := range now.Entries {
		emit(pipe, now.record(i))
	}
	return pipe.Close()
}

// announce tells later stages how many files are coming, if they are many.
func announce(pipe *stream.Pipe, files int) {
	if files >= record.ProgressFrom {
		pipe.Emit(record.Progress{Task: record.TaskFiles, Total: files})
	}
}

// snapshot is the working tree, with a node id for each entry that is not skipped.
type snapshot struct {
	tree.Listing
	ids      []string
	ingested shelf.Shelf
}

func (c *command) look(ctx context.Context, p project.Project) (_ snapshot, err error) {
	var listing tree.Listing
	if !c.Documents {
		listing, err = tree.List(ctx, p, c.Ignored)
	}
	ingested, problems := openShelf(p)
	listing.Entries, listing.Diagnostics = withDocuments(listing.Entries, ingested), append(listing.Diagnostics, problems...)
	paths := make([]string, 0, len(listing.Entries))
	for _, entry := range listing.Entries {
		if entry.Skip == nil {
			paths = append(paths, entry.Path)
		}
	}
	ids := nodeid.Files(paths)
	now := snapshot{listing, make([]string, len(listing.Entries)), ingested}
	for i, entry := range listing.Entries {
		if entry.Skip == nil {
			now.ids[i], ids = ids[0], ids[1:]
		}
	}
	return now, err
}

func (s snapshot) report(pipe *stream.Pipe) {
	for _, diagnostic := range s.Diagnostics {
		pipe.Emit(diagnostic)
	}
}

// record returns the record that replaces whatever the index holds for an entry.
func (s snapshot) record(i int) record.Record {
	entry := s.Entries[i]
	if entry.Skip != nil {
		return record.Skipped{Path: entry.Path, Reason: entry.Skip.Reason, Remedy: entry.Skip.Remedy}
	}
	return record.File{Path: entry.Path, ID: s.ids[i], Size: entry.Size, Stat: entry.Stat}
}
