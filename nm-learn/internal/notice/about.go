package notice

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/decision"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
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

type about struct {
	Exact bool `long:"exact" description:"Leave out the decisions that are only about other parts of a hit's file"`
}

func (c *about) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	var hits []record.Hit
	err = pipe.Each(func(line stream.Line) error {
		if pipe.Pass(line); line.Type != record.TypeHit {
			return nil
		}
		return stream.Collect(line, &hits)
	})
	if err != nil {
		return err
	}
	if len(hits) == 0 || !activity.Exists(p) {
		return pipe.Close()
	}
	err = memory.Use(ctx, p, memory.Reading, func(tx *sql.Tx) error {
		notes, err := c.find(tx, p, hits)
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

func (c *about) find(tx *sql.Tx, p project.Project, hits []record.Hit) (notes []record.Note, err error) {
	statuses := []record.NoteStatus{record.NoteActive, record.NoteStale}
	if !c.Exact {
		var paths []string
		for _, hit := range hits {
			paths = append(paths, hit.Path)
		}
		return forFiles(tx, p, paths, statuses, 0)
	}
	for _, hit := range hits {
		found, err := forFiles(tx, p, []string{hit.Path}, statuses, 0)
		if err != nil {
			return nil, err
		}
		for _, n := range slices.DeleteFunc(found, func(n record.Note) bool { return !covers(n, hit) }) {
			if at := slices.IndexFunc(notes, func(earlier record.Note) bool { return earlier.ID == n.ID }); at >= 0 {
				maps.Copy(notes[at].Symbols, n.Symbols)
			} else {
				notes = append(notes, n)
			}
		}
	}
	return notes, nil
}

// covers reports whether a note about a hit's file is about the hit, something in it or something around it.
func covers(n record.Note, hit record.Hit) bool {
	symbols, own := n.Symbols[hit.Path], strings.TrimSuffix(hit.Label, "()")
	return len(symbols) == 0 || hit.Kind == record.KindFile || slices.ContainsFunc(symbols, func(symbol string) bool { return decision.Overlap(symbol, own) })
}
