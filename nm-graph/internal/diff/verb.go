// Package diff is "nm-graph diff": the files and lines that a change is made of.
package diff

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "diff",
	Usage:   "[PATH]",
	Summary: "List the changed files and their changed lines",
	Details: `
Reads no input. Produces a change record for each file that differs between a
commit and the working tree, staged and untracked files included, in order of path.
Submodules are left out. No filter, diff driver or other program that git is set
to run is run.`,
	Example: "nm-graph diff --base main",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Base   string                `long:"base" value-name:"REF" description:"Compare with this commit, or with where this branch left that one (default: HEAD)"`
	Staged bool                  `long:"staged" description:"Compare what is staged, not the working tree"`
	Files  []string              `long:"file" value-name:"FILE" description:"List this file, changed or not, and no others; may be repeated, and needs no git"`
	Args   struct{ Path string } `positional-args:"yes"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	named, err := c.named(p)
	if err != nil {
		return err
	}
	var changes []record.Change
	switch {
	case p.Git != nil:
		changes, err = comparison{project: p, base: c.Base, staged: c.Staged, only: named}.changes(ctx)
	case len(named) == 0 || c.Base != "" || c.Staged:
		err = cli.Usagef("%s is not in a git repository; name the changed files with --file alone", p.Root)
	}
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	for _, path := range named {
		if !slices.ContainsFunc(changes, func(change record.Change) bool { return change.Path == path || change.OldPath == path }) {
			changes = append(changes, record.Change{Path: path})
			reportMissing(pipe, p, path)
		}
	}
	slices.SortFunc(changes, func(a, b record.Change) int { return strings.Compare(a.Path, b.Path) })
	for _, change := range changes {
		pipe.Emit(change)
	}
	return pipe.Close()
}

// named spells the given files, which are absolute or from the root, as records do.
func (c *command) named(p project.Project) ([]string, error) {
	var paths []string
	for _, file := range c.Files {
		path := filepath.ToSlash(filepath.Clean(file))
		if filepath.IsAbs(file) {
			var err error
			if path, err = p.Rel(file); err != nil { // its folder may have gone with it
				path = strings.TrimPrefix(filepath.ToSlash(file), filepath.ToSlash(p.Root)+"/")
			}
		}
		location, inside := p.Abs(path)
		if !inside {
			return nil, cli.Usagef("%s is outside the project %s", file, p.Root)
		}
		if info, err := os.Lstat(location); err == nil && info.IsDir() {
			return nil, cli.Usagef("%q is a folder; name the files in it", file)
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func reportMissing(pipe *stream.Pipe, p project.Project, path string) {
	location, _ := p.Abs(path)
	if _, err := os.Lstat(location); err != nil {
		pipe.Emit(record.Diagnostic{
			Code: "no_such_file", Path: path, Reason: "there is no such file", Remedy: fmt.Sprintf("give its path from %s", p.Root),
		})
	}
}
