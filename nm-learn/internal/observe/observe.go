// Package observe is "nm-learn observe", which remembers what an agent did.
package observe

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/feed"
	"neuralmind/nm-learn/internal/fix"
	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/outputs"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "observe",
	Summary: "Remember events, and the output of commands",
	Details: `
Consumes event and output records, and masks their secrets before storing them.
The files of a changed record count as edited together, unless they are over ten.
Produces a replacement for a read that repeats, and for an output that was trimmed.
A command that puts a failed one right is kept as a lesson.

When the memory is busy or cannot be used, the events wait in a queue beside it
for the next command that opens it. It keeps the newest 50,000 events, or
$NEURALMIND_MAX_EVENTS.`,
	Example: `echo '{"type":"event","kind":"edit","session":"s1","path":"README.md"}' | nm-learn observe --unframed`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	NoRecap   bool     `long:"no-recap" description:"Keep the events out of recaps, and keep no prompt's text"`
	NoLessons []string `long:"no-lessons" value-name:"KIND" description:"Let nothing be learned from this kind of event, or from \"all\"; may be repeated"`
	NoDedup   bool     `long:"no-dedup" description:"Replace no read"`
	NoOutput  bool     `long:"no-output" description:"Keep no output"`
	Unmasked  bool     `long:"unmasked-output" description:"Leave the secrets in output"`
	MaxOutput *int     `long:"max-output" value-name:"BYTES" description:"Keep the start and end of a longer output (default: 2097152)"`
	Hurry     bool     `long:"hurry" description:"Queue the events that need no answer"`
	Unframed  bool     `long:"unframed" description:"Accept input that has no end record"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	if c.MaxOutput != nil && *c.MaxOutput < 1 {
		return cli.Usagef("--max-output must be at least 1")
	}
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	c.follow(p)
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
		case record.TypeChanged:
			return stream.Apply(line, func(changed record.Changed) error {
				entries = append(entries, saved(p, pipe.Header, changed)...)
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
		return stream.Unended(cli.ExitTruncated)
	case p.ID() == "":
		return cli.Exitf(cli.ExitNoIndex, `%s was never built; run "neuralmind build"`, p.Root)
	case settings.Get(p, settings.NoLearn).On():
		return pipe.Close()
	}
	feed.Tell(p, activity.News(entries)...)
	if err := errors.Join(c.store(ctx, pipe, p, activity.Batch{Entries: entries}), c.keep(pipe, p, printed)); err != nil {
		return err
	}
	return pipe.Close()
}

// follow adds what the settings say to the flags.
func (c *command) follow(p project.Project) {
	const largestOutput = 32 << 20
	off := func(s *settings.Setting) bool { return !settings.Get(p, s).On() }
	c.NoRecap = c.NoRecap || off(settings.Recap)
	c.NoDedup = c.NoDedup || off(settings.ReadDedup)
	c.NoOutput = c.NoOutput || off(settings.KeepOutput)
	c.Unmasked = c.Unmasked || off(settings.MaskOutput)
	c.MaxOutput = cmp.Or(c.MaxOutput, new(min(max(1, settings.Get(p, settings.MaxOutput).Int()), largestOutput)))
	if off(settings.Memory) {
		c.NoLessons = append(c.NoLessons, "all")
	}
	if off(settings.LearnEdits) {
		c.NoLessons = append(c.NoLessons, string(record.EventEdit))
	}
}

// maxSaved is the most files that a person edits at once. More are the work of a tool.
const maxSaved = 10

// saved returns the entries for files that a watcher saw change.
func saved(p project.Project, header record.Stream, changed record.Changed) (entries []activity.Entry) {
	if changed.ByGit || len(changed.Paths) > maxSaved {
		return nil
	}
	for _, path := range changed.Paths {
		if lesson.Present(p, path) {
			event := record.Event{Kind: record.EventEdit, Session: lesson.Watcher, Path: path}
			entries = append(entries, activity.NewEntry(p, header, event, activity.Uses{Teaches: true}))
			entries[len(entries)-1].At = entries[0].At // none came before another
		}
	}
	return entries
}

func (c *command) uses(event record.Event) activity.Uses {
	if event.Kind == record.EventPrompt && c.NoRecap || event.Kind == record.EventIntent {
		return activity.Uses{}
	}
	told := event.Kind == record.EventEdit || event.Kind == record.EventPrompt && event.Text != ""
	return activity.Uses{
		Recap:   told && !c.NoRecap && event.Session != "",
		Teaches: !slices.Contains(c.NoLessons, "all") && !slices.Contains(c.NoLessons, string(event.Kind)),
	}
}

// mayRepeat reports whether an entry is a read that could be replaced.
func (c *command) mayRepeat(e activity.Entry) bool {
	return e.Digest != "" && e.Session != "" && !c.NoDedup
}

func (c *command) store(ctx context.Context, pipe *stream.Pipe, p project.Project, batch activity.Batch) error {
	// The end of an agent's turn is when nobody waits.
	due := func(e activity.Entry) bool { return c.mayRepeat(e) || e.Kind == record.EventStop }
	mending := slices.DeleteFunc(slices.Clone(batch.Entries), func(e activity.Entry) bool { return !fix.Watch(p, e) })
	switch {
	case len(batch.Entries) == 0:
		return nil
	case c.Hurry && len(mending) == 0 && !slices.ContainsFunc(batch.Entries, due) && activity.QueueIsShort(p):
		return activity.Enqueue(p, batch)
	}
	var repeated []string
	var learned []lesson.Change
	err := activity.Update(ctx, p, activity.HookPatience, func(tx *sql.Tx) (err error) {
		if err = batch.Store(tx); err == nil {
			learned, err = lesson.Learn(tx, p, activity.HookPatience)
		}
		for _, e := range mending {
			err = errors.Join(err, fix.Capture(tx, p, e))
		}
		if err == nil {
			repeated, err = c.repeats(tx, batch.Entries)
		}
		return err
	})
	if err != nil {
		if !memory.Busy(err) {
			pipe.Emit(record.Diagnostic{Code: "memory", Reason: err.Error()})
		}
		return activity.Enqueue(p, batch)
	}
	feed.Tell(p, activity.NewsOfLearning(learned)...)
	for _, path := range repeated {
		pipe.Emit(record.Replacement{Text: fmt.Sprintf("[neuralmind: this text of %s is identical to what an earlier read in this "+
			"conversation returned, so it is left out. Reading it once more returns it in full.]", memory.Local(p, path))})
	}
	return nil
}

func (c *command) repeats(tx *sql.Tx, entries []activity.Entry) (paths []string, err error) {
	for _, e := range entries {
		if !c.mayRepeat(e) {
			continue
		}
		repeat, err := activity.Repeats(tx, e)
		if err != nil {
			return nil, err
		}
		if repeat {
			paths = append(paths, e.Path)
		}
	}
	return paths, nil
}

func (c *command) keep(pipe *stream.Pipe, p project.Project, printed []record.Output) error {
	if c.NoOutput {
		return nil
	}
	for _, output := range printed {
		replacement, err := outputs.Keeper{Project: p, MaxBytes: *c.MaxOutput, Unmasked: c.Unmasked}.Keep(output)
		if err != nil {
			return err
		}
		if replacement != nil {
			pipe.Emit(*replacement)
		}
	}
	return nil
}
