package transcripts

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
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
