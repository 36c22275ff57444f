package hooks

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// Recap declares the command.
var Recap = cli.Verb{
	Name:    "recap",
	Usage:   "[PATH]",
	Summary: "Show what an agent's next session will be told of the last",
	Details: `
The recap has the first prompt, the last three, and the twelve files edited last.
Hooks record them, with secrets masked; "neuralmind init" sets those up.`,
	Example: "neuralmind recap\nneuralmind recap --clear",
	New:     command.New[recap],
}

type recap struct {
	Clear bool `long:"clear" description:"Delete every session's record, and the output that was kept"`
	command.WithPath
}

type recapView struct {
	record.Recap
	// Context is what the next session gets.
	Context string `json:"context"`
	cleared bool
	wanted  settings.Value
}

func (c *recap) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	stage := recapStage("recap", s.Project.Root)
	if c.Clear {
		stage = pipeline.Learn.With("session", "clear", s.Project.Root)
	}
	records, err := s.Run(ctx, pipeline.Of(stage))
	if err != nil {
		return nil, err
	}
	told, toldErr := command.Last[record.Recap](records)
	block, blockErr := command.Last[record.Context](records)
	wanted := s.Setting(settings.Recap)
	if !wanted.On() {
		told, block = record.Recap{Stored: told.Stored, Removed: told.Removed}, record.Context{}
	}
	return &recapView{told, block.Text, c.Clear, wanted}, errors.Join(toldErr, blockErr)
}

func (v *recapView) Text(w *strings.Builder) {
	switch {
	case v.cleared:
		fmt.Fprintf(w, "Removed %d session record(s).\n", v.Removed)
	case v.Context != "":
		w.WriteString(v.Context)
	case !v.wanted.On():
		fmt.Fprintf(w, "The recap is off (%s). Still stored: %s, which \"neuralmind recap --clear\" deletes.\n",
			v.wanted, command.Plural(v.Stored, "session record"))
	case v.Stored == 0:
		w.WriteString("No session to recap: none is recorded. \"neuralmind init\" sets up the hooks that record them.\n")
	default:
		fmt.Fprintf(w, "No session to recap: no prompt or edit is recent enough (%s, by default 14).\n", settings.RecapDays.Variable)
	}
}
