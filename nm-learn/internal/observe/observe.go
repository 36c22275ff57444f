// Package observe is "nm-learn observe", which remembers what an agent did.
package observe

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/outputs"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "observe",
	Summary: "Remember events, and the output of commands",
	Details: `
Consumes event and output records, and masks their secrets before storing them.
Produces a replacement for a read that repeats, and for an output that was trimmed.

When the memory is busy or cannot be used, the events wait in a queue beside it
for the next command that opens it.`,
	Example: `echo '{"type":"event","kind":"edit","session":"s1","path":"README.md"}' | nm-learn observe --unframed`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	NoRecap   bool     `long:"no-recap" description:"Keep the events out of recaps, and keep no prompt's text"`
	NoLessons []string `long:"no-lessons" value-name:"KIND" description:"Let nothing be learned from this kind of event, or from \"all\"; may be repeated"`
	NoDedup   bool     `long:"no-dedup" description:"Replace no read"`
	NoOutput  bool     `long:"no-output" description:"Keep no output"`
	Unmasked  bool     `long:"unmasked-output" description:"Leave the secrets in output"`
	MaxOutput int      `long:"max-output" value-name:"BYTES" default:"2097152" description:"Keep the start and end of a longer output"`
	MaxEvents int      `long:"max-events" value-name:"N" default:"50000" description:"Forget the oldest events beyond this many"`
	Unframed  bool     `long:"unframed" description:"Accept input that has no end record"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	if c.MaxEvents < 1 || c.MaxOutput < 1 {
		return cli.Usagef("--max-events and --max-output must be at least 1")
	}
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	p, err := pipe.Project()
	if err != nil {
		return err
	}
	var entries []activity.Entry
	var printed []record.Output
	err = pipe.Each(func(line stream.Line) error {
		switch line.Type {
		case record.TypeEvent:
			return stream.Apply(line, func(event record.Event) error {
				if _, inside := p.Abs(event.Path); event.Kind == "" || event.Path != "" && !inside {
					return errors.New("an event needs a kind, and any path must be relative and inside the project")
				}
				entries = append(entries, activity.NewEntry(p, pipe.Header, event, c.uses(event)))
				return nil
			})
		case record.TypeOutput:
			return stream.Collect(line, &printed)
		}
		pipe.Pass(line)
		return nil
	})
	switch {
	case err != nil:
		return err
	case !pipe.Ended() && !c.Unframed:
		return cli.Exitf(cli.ExitTruncated, `the input has no "end" record, so nothing was stored; add one, or pass --unframed`)
	case p.ID() == "":
		return cli.Exitf(cli.ExitNoIndex, `%s was never built; run "neuralmind build"`, p.Root)
	}
	if err := errors.Join(c.store(ctx, pipe, p, entries), c.keep(pipe, p, printed)); err != nil {
		return err
	}
	return pipe.Close()
}

func (c *command) uses(event record.Event) activity.Uses {
	if event.Kind == record.EventPrompt && c.NoRecap {
		return activity.Uses{}
	}
	told := event.Kind == record.EventEdit || event.Kind == record.EventPrompt && event.Text != ""
	return activity.Uses{
		Recap:   told && !c.NoRecap && event.Session != "",
		Teaches: !slices.Contains(c.NoLessons, "all") && !slices.Contains(c.NoLessons, string(event.Kind)),
	}
}

func (c *command) store(ctx context.Context, pipe *stream.Pipe, p project.Project, entries []activity.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	var repeated []activity.Entry
	err := activity.Update(ctx, p, activity.HookPatience, func(tx *sql.Tx) error {
		if err := activity.Add(tx, entries); err != nil {
			return err
		}
		for _, e := range entries {
			if e.Digest == "" || e.Session == "" || c.NoDedup {
				continue
			}
			if repeat, err := activity.Repeats(tx, e); err != nil {
				return err
			} else if repeat {
				repeated = append(repeated, e)
			}
		}
		return activity.Prune(tx, c.MaxEvents)
	})
	if err != nil {
		if queueErr := activity.Enqueue(p, entries); queueErr != nil {
			return errors.Join(err, queueErr)
		}
		if !memory.Busy(err) {
			pipe.Emit(record.Diagnostic{Code: "memory", Reason: err.Error()})
		}
		return nil
	}
	for _, e := range repeated {
		pipe.Emit(record.Replacement{Text: fmt.Sprintf("[neuralmind: this text of %s is identical to what an earlier read in this "+
			"conversation returned, so it is left out. Reading it once more returns it in full.]", memory.Local(p, e.Path))})
	}
	return nil
}

func (c *command) keep(pipe *stream.Pipe, p project.Project, printed []record.Output) error {
	if c.NoOutput {
		return nil
	}
	for _, output := range printed {
		replacement, err := outputs.Keeper{Project: p, MaxBytes: c.MaxOutput, Unmasked: c.Unmasked}.Keep(output)
		if err != nil {
			return err
		}
		if replacement != nil {
			pipe.Emit(*replacement)
		}
	}
	return nil
}
