package files

import (
	"context"
	"maps"
	"slices"
	"sync"

	"neuralmind/nm-graph/internal/tree"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

func (c *command) listChanges(ctx context.Context, std cli.IO) error {
	if c.Documents {
		return cli.Usagef("--documents would remove every other file from the index; leave it out, or --changed")
	}
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	p, err := c.projectOf(pipe)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	listed := sync.OnceValues(func() (snapshot, error) { return c.look(ctx, p) })
	index, err := readIndex(pipe, func(base record.Base) {
		if !base.Partial && !base.Published {
			go listed() // while the known records arrive
		}
	})
	if err != nil {
		return err
	}
	if index.base != nil && index.base.Published {
		pipe.Emit(*index.base)
		return pipe.Close()
	}
	index.checkLinkState(p)
	if index.base != nil {
		pipe.Emit(*index.base)
		pipe.Flush() // later stages can open the index meanwhile; Close reports any error
	}
	if index.base != nil && index.base.Partial {
		listed = func() (snapshot, error) { return revisit(p, index) }
	}
	now, err := listed()
	if err != nil {
		return err
	}
	now.report(pipe)
	changes := differences(p, index, now)
	announce(pipe, countContent(changes))
	for _, change := range changes {
		emit(pipe, change)
	}
	return pipe.Close()
}

// countContent counts the changes that the index will store as files, skipped or not.
func countContent(changes []record.Record) (files int) {
	for _, change := range changes {
		if change.Type() == record.TypeFile || change.Type() == record.TypeSkipped {
			files++
		}
	}
	return files
}

// revisit looks only at the known files, which keep their ids.
func revisit(p project.Project, index indexed) (snapshot, error) {
	if index.unlinked {
		p.ForgetSweep()
		return snapshot{}, cli.Exitf(cli.ExitConflict, "the link table is gone, so every file must be checked; run the pipeline again")
	}
	ids := map[string]string{}
	for _, known := range index.files {
		ids[known.Path] = known.ID
	}
	now := snapshot{Listing: tree.Revisit(p, slices.Collect(maps.Keys(ids)))}
	now.ingested, now.Diagnostics = openShelf(p)
	now.Entries = withDocuments(now.Entries, among(now.ingested, ids))
	for _, entry := range now.Entries {
		now.ids = append(now.ids, ids[entry.Path])
	}
	return now, nil
}

// projectOf refuses to compare one project's files with another's index.
func (c *command) projectOf(pipe *stream.Pipe) (project.Project, error) {
	p, err := pipe.Project()
	if err != nil || c.Args.Path == "" {
		return p, err
	}
	named, err := project.Find(c.Args.Path)
	if err == nil && named.Root != p.Root {
		err = cli.Usagef("the input describes %s, not %s; leave PATH out, or give it to \"nm-index dump\"", p.Root, named.Root)
	}
	return p, err
}
