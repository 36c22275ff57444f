package redirect

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/redact"
	"neuralmind/schema/stream"
)

// Verb declares the commands that keep the rules.
var Verb = cli.Verb{Name: "redirect", Summary: "Keep the rules that steer shell commands", Example: "nm-hook redirect list", Verbs: []cli.Verb{
	{
		Name: "list", Usage: "[PATH]", Summary: "List the rules, in the order that they are tried",
		Details: "Produces redirect records, a trust record for each of the repository's files, and diagnostics.",
		Example: "nm-hook redirect list", New: func() cli.Command { return new(list) },
	}, {
		Name: "add", Usage: "MATCH REPLACEMENT [PATH]", Summary: "Add one of the user's own rules, or replace it",
		Details: `Produces what "list" does.`,
		Example: `nm-hook redirect add python "uv run python"`, New: func() cli.Command { return new(add) },
	}, {
		Name: "rm", Usage: "MATCH [PATH]", Summary: "Remove one of the user's own rules",
		Details: `Produces what "list" does.`,
		Example: "nm-hook redirect rm python", New: func() cli.Command { return new(remove) },
	},
}}

type list struct {
	Args struct{ Path string } `positional-args:"yes"`
}

func (c *list) Run(_ context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	return tell(std, p)
}

func tell(std cli.IO, p project.Project) error {
	out, set := stream.Begin(std.Out, p), Load(p)
	for _, rule := range set.Rules {
		out.Emit(rule.Redirect)
	}
	for _, file := range set.Files {
		out.Emit(file)
	}
	for _, problem := range set.Problems {
		out.Emit(problem)
	}
	return out.Close()
}

type scope struct {
	Global bool `long:"global" description:"The rule is for every project"`
}

func (s scope) change(ctx context.Context, std cli.IO, path string, change func([]written) ([]written, error)) error {
	p, err := project.Find(path)
	if err != nil {
		return err
	}
	source := ofProject
	if s.Global {
		source = global
	}
	if err := changeOwn(ctx, ownFile(p, source), change); err != nil {
		return err
	}
	return tell(std, p)
}

func matching(match string) func(written) bool {
	return func(w written) bool {
		return w.Program+w.Pattern == match || w.Program == strings.TrimSpace(match) && w.Program != ""
	}
}

type add struct {
	scope
	Pattern bool   `long:"pattern" description:"MATCH is a regular expression, not a program"`
	Reason  string `long:"reason" value-name:"TEXT" description:"What the agent is told"`
	Mode    string `long:"mode" value-name:"MODE" description:"deny or rewrite"`
	Args    struct {
		Match       string `positional-arg-name:"MATCH" required:"yes"`
		Replacement string `positional-arg-name:"REPLACEMENT" required:"yes"`
		Path        string
	} `positional-args:"yes"`
}

func (c *add) Run(ctx context.Context, std cli.IO) error {
	rule := written{Reason: redact.Mask(c.Reason), Mode: c.Mode}
	if c.Pattern {
		rule.Pattern, rule.Rewrite = c.Args.Match, &c.Args.Replacement
	} else {
		rule.Program, rule.Replacement = strings.TrimSpace(c.Args.Match), strings.TrimSpace(c.Args.Replacement)
	}
	if _, err := rule.compile(); err != nil {
		return cli.Usagef("%v", err)
	}
	if redact.Mask(c.Args.Replacement) != c.Args.Replacement {
		return cli.Usagef("the replacement seems to hold a secret, which the agent would be shown; name a variable instead")
	}
	return c.change(ctx, std, c.Args.Path, func(rules []written) ([]written, error) {
		return append(slices.DeleteFunc(rules, matching(c.Args.Match)), rule), nil
	})
}

type remove struct {
	scope
	Args struct {
		Match string `positional-arg-name:"MATCH" required:"yes"`
		Path  string
	} `positional-args:"yes"`
}

func (c *remove) Run(ctx context.Context, std cli.IO) error {
	return c.change(ctx, std, c.Args.Path, func(rules []written) ([]written, error) {
		if !slices.ContainsFunc(rules, matching(c.Args.Match)) {
			return nil, fmt.Errorf("you have no such rule here: %s; a global rule needs --global, and a repository's is removed from its file", c.Args.Match)
		}
		return slices.DeleteFunc(rules, matching(c.Args.Match)), nil
	})
}
