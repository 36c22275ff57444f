package notice

import (
	"context"
	"database/sql"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// About declares the command.
var About = cli.Verb{
	Name:    "about",
	Summary: "List the notes about the files of some hits",
	Details: `
Reads hits and passes them on. Produces a note for each active or stale decision,
and each active lesson, that is about one of their files. It writes nothing.`,
	Example: `echo '{"type":"hit","path":"shop/tax.py"}' | nm-learn about`,
	New:     func() cli.Command { return new(about) },
}

type about struct{}

func (*about) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	var paths []string
	err = pipe.Each(func(line stream.Line) error {
		if pipe.Pass(line); line.Type != record.TypeHit {
			return nil
		}
		return stream.Apply(line, func(hit record.Hit) error { paths = append(paths, hit.Path); return nil })
	})
	if err != nil {
		return err
	}
	if len(paths) == 0 || !activity.Exists(p) {
		return pipe.Close()
	}
	err = memory.Use(ctx, p, memory.Access{ReadOnly: true, Patience: activity.HookPatience}, func(tx *sql.Tx) error {
		notes, err := forFiles(tx, p, paths, []record.NoteStatus{record.NoteActive, record.NoteStale}, 0)
		for _, n := range notes {
			pipe.Emit(n)
		}
		return err
	})
	if err != nil {
		pipe.Emit(record.Diagnostic{Code: "memory", Reason: err.Error()})
	}
	return pipe.Close()
}
