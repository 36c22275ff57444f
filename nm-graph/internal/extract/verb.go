// Package extract is the stage that reads files and describes their content.
package extract

import (
	"context"
	"sync"

	"neuralmind/nm-graph/internal/pdf"
	"neuralmind/nm-graph/internal/shelf"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Version changes whenever the same bytes give different records, so that
// indexed files are read again.
const Version = "10"

// Verb is "nm-graph extract".
var Verb = cli.Verb{
	Name:    "extract",
	Summary: "Read files and describe their symbols, imports and text",
	Details: `Consumes file records. For each it produces either one skipped record, or the
completed file record followed by its symbol, import, uses, card and chunk
records, and a diagnostic if lines that could not be parsed may hide a
definition. Other records pass through, and order is kept. Secrets are masked
in all text.`,
	Example: `echo '{"type":"file","path":"main.go"}' | nm-graph extract`,
	New:     func() cli.Command { return &command{} },
}

type command struct{}

func (*command) Run(ctx context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	findProject := sync.OnceValues(pipe.Project)
	openShelf := sync.OnceValue(func() shelf.Shelf {
		p, _ := findProject()
		ingested, _ := shelf.Open(p) // "files" reports a damaged list
		return ingested
	})
	work := newQueue(pipe.Writer)
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeFile {
			work.pass(line)
			return nil
		}
		file, err := stream.Decode[record.File](line)
		if err != nil {
			return err
		}
		if file.Path == "" {
			return line.Errorf(`a file record needs a "path", relative to the project's root`)
		}
		p, err := findProject()
		if err != nil {
			return err
		}
		d := openShelf().Lookup(p, file.Path)
		return work.add(file.Size, func() []record.Record { return Document(ctx, pdf.Cache{Project: p}, d, file) })
	})
	if failure := work.wait(); err == nil {
		err = failure
	}
	if err != nil {
		return err
	}
	return pipe.Close()
}
