package githook

import (
	"context"
	"errors"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/registry"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "git",
	Usage:   "[PATH]",
	Summary: "Add a marked block to git's hook scripts, or take it out",
	Details: `
Reads nothing, and produces one git_hooks record. The blocks check commits for
drift and keep the index current. A script that is not safe to edit is skipped.`,
	Example: "nm-hook git --list",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Program   string                `long:"program" value-name:"FILE" description:"What the hooks try before the neuralmind on PATH"`
	Sync      bool                  `long:"sync" description:"Make git wait for the build"`
	NoDrift   bool                  `long:"no-drift" description:"Leave out the drift check before each commit, or take it out"`
	Strict    bool                  `long:"strict" description:"Let the drift check stop a commit"`
	Uninstall bool                  `long:"uninstall" description:"Take the blocks out again"`
	List      bool                  `long:"list" description:"Give the hooks that hold a block, and change nothing"`
	Args      struct{ Path string } `positional-args:"yes"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	folder, err := folderOf(ctx, p)
	if err != nil {
		return err
	}
	var done []record.GitHook
	switch {
	case c.List:
		done = holding(folder)
	case c.Uninstall:
		done, err = uninstallAll(folder)
	default:
		done, err = c.installAll(folder, p)
	}
	out := stream.Begin(std.Out, p)
	if !c.List && !c.Uninstall {
		registry.ProjectSite.NoteOrWarn(p.Root, out)
	}
	out.Emit(record.GitHooks{Folder: folder, Hooks: append([]record.GitHook{}, done...)})
	if err != nil { // what was done before the failure is still told
		return errors.Join(err, out.Flush())
	}
	return out.Close()
}
