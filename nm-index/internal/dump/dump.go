// Package dump is "nm-index dump": what the index holds, as records.
package dump

import (
	"context"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/keep"
	"neuralmind/nm-index/internal/lookup"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "dump",
	Usage:   "[PATH]",
	Summary: "Print what the index holds",
	Details: `
Reads no input. Without options, produces a base record and then each file's
records, as "write" would accept them.
Exits 66 if the project has no index, except with --files.`,
	Example: `nm-index dump --path src/app.py | jq -r 'select(.type == "symbol").qualified'
nm-index dump --unembedded | nm-embed | nm-index write`,
	New: func() cli.Command { return new(command) },
}

type command struct {
	Paths       []string `long:"path" value-name:"FILE" description:"Only this file; may be repeated"`
	Files       bool     `long:"files" description:"A base record and a known record per file, for \"nm-graph files --changed\""`
	SweepLimit  *int     `long:"sweep-limit" value-name:"N" description:"With --files and over N files, only those marked or given by --path, unless git has moved"`
	Graph       bool     `long:"graph" description:"Only file, symbol and edge records, and then the communities"`
	Unembedded  bool     `long:"unembedded" description:"The cards and chunks that lack a vector, most useful first"`
	Budget      int      `long:"budget" value-name:"N" description:"With --unembedded, stop once N texts would have a vector, except in files just edited"`
	VectorsFrom string   `long:"vectors-from" value-name:"PATH" description:"With --unembedded, add the vectors that another checkout has for the same texts"`
	Model       string   `long:"model" value-name:"NAME" description:"The model whose vectors count (default: the one written last)"`
	Skipped     bool     `long:"skipped" description:"The skipped records"`
	Stats       bool     `long:"stats" description:"One stats record"`
	Overview    bool     `long:"overview" description:"Hits for the README and the most-used symbols, of the files that --within and --lang keep"`
	keep.Flags
	Args struct {
		Path string
	} `positional-args:"yes"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	if c.Files {
		return store.Guard(func() error { return c.known(p, pipe) })
	}
	return store.Read(pipe, 0, func(snapshot *store.Snapshot) error {
		if err := c.dump(snapshot, pipe); err != nil {
			return err
		}
		return pipe.Close()
	})
}

func (c *command) dump(snapshot *store.Snapshot, pipe *stream.Pipe) error {
	if c.Stats {
		pipe.Emit(stats(snapshot, c.Model))
	}
	if c.Overview {
		kept, err := keep.Select(snapshot, c.Filter(), pipe)
		if err != nil {
			return err
		}
		overview(snapshot, kept, pipe)
	}
	if c.Unembedded {
		if err := c.unembedded(snapshot, pipe); err != nil {
			return err
		}
	}
	if !c.Skipped && (c.Stats || c.Overview || c.Unembedded) {
		return nil
	}
	files, err := c.selected(snapshot)
	if err != nil {
		return err
	}
	if !c.Skipped {
		pipe.Emit(snapshot.Base())
	}
	for _, file := range files {
		switch head := snapshot.Head(file); {
		case file.Skipped() && !c.Graph:
			pipe.Emit(record.Skipped{Path: head.Path, Reason: head.Skipped, Remedy: head.Remedy, Stat: head.Stat, Extractor: head.Extractor})
		case !file.Skipped() && !c.Skipped:
			pipe.Emit(head.File)
			c.emitContent(snapshot, file, pipe)
		}
	}
	if c.Graph {
		emitAll(pipe, snapshot.Communities())
	}
	return nil
}

func (c *command) selected(snapshot *store.Snapshot) ([]store.File, error) {
	if len(c.Paths) == 0 {
		return snapshot.Content.Sorted(), nil
	}
	var files []store.File
	for _, path := range slices.Compact(slices.Sorted(slices.Values(c.Paths))) {
		file, ok := snapshot.Content.Find(path)
		if !ok {
			return nil, notIndexed(snapshot, path)
		}
		files = append(files, file)
	}
	return files, nil
}

func notIndexed(snapshot *store.Snapshot, name string) error {
	var near []string
	for _, file := range lookup.Files(snapshot, path.Base(name)) {
		near = append(near, file.Path())
	}
	if len(near) == 0 {
		return cli.Exitf(cli.ExitNotFound, "%s is not in the index; give its path from %s", name, snapshot.Project.Root)
	}
	slices.Sort(near)
	return cli.Exitf(cli.ExitNotFound, "%s is not in the index; did you mean %s?", name, strings.Join(near[:min(len(near), 5)], " or "))
}

func (c *command) emitContent(snapshot *store.Snapshot, file store.File, pipe *stream.Pipe) {
	edges, possible := snapshot.EdgesFrom(file.Path())
	if c.Graph {
		emitAll(pipe, file.Layer.Symbols(file.Number))
		emitAll(pipe, edges)
		return
	}
	content := file.Layer.Content(file.Number)
	emitAll(pipe, content.Symbols)
	if content.Card.Embed || content.Card.Text != "" {
		pipe.Emit(content.Card)
	}
	emitAll(pipe, content.Chunks)
	emitAll(pipe, edges)
	emitAll(pipe, possible)
}

func emitAll[R record.Record](pipe *stream.Pipe, records []R) {
	for _, r := range records {
		pipe.Emit(r)
	}
}
