package history

import (
	"context"
	"errors"
	"time"

	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "history",
	Summary: "Learn from commits",
	Details: `
Consumes a history record and its commit records, and produces a history record
that says what is now known. Renames are followed, and commits that change over
20 files are ignored. Commits since one that is not the last known exit 75.`,
	Example: "nm-graph history . | nm-learn history",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Unframed bool `long:"unframed" description:"Accept input that has no end record"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	var span record.History
	l := newLearner()
	err = pipe.Each(func(line stream.Line) (err error) {
		switch line.Type {
		case record.TypeHistory:
			span, err = stream.Decode[record.History](line)
		case record.TypeCommit:
			err = stream.Apply(line, func(commit record.Commit) error { l.add(commit); return nil })
		default:
			pipe.Pass(line)
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case !pipe.Ended() && !c.Unframed:
		return stream.Unended(cli.ExitTruncated)
	case span.Head == "" && len(l.Commits) > 0:
		return errors.New(`commits need a history record that names the newest, such as {"type":"history","head":"3f1c9a7e"}`)
	case span.Head != "":
		if err := l.store(p, span); err != nil {
			return err
		}
		// A memory that cannot be used is told of by the stages that need it.
		_ = note.FollowRenames(ctx, p, l.renamesForNotes(span))
		pipe.Emit(record.History{Head: l.Head, Commits: len(l.Commits), Files: len(l.Paths)})
	}
	return pipe.Close()
}

// renamesForNotes dates by their arrival the commits that extend a known history, since a teammate's may be older than a lesson.
func (l *learner) renamesForNotes(span record.History) map[string]note.Rename {
	renames := map[string]note.Rename{}
	for from, at := range l.renamedAt {
		if span.Since != "" {
			at = time.Now()
		}
		if to, ok := l.Renamed(from); ok {
			renames[from] = note.Rename{To: to, At: at}
		}
	}
	return renames
}

func (l *learner) store(p project.Project, span record.History) error {
	if span.Since != "" {
		earlier := Load(p)
		if earlier.Head != span.Since || len(earlier.Commits) == 0 {
			return cli.Exitf(cli.ExitConflict, "the commits up to %s are not what is known; run the pipeline without --since", span.Since)
		}
		l.addEarlier(earlier)
	}
	if err := p.Prepare(); err != nil {
		return err
	}
	l.Head = span.Head
	return l.save(p)
}
