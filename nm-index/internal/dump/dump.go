// Package dump is "nm-index dump": what the index holds, as records.
package dump

import (
	"context"
	"slices"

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
Reads no input. Without options, produces each file's file, symbol, card, chunk
and edge records, and the skipped records, as "write" would accept them.
Exits 66 if the project has no index, except with --files.`,
	Example: `nm-index dump --path src/app.py | jq -r 'select(.type == "symbol").qualified'
nm-index dump --unembedded | nm-embed | nm-index write`,
	New: func() cli.Command { return new(command) },
}

type command struct {
	Paths      []string `long:"path" value-name:"FILE" description:"Only this file; may be repeated"`
	Files      bool     `long:"files" description:"A base record and a known record per file, for \"nm-graph files --changed\""`
	Unembedded bool     `long:"unembedded" description:"The cards and chunks that lack a vector, most useful first"`
	Model      string   `long:"model" value-name:"NAME" description:"The model whose vectors count (default: the one written last)"`
	Skipped    bool     `long:"skipped" description:"The skipped records"`
	Stats      bool     `long:"stats" description:"One stats record"`
	Overview   bool     `long:"overview" description:"Hits for the README and the most-used symbols"`
	Args       struct {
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
		return store.Guard(func() error { return known(p, pipe) })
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
		overview(snapshot, pipe)
	}
	if c.Unembedded {
		unembedded(snapshot, c.Model, pipe)
	}
	everything := !c.Stats && !c.Overview && !c.Unembedded && !c.Skipped
	if !everything && !c.Skipped {
		return nil
	}
	files, err := c.selected(snapshot)
	for _, file := range files {
		if everything || file.Skipped() {
			emitFile(snapshot, file, pipe)
		}
	}
	return err
}

func (c *command) selected(snapshot *store.Snapshot) ([]store.File, error) {
	if len(c.Paths) == 0 {
		return snapshot.Content.Sorted(), nil
	}
	var files []store.File
	for _, path := range slices.Compact(slices.Sorted(slices.Values(c.Paths))) {
		file, ok := snapshot.Content.Find(path)
		if !ok {
			return nil, cli.Exitf(cli.ExitNotFound, "%s is not in the index; give its path from %s", path, snapshot.Project.Root)
		}
		files = append(files, file)
	}
	return files, nil
}

func emitFile(snapshot *store.Snapshot, file store.File, pipe *stream.Pipe) {
	head := snapshot.Head(file)
	if file.Skipped() {
		pipe.Emit(record.Skipped{Path: head.Path, Reason: head.Skipped, Remedy: head.Remedy, Stat: head.Stat, Extractor: head.Extractor})
		return
	}
	content := file.Layer.Content(file.Number)
	pipe.Emit(head.File)
	for _, symbol := range content.Symbols {
		pipe.Emit(symbol)
	}
	if content.Card.Embed || content.Card.Text != "" {
		pipe.Emit(content.Card)
	}
	for _, chunk := range content.Chunks {
		pipe.Emit(chunk)
	}
	if linked, ok := snapshot.Edges.Find(head.Path); ok {
		for _, edge := range linked.Layer.Edges(linked.Number) {
			pipe.Emit(edge)
		}
	}
}

// known treats an index that cannot be used as empty, so that a refresh builds it again.
func known(p project.Project, pipe *stream.Pipe) error {
	snapshot, err := store.OpenOrEmpty(p)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	pipe.Emit(record.Base{Generation: snapshot.Manifest.Generation, LinkState: snapshot.Manifest.LinkState})
	for _, file := range snapshot.Content.Sorted() {
		head := snapshot.Head(file)
		pipe.Emit(record.Known{Path: head.Path, ID: head.ID, Stat: head.Stat, Hash: head.Hash, Extractor: head.Extractor, Skipped: head.Skipped})
	}
	return pipe.Close()
}
