package rules

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// These two only read, and so are also a tool of the MCP server.
var (
	ListRedirects = cli.Verb{
		Name: "list", Usage: "[PATH]", Summary: "List the rules, in the order that they are tried",
		Example: "neuralmind rule redirect list", New: command.New[listRedirects],
	}
	TryRedirects = cli.Verb{
		Name: "try", Usage: "COMMAND [PATH]", Summary: "Say what the rules make of a command, without running it",
		Example: `neuralmind rule redirect try "cd api && python app.py"`, New: command.New[tryRedirects],
	}
)

// Rule declares the family.
var Rule = cli.Verb{
	Name:    "rule",
	Summary: "Steer an agent's shell commands to the ones that you prefer",
	Example: `neuralmind rule redirect add python "uv run python"`,
	Verbs: []cli.Verb{{
		Name:    "redirect",
		Summary: "Deny or rewrite shell commands",
		Details: "A denial names the corrected command. A rewrite never skips the agent's permission prompt.",
		Example: `neuralmind rule redirect add python "uv run python"`,
		Verbs: []cli.Verb{{
			Name: "add", Usage: "PROGRAM REPLACEMENT [PATH]", Summary: "Add a rule, or replace it", New: command.New[addRedirect],
			Example: `neuralmind rule redirect add "npm install" "pnpm add" --reason "the lock file is pnpm's"` + "\n" +
				`neuralmind rule redirect add --pattern '^rg -r([ln]+)' 'rg -\1' --mode rewrite`,
		}, ListRedirects, TryRedirects, {
			Name: "rm", Usage: "PROGRAM|PATTERN [PATH]", Summary: "Remove one of your own rules",
			Example: "neuralmind rule redirect rm python", New: command.New[removeRedirect],
		}},
	}},
}

// Redirects is a project's rules, and the repository's files that hold some of them.
type Redirects struct {
	Rules []record.Redirect `json:"redirects"`
	Files []record.Trust    `json:"files"`
	// Obstacles say why rules do nothing.
	Obstacles []Obstacle `json:"obstacles"`
}

// Obstacle is something that keeps rules from taking effect.
type Obstacle struct {
	Reason string `json:"reason"`
	Remedy string `json:"remedy"`
}

// Read returns the redirects of the session's project.
func Read(ctx context.Context, s *command.Session) (*Redirects, error) {
	return readAfter(ctx, s, redirect("list"))
}

func redirect(verb string) pipeline.Stage { return pipeline.Hook.With("redirect", verb) }

func readAfter(ctx context.Context, s *command.Session, stage pipeline.Stage) (*Redirects, error) {
	records, err := s.Run(ctx, pipeline.Of(stage.And(s.Project.Root)))
	rules, rulesErr := command.ListOf[record.Redirect](records)
	files, filesErr := command.ListOf[record.Trust](records)
	v := &Redirects{rules, files, []Obstacle{}}
	for _, file := range files {
		if file.State != record.Trusted {
			v.Obstacles = append(v.Obstacles, Obstacle{file.Path + " " + standing(file.State) + ", so its rules do nothing",
				`read it with "neuralmind trust --dry-run", and run "neuralmind trust"`})
		}
	}
	if on := settings.Get(s.Project, settings.Redirects); len(rules) > 0 && !on.On() {
		v.Obstacles = append(v.Obstacles, Obstacle{on.String() + " turns redirects off", "unset it"})
	}
	if len(rules) > 0 && !s.Project.Built() {
		v.Obstacles = append(v.Obstacles, Obstacle{"hooks do nothing in a project that was never built", `run "neuralmind init"`})
	}
	return v, errors.Join(command.Plainly(err), rulesErr, filesErr)
}

func showAfter(ctx context.Context, s *command.Session, path string, stage pipeline.Stage) (command.View, error) {
	if err := s.Open(path); err != nil {
		return nil, err
	}
	v, err := readAfter(ctx, s, stage)
	if err != nil {
		return nil, err
	}
	return v, nil
}

