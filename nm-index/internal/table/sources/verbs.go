// Package sources is "nm-table load", "list" and "remove".
package sources

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"neuralmind/nm-index/internal/table/menu"
	"neuralmind/nm-index/internal/table/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Load declares the verb.
var Load = cli.Verb{
	Name:    "load",
	Usage:   "FILE",
	Summary: "Add a file as a source, profile it and write its menu",
	Details: "Consumes nothing. Produces progress records and one dataset.",
	Example: "nm-table load orders.csv --dates dmy",
	New:     func() cli.Command { return &load{} },
}

// List declares the verb.
var List = cli.Verb{
	Name:    "list",
	Summary: "Describe each source, reloading those that have changed",
	Details: "Consumes nothing. Produces progress records and a dataset for each source.",
	Example: "nm-table list",
	New:     func() cli.Command { return &list{} },
}

// Remove declares the verb.
var Remove = cli.Verb{
	Name:    "remove",
	Usage:   "NAME",
	Summary: "Forget a source; its file stays",
	Details: "Consumes nothing. Produces the dataset that was removed.",
	Example: "nm-table remove orders",
	New:     func() cli.Command { return &remove{} },
}

type located struct {
	Project string `long:"project" value-name:"PATH" description:"The project (default: the one around here)"`
}

// produce frames the output of work. An interrupt cancels work, so that it tidies up.
func (l located) produce(ctx context.Context, std cli.IO, work func(context.Context, project.Project, *stream.Pipe) error) error {
	p, err := project.Find(l.Project)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	pipe := stream.Begin(std.Out, p)
	if err := work(ctx, p, pipe); err != nil {
		return err
	}
	return pipe.Close()
}

func progressTo(pipe *stream.Pipe) func(record.Progress) {
	return func(progress record.Progress) {
		pipe.Emit(progress)
		pipe.Flush() // a failure sticks, and Close reports it
	}
}

func describe(source store.Source) record.Dataset {
	return record.Dataset{Name: source.Name, Path: source.Path, Dialect: source.Dialect, Menu: menu.Path(source.Name)}
}

type load struct {
	Name string `long:"name" value-name:"NAME" description:"What to call it (default: the file's name)"`
	record.Dialect
	located
	Args struct {
		File string `positional-arg-name:"FILE" required:"yes"`
	} `positional-args:"yes"`
}

func (c *load) Run(ctx context.Context, std cli.IO) error {
	return c.produce(ctx, std, func(ctx context.Context, p project.Project, pipe *stream.Pipe) error {
		source, err := c.source(p)
		if err != nil {
			return err
		}
		data, err := source.Open(ctx, p, progressTo(pipe))
		if err != nil {
			return err
		}
		defer data.Close()
		if err := store.Add(ctx, p, source); err != nil {
			return err
		}
		dataset := describe(source)
		dataset.Tables, dataset.Notes = data.Tables, data.Notes
		written, err := menu.Write(p, source, data.Tables)
		if err == nil && !written {
			dataset.Notes = append(dataset.Notes, `Its menu was already there, and is unchanged: it may need "neuralmind trust". For a new one, delete it and add the file again.`)
		}
		pipe.Emit(dataset)
		return err
	})
}

// source names the file. One that is added again keeps its name and, unless any are given, its flags.
func (c *load) source(p project.Project) (store.Source, error) {
	path, err := store.Spell(p, c.Args.File)
	if err != nil {
		return store.Source{}, err
	}
	known, err := store.List(p)
	if err != nil {
		return store.Source{}, err
	}
	base := filepath.Base(path)
	source := store.Source{Name: store.Name(cmp.Or(c.Name, strings.TrimSuffix(base, filepath.Ext(base)))), Path: path, Dialect: c.Dialect}
	same := func(s store.Source) bool { return s.Path == path && (c.Name == "" || s.Name == source.Name) }
	if i := slices.IndexFunc(known, same); i >= 0 {
		source.Name = known[i].Name
		if len(c.Flags()) == 0 {
			source.Dialect = known[i].Dialect
		}
	} else if i := slices.IndexFunc(known, func(s store.Source) bool { return s.Name == source.Name }); i >= 0 && c.Name == "" {
		return source, cli.Usagef("the source %s is already %s; choose another name with --name, or replace it with --name %[1]s", source.Name, known[i].Path)
	}
	return source, nil
}

type list struct{ located }

func (c *list) Run(ctx context.Context, std cli.IO) error {
	return c.produce(ctx, std, func(ctx context.Context, p project.Project, pipe *stream.Pipe) error {
		sources, err := store.List(p)
		for _, source := range sources {
			dataset := describe(source)
			if data, err := source.Open(ctx, p, progressTo(pipe)); err != nil {
				dataset.Problem = err.Error()
			} else {
				dataset.Tables, dataset.Notes = data.Tables, data.Notes
				data.Close()
			}
			pipe.Emit(dataset)
		}
		return cmp.Or(err, ctx.Err())
	})
}

type remove struct {
	located
	Args struct {
		Name string `positional-arg-name:"NAME" required:"yes"`
	} `positional-args:"yes"`
}

func (c *remove) Run(ctx context.Context, std cli.IO) error {
	return c.produce(ctx, std, func(ctx context.Context, p project.Project, pipe *stream.Pipe) error {
		source, err := store.Find(p, c.Args.Name)
		if err != nil {
			return err
		}
		pipe.Emit(describe(source))
		return cmp.Or(menu.Retire(p, source.Name), store.Remove(ctx, p, source.Name))
	})
}
