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
