// Package notice finds the notes that bear on what an agent is doing, and is "nm-learn notice".
package notice

import (
	"context"
	"database/sql"
	"slices"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/fix"
	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const maxPreferences = 5

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "notice",
	Summary: "Find the notes that bear on what an agent is doing",
	Details: `
Passes on the events of one conversation, and produces the notes that it does
not hold yet:

  start           preferences that are about no file
  read            active decisions and lessons about the file
  intent, edit    those, and its stale and invalidated decisions
  failed command  the fixes that got past the same error`,
	Example: `echo '{"type":"event","kind":"read","path":"README.md"}' | nm-learn notice | nm-select render --view notes --text`,
	New:     func() cli.Command { return new(command) },
}

type command struct{}

func (*command) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	var events []record.Event
	err = pipe.Each(func(line stream.Line) error {
		if pipe.Pass(line); line.Type == record.TypeEvent {
			return stream.Collect(line, &events)
		}
		return nil
	})
	if err != nil {
		return err
	}
	notes, err := news(ctx, p, events)
	if err != nil {
		pipe.Emit(record.Diagnostic{Code: "memory", Reason: err.Error()})
	}
	for _, n := range notes {
		pipe.Emit(n)
	}
	return pipe.Close()
}

// news looks at what the conversation holds only if there is a note, since that may mean storing the queue.
func news(ctx context.Context, p project.Project, events []record.Event) (notes []record.Note, err error) {
	if len(events) == 0 {
		return nil, nil
	}
	err = activity.Peek(ctx, p, func(tx *sql.Tx) (err error) {
		notes, err = bearingOn(tx, p, events)
		return err
	})
	first := events[0]
	if err != nil || len(notes) == 0 || first.Kind == record.EventStart { // a conversation that starts holds nothing
		return notes, err
	}
	err = activity.Consult(ctx, p, activity.HookPatience, func(tx *sql.Tx) error {
		held, err := activity.Held(tx, first.Session, first.Subagent)
		notes = slices.DeleteFunc(notes, held.HasNote)
		return err
	})
	return notes, err
}

func bearingOn(tx *sql.Tx, p project.Project, events []record.Event) (notes []record.Note, err error) {
	var paths []string
	statuses := note.Active
	for _, e := range events {
		switch {
		case e.Kind == record.EventStart && e.Source != record.SourceResume:
			return preferences(tx, p)
		case e.Kind == record.EventCommand && e.ExitCode != 0:
			if notes, err = fix.For(tx, p, activity.Kept(e)); err != nil {
				return nil, err
			}
		case e.Kind == record.EventRead:
			paths = append(paths, e.Path)
		case e.Kind == record.EventIntent, e.Kind == record.EventEdit:
			paths, statuses = append(paths, e.Path), []record.NoteStatus{record.NoteActive, record.NoteStale, record.NoteInvalidated}
		}
	}
	if len(paths) == 0 {
		return notes, nil
	}
	anchored, err := ForFiles(tx, p, paths, statuses)
	return Merge(notes, anchored), err
}

func preferences(tx *sql.Tx, p project.Project) ([]record.Note, error) {
	return note.In(tx, p).Newest(maxPreferences, "category = 'PREFERENCE' AND NOT EXISTS (SELECT 1 FROM note_files WHERE note = number)")
}
