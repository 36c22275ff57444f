package noting

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
)

// Lessons declares the family of commands.
var Lessons = cli.Verb{
	Name:    "lessons",
	Summary: "List, show, import and export lessons",
	Example: "neuralmind lessons list --type gotcha",
	Verbs: []cli.Verb{{
		Name:    "list",
		Summary: "List lessons, the newest first",
		Example: "neuralmind lessons list --type gotcha --all",
		New:     command.New[list],
	}, {
		Name:    "show",
		Usage:   "ID",
		Summary: "Show a lesson and its other versions",
		Example: "neuralmind lessons show 3f9c",
		New:     command.New[show],
	}, {
		Name:    "import",
		Usage:   "[FILE]",
		Summary: "Add the lessons of a file or of standard input, all or none",
		Details: `
Reads what "lessons export" or "recall --json" wrote, or Simba's objects, such as
{"content":"…","type":"GOTCHA"}, one to a line. Lessons that are already stored are skipped.`,
		Example: "neuralmind lessons import lessons.ndjson",
		New:     command.New[importing],
	}, {
		Name:    "export",
		Usage:   "[FILE]",
		Summary: "Write every lesson as NDJSON, old versions too",
		Example: "neuralmind lessons export > lessons.ndjson",
		New:     command.New[exporting],
	}},
}

type list struct {
	Limit int `short:"n" long:"limit" value-name:"N" description:"The most lessons to list (default: all)"`
	choosing
	located
}

func (c *list) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	found, _, err := run(ctx, s, pipeline.Of(c.narrow(at(s, "list").And("--kind=lesson"), c.Limit)))
	if err != nil {
		return nil, err
	}
	return found, nil
}

type show struct {
	located
	Args struct {
		ID string `required:"yes"`
	} `positional-args:"yes"`
}

type shown struct {
	note
	Versions notes `json:"versions"`
}

func (c *show) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	found, _, err := run(ctx, s, pipeline.Of(at(s, "show").And("--", c.Args.ID)))
	if err != nil || s.Printing() {
		return nil, err
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("no note has the id %q; %w", c.Args.ID, ErrUnknown)
	}
	return &shown{found[0], found[1:]}, nil
}

func (v *shown) Text(w *strings.Builder) {
	v.note.Text(w)
	indent(w, "tags: ", strings.Join(v.Tags, ", "))
	indent(w, "confidence: ", fmt.Sprint(v.Confidence))
	if len(v.Versions) > 0 {
		w.WriteString("\nOther versions:\n")
		v.Versions.Text(w)
	}
}
