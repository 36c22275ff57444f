package usage

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// maxPathsShown is how many of an activity's files people are shown. JSON has them all.
const maxPathsShown = 3

// Activity declares the command. It can last, so a server uses [Feed.Follow] instead.
var Activity = cli.Verb{
	Name:    "activity",
	Usage:   "[PATH]",
	Summary: "Show reads, edits, questions and learning as they happen",
	Details: `
Prints the latest, oldest first, from every agent and process. With --json that
is an array, or with --follow one object a line.`,
	Example: "neuralmind activity -n 50\nneuralmind activity --follow --json | jq -r .kind",
	New:     command.NewLasting[activity],
}

type activity struct {
	Lasting bool `short:"f" long:"follow" description:"Go on printing until interrupted"`
	N       int  `short:"n" long:"n" also:"limit" value-name:"N" default:"20" description:"How many past ones to print"`
	command.WithPath
}

// Feed is a request for what happens in a project.
type Feed struct {
	// Last is how many past activities come first.
	Last int
	// Ready, if set, is called before any activity, once none can be missed.
	Ready func()
}

// Follow hands each activity of the session's project to tell, until ctx ends, which is no error, or tell fails.
func (f Feed) Follow(ctx context.Context, s *command.Session, tell func(record.Activity) error) error {
	following, stop := context.WithCancel(ctx)
	defer stop()
	var refusal error
	err := s.Each(following, pipeline.Of(feedStage(s, f.Last, true)), func(line stream.Line) error {
		switch {
		case refusal != nil:
		case line.Type == record.TypeStream && f.Ready != nil:
			f.Ready()
		case line.Type == record.TypeActivity:
			if refusal = stream.Apply(line, tell); refusal != nil {
				stop()
			}
		}
		return nil
	})
	if following.Err() != nil {
		return refusal
	}
	return command.Plainly(err)
}

// Past returns the latest activities of the session's project, oldest first.
func Past(ctx context.Context, s *command.Session, last int) ([]record.Activity, error) {
	return command.RunList[record.Activity](ctx, s, pipeline.Of(feedStage(s, last, false)))
}

func feedStage(s *command.Session, last int, follow bool) pipeline.Stage {
	return pipeline.Learn.With("activity", fmt.Sprint("--last=", last)).If(follow, "--follow").And(s.Project.Root)
}

func (c *activity) Follow(ctx context.Context, s *command.Session, tell func(command.View) error) (command.View, error) {
	if c.N < 0 {
		return nil, cli.Usagef("-n cannot be negative")
	}
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	if reportPause(s); !s.On(settings.EventLog) {
		s.Report(record.Diagnostic{Code: "memory", Reason: "activity is not being kept, because of " + s.Setting(settings.EventLog).String()})
	}
	if !c.Lasting {
		past, err := Past(ctx, s, c.N)
		if err != nil {
			return nil, err
		}
		return happenings(past), nil
	}
	if err := tell(nil); err != nil {
		return nil, err
	}
	ctx, stop := cli.WhileRead(ctx, os.Stdout)
	defer stop()
	return nil, Feed{Last: c.N}.Follow(ctx, s, func(a record.Activity) error { return tell(happening{a}) })
}

type happenings []record.Activity

func (v happenings) Text(w *strings.Builder) {
	if len(v) == 0 {
		w.WriteString("Nothing to show. Questions appear here, and reads and edits once hooks are installed or \"neuralmind watch\" runs.\n")
	}
	for _, a := range v {
		happening{a}.Text(w)
	}
}

type happening struct{ record.Activity }

func (v happening) Text(w *strings.Builder) {
	a := v.Activity
	when, _ := time.Parse(time.RFC3339, a.Time) // the zero time shows that it was wrong
	paths := strings.Join(a.Paths[:min(len(a.Paths), maxPathsShown)], ", ")
	if more := len(a.Paths) - maxPathsShown; more > 0 {
		paths += fmt.Sprintf(" and %d more", more)
	}
	what := paths + "  " + a.Text
	if a.Kind == record.ActivityQuestion || a.Kind == record.ActivityNote {
		if what = a.Text; paths != "" {
			what += " -> " + paths
		}
	}
	what = strings.ReplaceAll(strings.TrimSpace(what), "\n", " ") // a file's name may hold one
	fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("%s  %-8s  %-8s  %s", when.Local().Format("Jan _2 15:04:05"), a.Kind, a.Source, what)))
}
