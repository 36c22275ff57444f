package note

import (
	"context"
	"os"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

var importVerb = cli.Verb{
	Name:    "import",
	Usage:   "[FILE]",
	Summary: "Add the lessons of a file, all or none",
	Details: `
Reads FILE, or else the input: note records, or objects with "content" and "type",
on lines or in an array. Produces a notes record that counts them.`,
	Example: "nm-learn note export | nm-learn note import --project ../other",
	New:     func() cli.Command { return new(importCommand) },
}

type importCommand struct {
	located
	Args struct{ File string } `positional-args:"yes"`
}

func (c *importCommand) Run(ctx context.Context, std cli.IO) error {
	if c.Args.File != "" {
		file, err := os.Open(c.Args.File)
		if err != nil {
			return err
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.IsDir() {
			return cli.Usagef("%s is a folder; name a file of lessons", c.Args.File)
		}
		std.In = file
	}
	return answer(ctx, std, c.located, Write, func(s Store) ([]record.Notes, error) {
		counts, err := s.importLessons(std.In)
		if err != nil {
			return nil, err
		}
		census, err := s.Census("")
		census.Added, census.Skipped = counts.Added, counts.Skipped
		return []record.Notes{census}, err
	})
}

var exportVerb = cli.Verb{
	Name:    "export",
	Summary: "Write every lesson, the oldest first",
	Details: "Reads nothing, and produces note records without vectors.",
	Example: "nm-learn note export > lessons.ndjson",
	New:     func() cli.Command { return new(exportCommand) },
}

type exportCommand struct{ located }

func (c *exportCommand) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Project)
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	err = Read(ctx, p, func(s Store) error {
		return s.each("+kind = 'lesson'", func(r row) error {
			pipe.Emit(r.Note)
			return nil
		})
	})
	if err != nil {
		return err
	}
	return pipe.Close()
}
