package setup

import (
	"context"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// InstallHooks declares the command.
var InstallHooks = cli.Verb{
	Name:    "install-hooks",
	Usage:   "[PATH]",
	Summary: "Register the hooks with a coding agent",
	Details: `
Only NeuralMind's entries change, and a backup is kept. A settings file that does
not parse is left alone, and the exit code is 1.`,
	Example: "neuralmind install-hooks\nneuralmind install-hooks --agent codex --global",
	New:     command.New[installHooks],
}

type installHooks struct {
	Agents []string `long:"agent" default:"claude" value-name:"NAME" description:"claude, codex, cursor or gemini; may be repeated"`
	fileFlags
	command.WithPath
}

// fileFlags is what the commands for a single settings file take.
type fileFlags struct {
	Global bool `long:"global" description:"Use your own settings, which apply to every project"`
	Print  bool `long:"print" description:"Print the entries for pasting, and write nothing"`
	changeFlags
}

func (f fileFlags) register(ctx context.Context, s *command.Session, part string, agents []string) (command.View, error) {
	return f.plan(ctx, s, stage(agents, "--part", part).If(f.Global, "--global").If(f.Print, "--snippets"))
}

func (c *installHooks) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.Global {
		c.Args.Path = ""
	}
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	if !c.Global && !c.Uninstall && !c.Print && !s.Project.Built() {
		s.Report(record.Diagnostic{Code: "not_built", Reason: "the hooks do nothing until the project has an index", Remedy: `run "neuralmind build" once`})
	}
	return c.register(ctx, s, "hooks", c.Agents)
}

// InstallMCP declares the command.
var InstallMCP = cli.Verb{
	Name:    "install-mcp",
	Usage:   "[PATH]",
	Summary: "Register the MCP server with a coding agent",
	Details: `
The clients are claude-code, codex, cursor, gemini and vscode, which are set up in
the project, and claude-desktop, cline and hermes, which have only your own settings.
Other servers stay as they are, and a backup is kept.`,
	Example: "neuralmind install-mcp --all\nneuralmind install-mcp --client cursor --print",
	New:     command.New[installMCP],
}

type installMCP struct {
	Clients []string `long:"client" also:"agent" default:"claude-code" value-name:"NAME" description:"The client to register with; may be repeated"`
	All     bool     `long:"all" description:"Register with every client that is present"`
	fileFlags
	command.WithPath
}

func (c *installMCP) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	if c.All {
		c.Clients = nil
	}
	return c.register(ctx, s, "mcp", c.Clients)
}

// InstallHermesPlugin declares the command.
var InstallHermesPlugin = cli.Verb{
	Name:    "install-hermes-plugin",
	Usage:   "[PATH]",
	Summary: "Install and enable the plugin for Hermes",
	Details: `
With PATH, the plugin serves that project in every session of the Hermes home.
Otherwise it keeps to a project named before, or follows the folder Hermes works in.`,
	Example: "neuralmind install-hermes-plugin\nneuralmind install-hermes-plugin ~/src/app --hermes-home ~/hermes",
	New:     command.New[installHermesPlugin],
}

type installHermesPlugin struct {
	Unpin    bool   `long:"unpin" description:"Forget the project that was named before"`
	NoEnable bool   `long:"no-enable" description:"Write the plugin, and leave enabling it to you"`
	Home     string `long:"hermes-home" value-name:"DIR" description:"The Hermes home, if not the one that plain \"hermes\" uses"`
	MCP      bool   `long:"mcp" description:"Register the MCP server too"`
	changeFlags
	command.WithPath
}

func (c *installHermesPlugin) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	pin := c.Args.Path != ""
	if pin && c.Unpin {
		return nil, cli.Usagef("a path pins a project and --unpin forgets one; give only one of them")
	}
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	return c.plan(ctx, s, stage([]string{"hermes"}, "--part", "plugin").If(c.MCP, "--part", "mcp").
		If(pin, "--pin").If(c.Unpin, "--unpin").If(c.NoEnable, "--no-enable").Option("--hermes-home", c.Home))
}
