// Package setup holds the commands that register NeuralMind with coding agents.
package setup

import (
	"context"
	"fmt"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// changeFlags is what every set-up command takes.
type changeFlags struct {
	DryRun    bool `long:"dry-run" description:"Say what would change, and write nothing"`
	Uninstall bool `long:"uninstall" description:"Take NeuralMind's entries out again"`
}

// otherNames are the longer names that agents also go by.
var otherNames = map[string]string{"claude-code": "claude", "gemini-cli": "gemini"}

// stage returns "nm-hook install" for some agents, or for those present if none is named.
func stage(agents []string, args ...string) pipeline.Stage {
	for _, name := range agents {
		if short, ok := otherNames[name]; ok {
			name = short
		}
		args = append(args, "--agent="+name)
	}
	return pipeline.Hook.With(slices.Concat([]string{"install"}, args)...)
}

// change runs the stage on the session's project.
func (f changeFlags) change(ctx context.Context, s *command.Session, install pipeline.Stage) (*changes, error) {
	install = install.If(f.DryRun, "--dry-run").If(f.Uninstall, "--uninstall").And(s.Project.Root)
	records, err := s.Run(ctx, pipeline.Of(install))
	if _, misused := pipeline.FailedWith(err, cli.ExitUsage); misused {
		return nil, command.Plainly(err)
	}
	if err != nil {
		return nil, err
	}
	files, err := command.All[record.Installed](records)
	view := &changes{Project: s.Project.Root, DryRun: f.DryRun, Uninstall: f.Uninstall, Files: append([]record.Installed{}, files...), Diagnostics: s.Diagnostics}
	view.Success = view.count(record.OutcomeRefused) == 0
	return view, err
}

// plan is the whole plan of a command that only runs the stage.
func (f changeFlags) plan(ctx context.Context, s *command.Session, install pipeline.Stage) (command.View, error) {
	view, err := f.change(ctx, s, install)
	if err != nil {
		return nil, err
	}
	return view, view.refusal()
}

func (v *changes) refusal() error {
	if v.Success {
		return nil
	}
	first := v.Files[slices.IndexFunc(v.Files, func(f record.Installed) bool { return f.Outcome == record.OutcomeRefused })]
	if more := v.count(record.OutcomeRefused) - 1; more > 0 {
		return fmt.Errorf("left %s and %s untouched", first.Location, command.Plural(more, "other file"))
	}
	return fmt.Errorf("left %s untouched", first.Location)
}
