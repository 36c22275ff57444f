// Package sourcing holds the commands that keep the list of data sources.
package sourcing

import (
	"context"
	"path/filepath"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Source is the family of commands.
var Source = cli.Verb{
	Name:    "source",
	Summary: `Add files of data for "ask" to answer from`,
	Example: "neuralmind source add orders.csv\nneuralmind source list",
	Verbs: []cli.Verb{{
		Name:    "add",
		Usage:   "FILE",
		Summary: "Load a CSV, TSV, XLSX, JSON, JSON Lines, SQLite or syslog file, and write its menu",
		Example: "neuralmind source add orders.csv\nneuralmind source add export.csv --name sales --decimal comma --dates dmy",
		New:     command.New[add],
	}, {
		Name:    "list",
		Summary: "List the sources, reloading those that have changed",
		Example: "neuralmind source list --json",
		New:     command.New[list],
	}, {
		Name:    "remove",
		Usage:   "NAME",
		Summary: "Forget a source and delete our copy; its file stays",
		Example: "neuralmind source remove orders",
		New:     command.New[remove],
	}},
}

type located struct{ command.WithProject }

// run returns the datasets that a verb of nm-table produces.
func (l located) run(ctx context.Context, s *command.Session, verb string, args ...string) ([]record.Dataset, error) {
	if err := s.Open(l.Project); err != nil {
		return nil, err
	}
	return command.RunList[record.Dataset](ctx, s, pipeline.Of(pipeline.Table.With(verb, "--project="+s.Project.Root).And(args...)))
}

type add struct {
	Name string `long:"name" value-name:"NAME" description:"What to call it (default: the file's name)"`
	record.Dialect
	located
	Args struct {
		File string `positional-arg-name:"FILE" required:"yes"`
	} `positional-args:"yes"`
}

func (c *add) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	file, err := filepath.Abs(c.Args.File)
	if err != nil {
		return nil, err
	}
	args := c.Flags()
	if c.Name != "" {
		args = append(args, "--name="+c.Name)
	}
	datasets, err := c.run(ctx, s, "load", append(args, file)...)
	if len(datasets) == 0 {
		return nil, err
	}
	return added{datasets[0]}, err
}

type list struct{ located }

func (c *list) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	datasets, err := c.run(ctx, s, "list")
	if err != nil {
		return nil, err
	}
	return listing{datasets}, nil
}

type remove struct {
	located
	Args struct {
		Name string `positional-arg-name:"NAME" required:"yes"`
	} `positional-args:"yes"`
}

func (c *remove) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	datasets, err := c.run(ctx, s, "remove", "--", c.Args.Name)
	if len(datasets) == 0 {
		return nil, err
	}
	return removed{datasets[0]}, err
}
