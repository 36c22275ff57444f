package transcripts

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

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
