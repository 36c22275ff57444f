package noting

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
)

// Forget declares the command.
var Forget = cli.Verb{
	Name:    "forget",
	Usage:   "ID...",
	Summary: "Delete notes for good",
	Details: `
A lesson goes with its older versions, and nothing of it stays in the memory's file.
The first four characters of an id will do. If one id is unknown, nothing is deleted.`,
	Example: "neuralmind forget 3f9c2ab1\nneuralmind forget --all --yes",
	New:     command.New[forget],
}

type forget struct {
	All bool `long:"all" description:"Delete every lesson; decisions and facts stay"`
	Yes bool `short:"y" long:"yes" description:"Confirm --all"`
	located
	Args struct{ IDs []string } `positional-args:"yes"`
}

type forgotten struct {
	Count int   `json:"forgotten"`
	Notes notes `json:"notes"`
}

func (c *forget) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	switch {
	case c.All == (len(c.Args.IDs) > 0):
		return nil, cli.Usagef(`give either the ids that "neuralmind recall" shows, or --all`)
	case c.All && !c.Yes:
		return nil, cli.Usagef(`--all deletes every lesson for good; save them with "neuralmind lessons export", and add --yes`)
	}
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	gone, census, err := run(ctx, s, pipeline.Of(at(s, "forget").If(c.All, "--all").If(!c.All, "--").And(c.Args.IDs...)))
	if err != nil {
		return nil, err
	}
	return &forgotten{census.Removed, gone}, nil
}

func (v *forgotten) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Forgot %s.\n", command.Plural(v.Count, "note"))
	for _, n := range v.Notes {
		n.Text(w)
	}
}
