// Package trusting is "nm-hook trust", by which the user lets a repository's files take effect.
package trusting

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
	"neuralmind/schema/trust"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "trust",
	Usage:   "[PATH]",
	Summary: "Let a repository's rules and menus take effect, until they change",
	Details: "Reads no input. Produces a trust record for each file.",
	Example: "nm-hook trust --dry-run",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	DryRun bool                  `long:"dry-run" description:"Give the files, and trust none"`
	Revoke bool                  `long:"revoke" description:"Take back all trust in the project"`
	List   bool                  `long:"list" description:"Give what was trusted, in every project"`
	Args   struct{ Path string } `positional-args:"yes"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	var files []record.Trust
	switch {
	case err != nil:
	case c.Revoke && (c.List || c.DryRun):
		err = cli.Usagef("--revoke goes with neither --list nor --dry-run")
	case c.List:
		files, err = list()
	case c.Revoke:
		files, err = trust.Revoke(p)
	default:
		files, err = c.grant(p)
	}
	if err != nil {
		return err
	}
	out := stream.Begin(std.Out, p)
	for _, file := range files {
		out.Emit(file)
	}
	return out.Close()
}

// grant trusts nothing unless every file can be read.
func (c *command) grant(p project.Project) (files []record.Trust, err error) {
	for _, path := range slices.Concat(trust.RedirectFiles, trust.Menus(p)) {
		if file, err := trust.Read(p, path); err == nil {
			files = append(files, file)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	for i := 0; i < len(files) && !c.DryRun && err == nil; i++ {
		err, files[i].State = trust.Grant(p, files[i]), record.Trusted
	}
	return files, err
}

// list returns the files that were trusted, in every project, each with its state today.
func list() ([]record.Trust, error) {
	files, err := trust.Granted()
	for i, file := range files {
		files[i].State = stateToday(file)
	}
	return files, err
}

func stateToday(granted record.Trust) record.TrustState {
	p, err := project.Find(granted.Root)
	if err != nil {
		return record.TrustUnused
	}
	switch file, err := trust.Read(p, granted.Path); {
	case errors.Is(err, fs.ErrNotExist):
		return record.TrustUnused
	case err != nil:
		return record.TrustLapsed
	default:
		return file.State
	}
}
