package storage

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
)

// Data is the family of commands that export and delete.
var Data = cli.Verb{
	Name:    "data",
	Summary: "Export or delete everything that is stored",
	Example: "neuralmind data export -o neuralmind.zip\nneuralmind data delete --yes",
	Verbs: []cli.Verb{{
		Name:    "export",
		Summary: "Write all that cannot be rebuilt to a zip file",
		Example: "neuralmind data export -o neuralmind.zip",
		New:     command.New[export],
	}, {
		Name:    "delete",
		Usage:   "[NAME...]",
		Summary: "Delete what data-locations lists under those names, or all of the project's",
		Details: "A repository's worktrees share one memory. Your own files are never deleted.",
		Example: "neuralmind data delete transcripts --yes\nneuralmind data delete --user --yes",
		New:     command.New[erase],
	}},
}

type export struct {
	Output string `short:"o" long:"output" value-name:"FILE" required:"yes" description:"The zip file, which must be new"`
	command.WithProject
}

// done is the places that a command acted on.
type done struct {
	listing
	File    string `json:"file,omitempty"`
	Deleted *bool  `json:"deleted,omitempty"`
	closing string
}

func (c *export) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	places, err := run(ctx, s, "export", "--", c.Output)
	if err != nil {
		return nil, err
	}
	return &done{listing: places, File: c.Output, closing: fmt.Sprintf("Wrote %s to %s.", command.Plural(len(places.Locations), "place"), c.Output)}, nil
}

type erase struct {
	Yes  bool `short:"y" long:"yes" description:"Delete; without this, only say what would go"`
	User bool `long:"user" description:"Also what all projects share, and the memory of every project that is not in git"`
	command.WithProject
	Args struct{ Names []string } `positional-args:"yes"`
}

func (c *erase) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	var args []string
	if c.Yes {
		args = append(args, "--yes")
	}
	if c.User {
		args = append(args, "--user")
	}
	places, err := run(ctx, s, "delete", append(append(args, "--"), c.Args.Names...)...)
	if err != nil {
		return nil, err
	}
	view := &done{listing: places, Deleted: &c.Yes, closing: `Deleted. "neuralmind data-locations" lists what is left.`}
	switch {
	case len(places.Locations) == 0:
		view.closing = "There is nothing to delete."
	case !c.Yes:
		view.closing = ""
		return view, cli.Usagef("nothing was deleted; add --yes to delete the above")
	}
	return view, nil
}

func (v *done) Text(w *strings.Builder) {
	for _, l := range v.Locations {
		writeLine(w, l)
	}
	if v.closing != "" {
		w.WriteString(v.closing + "\n")
	}
}
