package report

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/feed"
	"neuralmind/nm-learn/internal/note"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const lookEvery = 200 * time.Millisecond

// Activity declares the command.
var Activity = cli.Verb{
	Name:    "activity",
	Usage:   "[PATH]",
	Summary: "Tell of reads, edits, questions, notes and learning",
	Details: `
Reads nothing, and produces activity records, oldest first. With --follow, none
that happens after the stream record is missed, work is learned from as it is
seen, and the stream ends only when its reader goes.`,
	Example: `nm-learn activity --follow | jq -r 'select(.kind == "edit") | .paths[]'`,
	New:     func() cli.Command { return new(following) },
}

type following struct {
	Last   int                   `short:"n" long:"last" also:"limit" value-name:"N" default:"20" description:"How many past ones to give"`
	Follow bool                  `long:"follow" description:"Go on with new ones"`
	Args   struct{ Path string } `positional-args:"yes"`
}

func (c *following) Run(ctx context.Context, std cli.IO) error {
	if c.Last < 0 {
		return cli.Usagef("--last cannot be negative")
	}
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	tail := feed.NewTail(p)
	defer tail.Close()
	past, err := tail.Next()
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	if err := emit(ctx, pipe, p, past[max(0, len(past)-c.Last):]); err != nil {
		return err
	}
	if !c.Follow {
		return pipe.Close()
	}
	ctx, stop := cli.WhileRead(ctx, std.Out)
	defer stop()
	return follow(ctx, pipe, p, tail)
}

func follow(ctx context.Context, pipe *stream.Pipe, p project.Project, tail *feed.Tail) error {
	for ticks, due := time.Tick(lookEvery), false; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
		}
		if due { // a tick after the work was seen, by when its hook has queued it
			_ = activity.LearnNow(ctx, p) // otherwise the next question learns it
		}
		news, err := tail.Next()
		if err == nil && len(news) > 0 {
			err = emit(ctx, pipe, p, news)
		}
		if err != nil {
			return err
		}
		due = slices.ContainsFunc(news, func(a record.Activity) bool { return a.Kind == record.ActivityRead || a.Kind == record.ActivityEdit })
	}
}

// emit gives notes their text, which the feed lacks so that a note that is forgotten leaves none.
func emit(ctx context.Context, pipe *stream.Pipe, p project.Project, activities []record.Activity) error {
	if slices.ContainsFunc(activities, func(a record.Activity) bool { return a.Note != "" }) {
		_ = activity.Peek(ctx, p, func(tx *sql.Tx) error { // a note's id says enough
			for i, a := range activities {
				if n, err := note.In(tx, p).Get(a.Note); err == nil {
					activities[i].Text = feed.Short(cmp.Or(n.Title, n.Text))
				}
			}
			return nil
		})
	}
	for _, a := range activities {
		pipe.Emit(a)
	}
	return pipe.Flush()
}
