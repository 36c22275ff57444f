package setup

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Init declares the command.
var Init = cli.Verb{
	Name:    "init",
	Usage:   "[PATH]",
	Summary: "Index a project, and set up the coding agents that you have",
	Details: `
Gives hooks, skills and the MCP server to each agent it finds: in the project where
the agent allows that, and otherwise in your own settings. On a terminal it first
shows what it will change, and asks. The agents are claude, codex, cursor, gemini,
vscode, claude-desktop, cline and hermes.`,
	Example: "neuralmind init\nneuralmind init --agent claude --agent codex --yes",
	New:     command.New[initialise],
}

// Onboarding declares the Python NeuralMind's name for it.
var Onboarding = cli.Verb{
	Name:    "onboarding",
	Usage:   Init.Usage,
	Summary: "The same as init",
	Details: Init.Summary + ".\n" + Init.Details,
	Example: "neuralmind onboarding --quick",
	New:     Init.New,
}

type initialise struct {
	Agents  []string `long:"agent" value-name:"NAME" description:"Set up this agent, and look for no others; may be repeated"`
	Yes     bool     `short:"y" long:"yes" description:"Do not ask"`
	Quick   bool     `long:"quick" description:"The same as --yes"`
	Force   bool     `short:"f" long:"force" description:"Parse and embed everything again"`
	NoWatch bool     `long:"no-watch" description:"No effect: no watcher is started, since each command updates the index"`
	changeFlags
	command.WithPath
}

func (c *initialise) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	install := stage(c.Agents)
	if c.DryRun {
		return c.plan(ctx, s, install)
	}
	preview, err := changeFlags{DryRun: true, Uninstall: c.Uninstall}.change(ctx, s, install)
	if err == nil && !c.Uninstall {
		preview.Build, err = indexing.BuildNow(ctx, s, s.Project.Root, c.Force)
	}
	if err != nil {
		return nil, err
	}
	asks := !c.Yes && !c.Quick && preview.any() && term.IsTerminal(int(os.Stdin.Fd()))
	if s.Progress.Clear(); asks && !agreed(ctx, preview) {
		return nil, cli.Exitf(cli.ExitFailure, "no settings were changed; --agent chooses which agents to set up")
	}
	view, err := c.change(ctx, s, install)
	if err != nil {
		return nil, err
	}
	view.Build, view.buildShown = preview.Build, asks
	return view, view.refusal()
}

// agreed asks on standard error, so that the question is seen even when the output is piped.
func agreed(ctx context.Context, preview command.View) bool {
	var text strings.Builder
	preview.Text(&text)
	fmt.Fprintf(os.Stderr, "%s\nGo ahead? [Y/n] ", cli.Printable(text.String()))
	answer := make(chan bool, 1)
	go func() {
		line, err := bufio.NewReader(os.Stdin).ReadString('\n')
		answer <- err == nil && strings.HasPrefix("yes", strings.ToLower(strings.TrimSpace(line)))
	}()
	select {
	case yes := <-answer:
		return yes
	case <-ctx.Done():
		return false
	}
}

func (v *changes) any() bool {
	return v.count(record.OutcomeUnchanged)+v.count(record.OutcomeRefused) < len(v.Files)
}
