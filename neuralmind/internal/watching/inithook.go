package watching

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/githook"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// InitHook declares the command.
var InitHook = cli.Verb{
	Name:    "init-hook",
	Usage:   "[PATH]",
	Summary: "Have git check commits for drift, and keep the index current",
	Details: `
Adds a marked block to the pre-commit, post-commit, post-merge, post-checkout and
post-rewrite hooks, or replaces the one that is there.
The rest of each script stays as it is.`,
	Example: "neuralmind init-hook\nneuralmind init-hook --uninstall",
	New:     command.New[initHook],
}

type initHook struct {
	Sync      bool `long:"sync" description:"Make git wait for the build"`
	Uninstall bool `long:"uninstall" description:"Take the blocks out again"`
	NoDrift   bool `long:"no-drift" description:"Leave out the drift check before each commit, or take it out"`
	Strict    bool `long:"strict" description:"Let the drift check stop a commit"`
	command.Common
	Args struct{ Path string } `positional-args:"yes"`
}

type hooked struct {
	Folder string            `json:"hooks_dir"`
	Hooks  []githook.Outcome `json:"hooks"`
	// closing says what the hooks will do.
	closing string
}

func (c *initHook) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil || s.Printing() {
		return nil, err
	}
	folder, err := githook.Folder(ctx, s.Project)
	if err != nil {
		return nil, err
	}
	view := &hooked{Folder: folder}
	if c.Uninstall {
		view.Hooks, err = githook.Uninstall(folder)
		return view, err
	}
	program, err := pipeline.Self()
	if err != nil {
		return nil, err
	}
	if view.Hooks, err = githook.Install(folder, githook.Build{Program: program, Project: s.Project, Sync: c.Sync, NoDrift: c.NoDrift, Strict: c.Strict}); err != nil {
		return view, err
	}
	if !slices.ContainsFunc(view.Hooks, func(o githook.Outcome) bool { return o.Action != githook.Skipped }) {
		return view, errors.New("no hook could be installed")
	}
	if view.closing = "The index is rebuilt in the background; the log is " + githook.Log + "."; c.Sync {
		view.closing = "Git waits while the index is rebuilt."
	}
	if !s.Project.Built() {
		s.Report(record.Diagnostic{Code: "not_built", Reason: "the hooks rebuild nothing until the project has an index", Remedy: `run "neuralmind build" once`})
	}
	return view, nil
}

func (v *hooked) Text(w *strings.Builder) {
	if len(v.Hooks) == 0 {
		fmt.Fprintf(w, "No hook in %s was changed.\n", v.Folder)
		return
	}
	fmt.Fprintf(w, "Hooks in %s\n", v.Folder)
	for _, hook := range v.Hooks {
		fmt.Fprintf(w, "  %-14s %s", hook.Hook, hook.Action)
		if hook.Reason != "" {
			w.WriteString(": " + hook.Reason)
		}
		w.WriteString("\n")
	}
	if v.closing != "" {
		w.WriteString(v.closing + "\n")
	}
}
