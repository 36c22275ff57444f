package transcripts

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
)

// List declares the command.
var List = cli.Verb{
	Name:    "list",
	Summary: "List the transcripts, the last saved first",
	Example: "neuralmind transcripts list",
	New:     command.New[list],
}

type list struct {
	Limit uint `short:"n" long:"limit" default:"20" value-name:"N" description:"Most to list; 0 for all"`
	common
}

// Listing is the view of the list.
type Listing struct {
	Transcripts []record.Transcript `json:"transcripts"`
	Total       int                 `json:"total"`
	Bytes       int64               `json:"bytes"`
	// Off is the setting that stops more from being kept.
	Off string `json:"off,omitempty"`
}

func (c *list) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	records, err := c.run(ctx, s, "list", nil)
	if err != nil {
		return nil, err
	}
	all, err := command.All[record.Transcript](records)
	view := &Listing{Transcripts: []record.Transcript{}, Total: len(all)}
	for i, about := range all {
		if view.Bytes += about.Bytes; c.Limit == 0 || uint(i) < c.Limit {
			view.Transcripts = append(view.Transcripts, about)
		}
	}
	if setting, off := Off(s.Project); off {
		view.Off = setting.String()
	}
	return view, err
}

func (v *Listing) Text(w *strings.Builder) {
	if v.Total == 0 {
		w.WriteString("No transcript is kept. Hooks keep one when a session ends; \"neuralmind init\" sets them up.\n")
	} else {
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tAGENT\tSAVED (UTC)\tLINES\tLESSONS\tFIRST PROMPT")
		for _, t := range v.Transcripts {
			fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%s\n", t.ID, t.Agent, minute(t.Saved), t.Lines, *cmp.Or(t.Lessons, new(0)), t.Title)
		}
		table.Flush()
		fmt.Fprintf(w, "\n%s, %s KB.\n", command.Plural(v.Total, "transcript"), command.Count(int(v.Bytes+999)/1000))
	}
	if left := v.Total - len(v.Transcripts); left > 0 {
		fmt.Fprintf(w, "The oldest %d are not listed; --limit 0 lists all.\n", left)
	}
	if v.Off != "" {
		fmt.Fprintf(w, "No more are kept, because of %s.\n", v.Off)
	}
}

var keepVerb = cli.Verb{
	Name:    "keep",
	Usage:   "FILE",
	Summary: "Keep a session from the .jsonl file of Claude Code, Codex or Gemini CLI",
	Details: "\nOnly the turns that are not kept yet are added.",
	Example: "neuralmind transcripts keep ~/.claude/projects/-src-shop/5b1a048c.jsonl",
	New:     command.New[keep],
}

type keep struct {
	Session string `long:"session" value-name:"ID" description:"The id to keep it under; by default the file tells"`
	common
	Args struct {
		File string `positional-arg-name:"FILE" required:"yes"`
	} `positional-args:"yes"`
}

type keptView record.Transcript

func (c *keep) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	if setting, off := Off(s.Project); off {
		return nil, fmt.Errorf("nothing was kept, because of %s", setting)
	}
	kept, err := Keep(ctx, s, c.Args.File, c.Session)
	if err != nil {
		return nil, err
	}
	return keptView(kept), nil
}

func (v keptView) Text(w *strings.Builder) {
	if v.Turns == 0 {
		fmt.Fprintf(w, "Nothing was said in %s, so nothing was kept.\n", v.ID)
		return
	}
	fmt.Fprintf(w, "Kept %s: %s, %s new.\n", v.ID, command.Plural(v.Turns, "turn"), command.Count(v.Added))
}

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

var deleteVerb = cli.Verb{
	Name:    "delete",
	Usage:   "ID...",
	Summary: "Delete transcripts",
	Details: "\nTheir lessons stay, and so do the agents' own files. A session that goes on is kept again.",
	Example: "neuralmind transcripts delete 5b1a\nneuralmind transcripts delete --all",
	New:     command.New[remove],
}

type remove struct {
	All bool `long:"all" description:"Delete every transcript"`
	common
	Args struct{ IDs []string } `positional-args:"yes"`
}

type deletedView struct {
	Deleted []string `json:"deleted"`
}

func (c *remove) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	records, err := c.run(ctx, s, "delete", pipeline.Stage{}.If(c.All, "--all").Args, c.Args.IDs...)
	if err != nil {
		return nil, err
	}
	gone, err := command.All[record.Transcript](records)
	view := deletedView{Deleted: []string{}}
	for _, about := range gone {
		view.Deleted = append(view.Deleted, about.ID)
	}
	return view, err
}

func (v deletedView) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Deleted %s.\n", command.Plural(len(v.Deleted), "transcript"))
}