// Text lists the rules.
func (v *Redirects) Text(w *strings.Builder) {
	if len(v.Rules) == 0 {
		w.WriteString("No redirects. \"neuralmind rule redirect add\" makes one.\n")
	}
	write(w, v.Rules, v.Obstacles)
}

func write(w *strings.Builder, rules []record.Redirect, obstacles []Obstacle) {
	for _, r := range rules {
		match, notes := r.Program, []string{r.Mode, r.Source}
		if r.Pattern != "" {
			match = "/" + r.Pattern + "/"
		}
		if !r.Active {
			notes = append(notes, "inert")
		}
		fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("%s -> %s  (%s)  %s", match, r.Replacement, strings.Join(notes, ", "), r.Reason)))
	}
	for _, o := range obstacles {
		fmt.Fprintf(w, "Note: %s; %s.\n", o.Reason, o.Remedy)
	}
}

type listRedirects struct{ command.WithPath }

func (c *listRedirects) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	return showAfter(ctx, s, c.Args.Path, redirect("list"))
}

type addRedirect struct {
	Pattern bool   `long:"pattern" description:"PROGRAM is a regular expression, whose groups REPLACEMENT names as \\1"`
	Reason  string `long:"reason" value-name:"TEXT" description:"What the agent is told"`
	Mode    string `long:"mode" value-name:"MODE" description:"deny or rewrite; by default the setting rules.redirect_mode, which is deny"`
	Global  bool   `long:"global" description:"Apply it in every project"`
	command.Common
	Args struct {
		Program     string `positional-arg-name:"PROGRAM" required:"yes"`
		Replacement string `positional-arg-name:"REPLACEMENT" required:"yes"`
		Path        string
	} `positional-args:"yes"`
}

func (c *addRedirect) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	stage := redirect("add").If(c.Pattern, "--pattern").If(c.Global, "--global").Option("--reason", c.Reason).Option("--mode", c.Mode)
	return showAfter(ctx, s, c.Args.Path, stage.And("--", c.Args.Program, c.Args.Replacement))
}

type removeRedirect struct {
	Global bool `long:"global" description:"Remove the rule that applies in every project"`
	command.Common
	Args struct {
		Match string `positional-arg-name:"PROGRAM|PATTERN" required:"yes"`
		Path  string
	} `positional-args:"yes"`
}

func (c *removeRedirect) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	return showAfter(ctx, s, c.Args.Path, redirect("rm").If(c.Global, "--global").And("--", c.Args.Match))
}

type tryRedirects struct {
	command.Common
	Args struct {
		Command string `positional-arg-name:"COMMAND" required:"yes"`
		Path    string
	} `positional-args:"yes"`
}

type tried struct {
	record.Ruling
	Obstacles []Obstacle `json:"obstacles"`
}

// untouched is the mode of a command to which no rule applies.
const untouched = "untouched"

func (c *tryRedirects) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	ruling, err := command.RunFor[record.Ruling](ctx, s, pipeline.Pipeline{
		Input: s.Request(record.Proposal{Command: c.Args.Command}), Stages: []pipeline.Stage{pipeline.Hook.With("guard")},
	})
	all, readErr := Read(ctx, s)
	if err := errors.Join(err, readErr); err != nil {
		return nil, err
	}
	if ruling.Mode == "" {
		ruling = record.Ruling{Mode: untouched, Command: c.Args.Command, Rules: []record.Redirect{}}
	}
	return &tried{ruling, all.Obstacles}, nil
}

func (v *tried) Text(w *strings.Builder) {
	switch {
	case v.Mode == untouched:
		w.WriteString("It runs as it is.\n")
	case v.Mode == record.ModeRewrite:
		fmt.Fprintf(w, "It is rewritten to: %s\n", v.Command)
	case v.Command != "":
		fmt.Fprintf(w, "It is denied, in favour of: %s\n", v.Command)
	default:
		w.WriteString("It is denied, and no corrected command can be made safely.\n")
	}
	write(w, v.Rules, v.Obstacles)
}
