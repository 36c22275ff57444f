package extract

import (
	"cmp"
	"context"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/language"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Bare is the yardstick that benchmarks hold a build against.
var Bare = cli.Verb{
	Name:    "_parse",
	Hidden:  true,
	Summary: "Parse files with the tree-sitter library on all cores, and keep nothing",
	Details: "Consumes file records, and passes on those of the files that it parsed.",
	Example: "nm-graph files . | nm-graph _parse",
	New:     func() cli.Command { return &bare{} },
}

type bare struct{}

func (*bare) Run(_ context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	work := newQueue(pipe.Writer)
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeFile {
			return nil
		}
		return stream.Apply(line, func(file record.File) error {
			return work.add(file.Size, func() []record.Record { return parseBare(p, file) })
		})
	})
	if err := cmp.Or(err, work.wait()); err != nil {
		return err
	}
	return pipe.Close()
}

func parseBare(p project.Project, file record.File) []record.Record {
	data, err := source.ReadUpTo(p, file.Path, classify.SizeLimit(file.Path))
	text, ok := source.Decode(data)
	if err != nil || !ok {
		return nil
	}
	format := classify.FormatOf(file.Path, text)
	l := language.Named(format.Language)
	if l == nil || classify.SkipByName(file.Path) != nil || classify.SkipByText(format, text) != nil {
		return nil
	}
	l.ParseBare(text)
	return []record.Record{file}
}
