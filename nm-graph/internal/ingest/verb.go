// Package ingest is "nm-graph documents", which keeps the list of what was ingested.
package ingest

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/pdf"
	"neuralmind/nm-graph/internal/shelf"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "documents",
	Summary: `Keep the list of documents that "files" offers along with the tree`,
	Example: "nm-graph documents list .",
	Verbs: []cli.Verb{{
		Name:    "add",
		Usage:   "SOURCE",
		Summary: "Read a file or a folder of documents, and put it on the list",
		Details: `
Consumes the known records of "nm-index dump --files", and produces a document
record for each file. A source in which nothing can be read is not listed.`,
		Example: "nm-index dump --files | nm-graph documents add ~/guide.pdf",
		New:     func() cli.Command { return new(add) },
	}, {
		Name:    "list",
		Usage:   "[PATH]",
		Summary: "List a project's sources",
		Details: "Reads no input. Produces source records.",
		Example: "nm-graph documents list .",
		New:     func() cli.Command { return new(list) },
	}, {
		Name:    "remove",
		Usage:   "PATH SOURCE",
		Summary: "Take a source, and any under it, off a project's list",
		Details: "Reads no input. Produces a source record for each.",
		Example: "nm-graph documents remove . ~/guide.pdf",
		New:     func() cli.Command { return new(remove) },
	}},
}

type list struct {
	Args struct{ Path string } `positional-args:"yes"`
}

func (c *list) Run(_ context.Context, std cli.IO) error {
	p, sources, err := load(c.Args.Path)
	if err != nil {
		return err
	}
	return describe(std, p, sources)
}

type remove struct {
	Args struct{ Path, Source string } `positional-args:"yes" required:"yes"`
}

func (c *remove) Run(ctx context.Context, std cli.IO) error {
	p, sources, err := load(c.Args.Path)
	if err != nil {
		return err
	}
	path := c.Args.Source
	if !strings.HasPrefix(path, record.OutsidePrefix) {
		if path, err = shelf.PathOf(p, path); err != nil {
			return err
		}
	}
	goes := func(source record.Source) bool { return shelf.Holds(path, source.Path) }
	if !slices.ContainsFunc(sources, goes) {
		return notListed(path, sources)
	}
	if err := save(ctx, p, func(sources []record.Source) []record.Source { return slices.DeleteFunc(sources, goes) }); err != nil {
		return err
	}
	return describe(std, p, slices.DeleteFunc(sources, func(source record.Source) bool { return !goes(source) }))
}

func notListed(path string, sources []record.Source) error {
	for _, source := range sources {
		if shelf.Holds(source.Path, path) {
			return fmt.Errorf("%s came with the folder %s; remove that, and ingest what you want of it", path, source.Path)
		}
	}
	return fmt.Errorf(`%s was not ingested; "neuralmind ingest --list" shows what was`, path)
}

func load(path string) (project.Project, []record.Source, error) {
	p, err := project.Find(path)
	if err != nil {
		return p, nil, err
	}
	sources, err := shelf.Load(p)
	return p, sources, err
}

// save changes the list, and deletes the text that was kept of PDFs no longer on it.
func save(ctx context.Context, p project.Project, edit func([]record.Source) []record.Source) error {
	sources, err := shelf.Change(ctx, p, edit)
	if err == nil {
		pdf.Cache{Project: p}.KeepOnly(slices.Collect(maps.Keys(shelf.Of(p, sources).Documents)))
	}
	return err
}

func describe(std cli.IO, p project.Project, sources []record.Source) error {
	pipe := stream.Begin(std.Out, p)
	for _, source := range sources {
		found, err := shelf.Find(p, source)
		source.Documents, source.Missing = len(found), err != nil
		pipe.Emit(source)
	}
	return pipe.Close()
}
