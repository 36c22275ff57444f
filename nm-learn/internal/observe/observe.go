// Package observe is "nm-learn observe", which remembers what an agent did.
package observe

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/feed"
	"neuralmind/nm-learn/internal/lesson"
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
	c.applySettings(p)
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
	if err := errors.Join(c.store(ctx, pipe, p, activity.Batch{Entries: entries}), c.keepOutputs(pipe, p, printed)); err != nil {
		return err
	}
	return pipe.Close()
}

// applySettings adds what the settings say to the flags.
func (c *command) applySettings(p project.Project) {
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
