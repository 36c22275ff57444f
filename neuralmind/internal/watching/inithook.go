package watching

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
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
	command.WithPath
}

type hooked struct {
	record.GitHooks
	// closing says what the hooks will do.
	closing string
}

func (c *initHook) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	program, err := pipeline.Self()
	if err != nil {
		return nil, err
	}
	stage := pipeline.Hook.With("git").If(c.Uninstall, "--uninstall").If(!c.Uninstall, "--program="+program)
	records, err := s.Run(ctx, pipeline.Of(stage.If(c.Sync, "--sync").If(c.NoDrift, "--no-drift").If(c.Strict, "--strict").And(s.Project.Root)))
	done, decodeErr := command.Last[record.GitHooks](records)
	if err = cmp.Or(command.Plainly(err), decodeErr); done.Folder == "" {
		return nil, err
	}
	view := &hooked{GitHooks: done}
	if err != nil || c.Uninstall {
		return view, err
	}
	if !slices.ContainsFunc(view.Hooks, func(o record.GitHook) bool { return o.Action != record.GitHookSkipped }) {
		return view, errors.New("no hook could be installed")
	}
	if view.closing = "The index is rebuilt in the background; the log is " + project.StateDirName + "/" + project.HookBuildLog + "."; c.Sync {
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
