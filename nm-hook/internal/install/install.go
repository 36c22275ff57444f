// Package install is the stage that registers NeuralMind with coding agents.
package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/nm-hook/internal/agents"
	"neuralmind/nm-hook/internal/settingsfile"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/registry"
	"neuralmind/schema/stream"
)

// Verb declares the stage.
var Verb = cli.Verb{
	Name:    "install",
	Usage:   "[PATH]",
	Summary: "Put hooks, skills and the MCP server in coding agents' settings, or take them out",
	Details: `
Reads no input. Produces an "installed" record for each file, and diagnostics.

Only NeuralMind's entries change. A file that cannot be changed safely is left
alone, and its record says "refused" and why; the stage still succeeds.`,
	Example: "nm-hook install --agent codex --part hooks --part mcp --dry-run",
	New:     func() cli.Command { return new(install) },
}

type install struct {
	Agents     []string `long:"agent" value-name:"NAME" description:"An agent to set up; may be repeated. Without one, all that are present"`
	Parts      []string `long:"part" value-name:"PART" description:"hooks, mcp, plugin or skills; may be repeated. Without one, all"`
	Global     bool     `long:"global" description:"Use the user's settings, not the project's"`
	Uninstall  bool     `long:"uninstall" description:"Take the entries out"`
	DryRun     bool     `long:"dry-run" description:"Write nothing"`
	Snippets   bool     `long:"snippets" description:"Write nothing, and give each file's entries for pasting"`
	HermesHome string   `long:"hermes-home" value-name:"DIR" description:"The Hermes home to use"`
	Pin        bool     `long:"pin" description:"Have Hermes's plugin serve this project wherever Hermes works"`
	Unpin      bool     `long:"unpin" description:"Have it serve the project that Hermes works in"`
	NoEnable   bool     `long:"no-enable" description:"Do not enable it"`

	Args struct{ Path string } `positional-args:"yes"`
}

// run is one use of the stage.
type run struct {
	*install
	site  agents.Site
	parts []agents.Part
	out   *stream.Pipe
}

func (c *install) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	r := run{install: c, out: stream.Begin(std.Out, p)}
	if r.parts, err = c.chooseParts(); err != nil {
		return err
	}
	if r.site, err = c.locate(p); err != nil {
		return err
	}
	chosen, err := r.choose()
	if err != nil {
		return err
	}
	for _, agent := range chosen {
		r.setUp(ctx, agent)
	}
	return r.out.Close()
}

func (c *install) chooseParts() (parts []agents.Part, err error) {
	all := []agents.Part{agents.Hooks, agents.MCP, agents.Plugin, agents.Skills}
	if len(c.Parts) == 0 {
		return all, nil
	}
	for _, name := range c.Parts {
		if !slices.Contains(all, agents.Part(name)) {
			return nil, cli.Usagef("%q is not a part; choose from hooks, mcp, plugin, skills", name)
		}
		parts = append(parts, agents.Part(name))
	}
	return parts, nil
}

func (c *install) locate(p project.Project) (site agents.Site, err error) {
	site = agents.Site{Root: p.Root, Global: c.Global, Hermes: agents.HermesOptions{Pin: c.Pin, Unpin: c.Unpin, NoEnable: c.NoEnable}}
	if site.Home, err = os.UserHomeDir(); err != nil {
		return site, fmt.Errorf("%w; set it, since settings and their backups are kept there", err)
	}
	if site.Config, err = os.UserConfigDir(); err != nil {
		return site, err
	}
	if c.HermesHome != "" {
		if site.Hermes.Home, err = filepath.Abs(c.HermesHome); err != nil {
			return site, err
		}
	}
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	site.Programs = agents.Programs(filepath.Dir(self))
	return site, err
}

// choose returns the agents that were named, or else those that are present.
// Uninstalling also cleans up after an agent that is gone.
func (r run) choose() (chosen []agents.Agent, err error) {
	var names []string
	for _, agent := range agents.All() {
		if !slices.ContainsFunc(agent.Parts, r.wants) {
			continue
		}
		names = append(names, agent.Name)
		if slices.Contains(r.Agents, agent.Name) || len(r.Agents) == 0 && (r.Uninstall || agent.Present(r.site)) {
			chosen = append(chosen, agent)
		}
	}
	for _, name := range r.Agents {
		if !slices.Contains(names, name) {
			return nil, cli.Usagef("%q is not an agent that can be set up this way; choose from %s", name, strings.Join(names, ", "))
		}
	}
	return chosen, nil
}

func (r run) wants(part agents.Part) bool { return slices.Contains(r.parts, part) }

func (r run) setUp(ctx context.Context, agent agents.Agent) {
	targets := agent.Targets(r.site, r.parts)
	if slices.Contains(agent.Parts, agents.Plugin) && r.wants(agents.Plugin) && !r.Snippets {
		targets = r.preparePlugin(agent, targets)
	}
	for _, target := range targets {
		installed := r.apply(ctx, target)
		installed.Agent = agent.Name
		r.out.Emit(installed)
	}
	if !r.Uninstall && !r.DryRun && !r.Snippets {
		r.note(agent)
	}
}

// note tells a later "neuralmind uninstall" where to look.
func (r run) note(agent agents.Agent) {
	switch {
	case slices.Contains(agent.Parts, agents.Plugin):
		registry.HermesSite.NoteOrWarn(filepath.Dir(filepath.Dir(agents.HermesPluginDir(r.site))), r.out)
	case !r.Global:
		registry.ProjectSite.NoteOrWarn(r.site.Root, r.out)
	}
}

func (r run) apply(ctx context.Context, target agents.Target) record.Installed {
	installed := record.Installed{Location: target.Path, Outcome: record.OutcomeUnchanged}
	for _, part := range target.Parts {
		installed.Parts = append(installed.Parts, string(part))
	}
	if r.Snippets {
		installed.Snippet = target.Snippet()
		return installed
	}
	if target.Spared != "" {
		installed.Reason = target.Spared
		r.out.Emit(record.Diagnostic{Code: "skill_spared", Path: target.Path, Reason: "left as it is: " + target.Spared})
		return installed
	}
	result, err := target.Apply(ctx, settingsfile.Request{Uninstall: r.Uninstall, DryRun: r.DryRun})
	if err != nil {
		installed.Outcome, installed.Reason = record.OutcomeRefused, err.Error()
		if errors.Is(err, settingsfile.ErrByHand) && !r.Uninstall {
			installed.Snippet = target.Snippet()
		}
		return installed
	}
	installed.Outcome, installed.Backup = result.Outcome, result.Backup
	if !r.Uninstall {
		installed.Next = r.advise(target, result.Outcome != record.OutcomeUnchanged)
	}
	return installed
}

// advise returns what the user must still do, and reports what would surprise their team.
func (r run) advise(target agents.Target, changed bool) (next []string) {
	if target.Within != "" && slices.ContainsFunc(target.Parts, func(p agents.Part) bool { return p != agents.Skills && !r.site.Programs.OnPath(p) }) {
		r.out.Emit(record.Diagnostic{
			Code:   "not_portable",
			Reason: "PATH does not lead to this NeuralMind, so the project's files name its full path, which teammates will not have",
			Remedy: fmt.Sprintf("before you commit them, put %s on PATH and run this again", r.site.Programs),
		})
	}
	if target.Waiting != "" {
		next = append(next, target.Waiting)
	}
	if changed {
		next = append(next, target.Next...)
	}
	return next
}
