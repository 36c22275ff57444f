package hooks

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Last declares the command.
var Last = cli.Verb{
	Name:    "last",
	Usage:   "[PATH]",
	Summary: "Show the output of an agent's last shell command again",
	Details: `
Hooks keep it, with secrets masked, so a slow or destructive command need not be
run twice. Exits 1 when there is none.`,
	Example: "neuralmind last --json | jq -r .stdout",
	New:     command.New[last],
}

type last struct{ command.WithPath }

type lastView record.Output

func (c *last) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	output, err := command.RunFor[record.Output](ctx, s, pipeline.Of(pipeline.Learn.With("session", "last", s.Project.Root)))
	if failure, none := pipeline.FailedWith(err, cli.ExitNotFound); none {
		err = errors.New(failure.LastWords)
	}
	if err != nil {
		return nil, err
	}
	return lastView(output), nil
}

func (v lastView) Text(w *strings.Builder) {
	fmt.Fprintf(w, "# cached: %s   exit=%d\n", time.Unix(int64(v.Time), 0).Format("2006-01-02T15:04:05"), v.ExitCode)
	fmt.Fprintf(w, "# command: %s\n", strings.ReplaceAll(v.Command, "\n", "\n#   "))
	if len(v.Redacted) > 0 {
		fmt.Fprintf(w, "# redacted: %s (re-run the command to see real values)\n", strings.Join(v.Redacted, ", "))
	}
	for _, part := range []struct{ heading, text string }{{"", v.Stdout}, {"[stderr]\n", v.Stderr}} {
		if text := strings.TrimRight(strings.ReplaceAll(part.text, "\r\n", "\n"), "\n"); text != "" {
			fmt.Fprintf(w, "\n%s%s\n", part.heading, text)
		}
	}
}
