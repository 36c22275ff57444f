package data

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
)

// Verb declares the stages.
var Verb = cli.Verb{
	Name:    "data",
	Summary: "List, export and delete everything that is stored",
	Example: "nm-learn data list",
	Verbs: []cli.Verb{{
		Name: "list", Summary: "Say what is stored, and where", Details: `Produces: "location" records.`,
		Example: "nm-learn data list", New: func() cli.Command { return new(list) },
	}, {
		Name: "export", Usage: "FILE", Summary: "Write all that cannot be rebuilt to a zip file", Details: `Produces: each "location" that was exported.`,
		Example: "nm-learn data export neuralmind.zip", New: func() cli.Command { return new(export) },
	}, {
		Name: "delete", Usage: "[NAME...]", Summary: "Delete the named places, or all of the project's", Details: `Produces: each "location" that goes, as it was.`,
		Example: "nm-learn data delete transcripts --yes", New: func() cli.Command { return new(erase) },
	}, {
		Name: "folders", Summary: "Add up what is stored by folder, with the shell command that deletes each", Details: `Produces: "location" records.`,
		Example: "nm-learn data folders", New: func() cli.Command { return new(folders) },
	}, {
		Name: "sites", Summary: "List the projects that were set up, used or listed, and this one", Details: `Produces: a "location" named "project" for each, and one named "hermes-home" for each home that Hermes was set up in.`,
		Example: "nm-learn data sites", New: func() cli.Command { return new(sites) },
	}},
}

type located struct {
	Project string `long:"project" value-name:"PATH" description:"The project (default: the one around here)"`
}

// produce emits the locations that work returns.
func (c located) produce(std cli.IO, work func(project.Project, []found) ([]record.Location, error)) error {
	p, err := project.Find(c.Project)
	if err != nil {
		return err
	}
	locations, err := work(p, survey(p))
	if err != nil {
		return err
	}
	out := stream.Begin(std.Out, p)
	for _, l := range locations {
		out.Emit(l)
	}
	return out.Close()
}

func describe(ctx context.Context, p project.Project, places []found) (locations []record.Location) {
	for _, f := range places {
		l := f.record()
		if f.name == memoryPlace && l.Present {
			var err error
			if l.Detail, err = census(ctx, p); err != nil {
				l.Problem = err.Error()
			}
		}
		locations = append(locations, l)
	}
	return locations
}

type list struct{ located }

func (c *list) Run(ctx context.Context, std cli.IO) error {
	return c.produce(std, func(p project.Project, all []found) ([]record.Location, error) { return describe(ctx, p, all), nil })
}

type export struct {
	located
	Args struct {
		File string `positional-arg-name:"FILE" required:"yes"`
	} `positional-args:"yes"`
}

func (c *export) Run(ctx context.Context, std cli.IO) error {
	if _, err := os.Lstat(c.Args.File); !errors.Is(err, fs.ErrNotExist) {
		return cli.Usagef("%s is already there; remove it, or name another file", c.Args.File)
	}
	return c.produce(std, func(p project.Project, all []found) ([]record.Location, error) {
		chosen := slices.DeleteFunc(all, func(f found) bool { return f.keeping != learned || len(f.entries) == 0 && f.err == nil })
		if err := safefile.Replace(c.Args.File, func(w io.Writer) error { return archive(ctx, p, chosen, w) }); err != nil {
			return nil, fmt.Errorf("%s was not written: %w", c.Args.File, err)
		}
		return describe(ctx, p, chosen), nil
	})
}

type erase struct {
	located
	User bool                     `long:"user" description:"Also what all projects share"`
	Yes  bool                     `short:"y" long:"yes" description:"Delete; without this, only say what would go"`
	Args struct{ Names []string } `positional-args:"yes"`
}

func (c *erase) Run(ctx context.Context, std cli.IO) error {
	return c.produce(std, func(p project.Project, all []found) ([]record.Location, error) {
		chosen, err := c.choose(all)
		if err != nil {
			return nil, err
		}
		gone := describe(ctx, p, chosen)
		if c.Yes {
			err = remove(chosen)
		}
		return gone, err
	})
}

func (c *erase) choose(all []found) (chosen []found, err error) {
	var names []string
	for _, f := range all {
		if f.keeping == theirs {
			continue
		}
		names = append(names, f.name)
		wanted := slices.Contains(c.Args.Names, f.name) || len(c.Args.Names) == 0 && (c.User || !f.shared)
		if wanted && f.err != nil {
			return nil, fmt.Errorf("nothing was deleted: %w", f.err)
		}
		if wanted && len(f.entries) > 0 {
			chosen = append(chosen, f)
		}
	}
	for _, name := range c.Args.Names {
		if !slices.Contains(names, name) {
			return nil, cli.Usagef("%q is not for this command to delete; choose from %s", name, strings.Join(names, ", "))
		}
	}
	return chosen, nil
}

// remove takes a link away, and never what it leads to.
func remove(places []found) (err error) {
	for _, f := range places {
		for _, path := range f.paths() {
			if strings.HasSuffix(path, ".lock") && safefile.Locked(path) {
				return fmt.Errorf(`nothing was deleted: a process holds %s; let it finish, or stop "neuralmind watch" and the daemon`, path)
			}
		}
	}
	for _, f := range places {
		for _, path := range f.paths() {
			if filepath.Base(path) != ignoreFile {
				err = errors.Join(err, os.RemoveAll(path))
			}
		}
		if !f.shared {
			removeIfEmpty(f.folder)
		}
	}
	return err
}

// removeIfEmpty keeps the ignore file for as long as there is anything to keep out of git.
func removeIfEmpty(folder string) {
	if left, _ := os.ReadDir(folder); len(left) == 1 && left[0].Name() == ignoreFile {
		os.Remove(filepath.Join(folder, ignoreFile))
	}
	os.Remove(folder) // it fails unless the folder is empty
}
