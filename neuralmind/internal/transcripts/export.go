package transcripts

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
)

var exportVerb = cli.Verb{
	Name:    "export",
	Usage:   "[ID...]",
	Summary: "Write transcripts, or all of them, as JSON lines",
	Details: "\nEach is a transcript record followed by its turn records.",
	Example: "neuralmind transcripts export 5b1a | jq -r 'select(.role == \"user\").text'\nneuralmind transcripts export -o all.ndjson",
	New:     command.New[export],
}

type export struct {
	Output string `short:"o" long:"output" value-name:"FILE" description:"Write a private file, and not to standard output"`
	common
	Args struct{ IDs []string } `positional-args:"yes"`
}

type exportedView struct {
	Exported int    `json:"exported"`
	Output   string `json:"output"`
}

// Plan writes as it reads, since transcripts may not fit in memory together.
func (c *export) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	view := exportedView{Output: c.Output}
	fill := func(out io.Writer) error {
		lines := bufio.NewWriter(out)
		err := s.Each(ctx, pipeline.Of(Stage(s.Project, "export", "--").And(c.Args.IDs...)), func(line stream.Line) error {
			if line.Type == record.TypeTranscript {
				view.Exported++
			} else if line.Type != record.TypeTurn {
				return nil
			}
			lines.Write(line.Raw) // an error sticks
			return lines.WriteByte('\n')
		})
		return errors.Join(plainly(err), lines.Flush())
	}
	if c.Output == "" || s.Printing() {
		return nil, fill(os.Stdout)
	}
	if info, err := os.Lstat(c.Output); err == nil && !info.Mode().IsRegular() {
		return nil, cli.Usagef("%s is not a regular file; leave --output out, and redirect the output", c.Output)
	}
	if err := safefile.Replace(c.Output, fill); err != nil {
		return nil, err
	}
	return view, nil
}

func (v exportedView) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Wrote %s to %s.\n", command.Plural(v.Exported, "transcript"), v.Output)
}
