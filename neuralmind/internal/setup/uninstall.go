package setup

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/term"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/daemon"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/warm"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/registry"
)

// Uninstall declares the command.
var Uninstall = cli.Verb{
	Name:    "uninstall",
	Summary: "Take NeuralMind out of every agent and project, and list the data that is left",
	Details: `
Takes out the hooks, MCP servers, skills, guides, git hooks and Hermes's plugin: from
your own settings, this project, and each project that was set up, used or listed.
It stops the daemon and the watchers. It deletes no index, no memory and no program.
On a terminal it first shows what it will change, and asks. A file that cannot be
changed safely is left alone, and the exit code is 1.`,
	Example: "neuralmind uninstall --dry-run\nneuralmind uninstall --yes",
	New:     command.New[uninstall],
}

type uninstall struct {
	DryRun bool `long:"dry-run" description:"Say what would change, and write nothing"`
	Yes    bool `short:"y" long:"yes" description:"Do not ask"`
	command.Common
}

func (c *uninstall) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(""); err != nil {
		return nil, err
	}
	if !c.DryRun && !c.Yes && !s.Printing() && term.IsTerminal(int(os.Stdin.Fd())) {
		preview, err := leave(ctx, s, true)
		if err != nil {
			return nil, err
		}
		if s.Progress.Clear(); len(preview.Files)+len(preview.Stopped) > 0 && !agreed(ctx, preview) {
			return nil, cli.Exitf(cli.ExitFailure, "nothing was changed")
		}
	}
	view, err := leave(ctx, s, c.DryRun)
	if err != nil {
		return nil, err
	}
	if !view.Success {
		return view, fmt.Errorf("%s could not be done; mend that and run this again", command.Plural(len(view.Problems), "step"))
	}
	return view, nil
}

// leave goes on after a problem, so that one broken project does not keep the others set up.
func leave(ctx context.Context, s *command.Session, dryRun bool) (*departure, error) {
	sites, err := command.RunList[record.Location](ctx, s, pipeline.Of(pipeline.Learn.With("data", "sites", "--project="+s.Project.Root)))
	if err != nil {
		return nil, err
	}
	if s.Printing() {
		sites = []record.Location{{Name: string(registry.ProjectSite), Path: s.Project.Root, Present: true}}
	}
	v := newDeparture(dryRun)
	v.stopDaemon(ctx, s)
	v.takeOut(ctx, s, stage(nil, "--global"))
	for _, site := range sites {
		switch {
		case !site.Present:
			v.Missing = append(v.Missing, site.Path)
		case site.Name == string(registry.HermesSite):
			v.takeOut(ctx, s, stage([]string{"hermes"}, "--hermes-home="+site.Path))
		default:
			v.Projects = append(v.Projects, site.Path)
		}
	}
	// Data is listed last, since taking entries out makes backups.
	for _, step := range []func(context.Context, *command.Session){v.stopWatcher, v.leaveProject, v.listData} {
		for _, root := range v.Projects {
			if there := s.Fork(); v.succeeded(root, there.Open(root)) {
				step(ctx, there)
			}
		}
	}
	v.Success = len(v.Problems) == 0
	return v, nil
}

func (v *departure) stopDaemon(ctx context.Context, s *command.Session) {
	if _, err := warm.FindDaemon(); err != nil || s.Printing() {
		return
	}
	var err error
	if !v.DryRun {
		_, err = command.Call(ctx, s, daemon.Verb, []string{"stop"})
	}
	if v.succeeded("the daemon", err) {
		v.Stopped = append(v.Stopped, "the daemon")
	}
}

func (v *departure) stopWatcher(ctx context.Context, s *command.Session) {
	watchers, err := command.RunList[record.Watching](ctx, s, pipeline.Of(pipeline.Graph.With("watch", "--stop").If(v.DryRun, "--dry-run").And(s.Project.Root)))
	if v.succeeded(s.Project.Root, err) && len(watchers) > 0 {
		v.Stopped = append(v.Stopped, "the watcher of "+s.Project.Root)
	}
}

func (v *departure) takeOut(ctx context.Context, s *command.Session, install pipeline.Stage) {
	done, err := changeFlags{DryRun: v.DryRun, Uninstall: true}.change(ctx, s, install)
	if v.succeeded(s.Project.Root, err) {
		v.add(done.Files...)
	}
}

func (v *departure) leaveProject(ctx context.Context, s *command.Session) {
	v.takeOut(ctx, s, stage(nil))
	// With no file records, only the agents' instruction files are read.
	remove := pipeline.Hook.With("markers", "remove").If(v.DryRun, "--dry-run")
	guides, err := command.RunList[record.Marker](ctx, s, pipeline.Pipeline{Input: s.Request(), Stages: []pipeline.Stage{remove}})
	v.succeeded(s.Project.Root, err)
	for _, guide := range guides {
		v.add(record.Installed{Agent: "any", Parts: []string{"guide"}, Location: filepath.Join(s.Project.Root, guide.Path), Outcome: record.OutcomeUpdated})
	}
	if s.Project.Git != nil {
		v.leaveGit(ctx, s)
	}
}

func (v *departure) leaveGit(ctx context.Context, s *command.Session) {
	remove := pipeline.Hook.With("git").If(v.DryRun, "--list").If(!v.DryRun, "--uninstall").And(s.Project.Root)
	git, err := command.RunFor[record.GitHooks](ctx, s, pipeline.Of(remove))
	v.succeeded(s.Project.Root, command.Plainly(err))
	for _, hook := range git.Hooks {
		file := record.Installed{Agent: "git", Parts: []string{"hooks"}, Location: filepath.Join(git.Folder, hook.Hook), Outcome: record.OutcomeUpdated}
		if _, err := os.Lstat(file.Location); err != nil {
			file.Outcome = record.OutcomeDeleted
		} else if hook.Action == record.GitHookSkipped {
			file.Outcome, file.Reason = record.OutcomeRefused, hook.Reason
		}
		v.add(file)
	}
}

func (v *departure) listData(ctx context.Context, s *command.Session) {
	folders, err := command.RunList[record.Location](ctx, s, pipeline.Of(pipeline.Learn.With("data", "folders", "--project="+s.Project.Root)))
	v.succeeded(s.Project.Root, err)
	for _, folder := range folders {
		if !slices.ContainsFunc(v.Data, func(l record.Location) bool { return l.Remove == folder.Remove }) {
			v.Data = append(v.Data, folder)
		}
	}
}
