package noting

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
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

// file is the argument of "import" and "export".
type file struct{ File string }

func (f file) named() bool { return f.File != "" && f.File != "-" }

type importing struct {
	indexing.VectorsFlag
	located
	Args file `positional-args:"yes"`
}

type imported struct {
	Imported int `json:"imported"`
	Skipped  int `json:"skipped"`
}

func (c *importing) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	p := pipeline.Of(at(s, "import").If(c.Args.named(), "--", c.Args.File))
	if !c.Args.named() || strings.HasPrefix(c.Args.File, "/dev/std") {
		p.Source = os.Stdin
	}
	_, census, err := run(ctx, s, p)
	if err != nil {
		return nil, err
	}
	view := &imported{census.Added, census.Skipped}
	if census.Embedded == census.Total && !s.Printing() {
		return view, nil
	}
	return view, FillVectors(ctx, s, c.VectorsFlag)
}

func (v *imported) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Imported %s", command.Plural(v.Imported, "lesson"))
	if v.Skipped > 0 {
		fmt.Fprintf(w, ", and skipped %s already stored", command.Count(v.Skipped))
	}
	w.WriteString(".\n")
}

type exporting struct {
	located
	Args file `positional-args:"yes"`
}

type exported struct {
	Exported int    `json:"exported"`
	File     string `json:"file"`
}

func (c *exporting) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	view := &exported{File: c.Args.File}
	fill := func(to io.Writer) error {
		out := bufio.NewWriter(to)
		err := s.Each(ctx, pipeline.Of(at(s, "export")), func(line stream.Line) (err error) {
			if line.Type == record.TypeNote {
				view.Exported++
				_, err = fmt.Fprintf(out, "%s\n", line.Raw)
			}
			return err
		})
		return cmp.Or(plainly(err), out.Flush())
	}
	if !c.Args.named() || s.Printing() {
		return nil, fill(os.Stdout)
	}
	if info, err := os.Lstat(c.Args.File); err == nil && !info.Mode().IsRegular() {
		return nil, cli.Usagef("%s is not a plain file; leave it out, and redirect the output", c.Args.File)
	}
	if err := s.Project.CheckNamed(c.Args.File); err != nil {
		return nil, err
	}
	if err := safefile.Replace(c.Args.File, fill); err != nil {
		return nil, err
	}
	return view, nil
}

func (v *exported) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Wrote %s to %s.\n", command.Plural(v.Exported, "lesson"), v.File)
}
