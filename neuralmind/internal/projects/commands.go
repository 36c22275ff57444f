package projects

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/registry"
)

// Verb declares the family.
var Verb = cli.Verb{
	Name:    "project",
	Summary: "Keep the list of projects that are built and searched together",
	Example: "neuralmind project add ~/src/api\nneuralmind query --all-projects \"where are invoices numbered?\"",
	Verbs: []cli.Verb{
		{
			Name: "add", Usage: "[PATH]", Summary: "Put a project on the list, or rename it",
			Example: "neuralmind project add ~/src/api --name billing", New: command.New[add],
		},
		{Name: "list", Summary: "List the projects, and whether each is built", Example: "neuralmind project list --json", New: command.New[list]},
		{
			Name: "remove", Usage: "NAME", Summary: "Take a project off the list, by name or path; its index and memory stay",
			Example: "neuralmind project remove billing", New: command.New[remove],
		},
	},
}

// The states of a listed project.
const (
	stateBuilt   = "built"
	stateUnbuilt = "unbuilt"
	stateMissing = "missing"
)

type listed struct {
	registry.Entry
	State string `json:"state"`
}

func describe(entry registry.Entry) listed {
	switch p, err := locate(entry); {
	case err != nil:
		return listed{entry, stateMissing}
	case p.Built():
		return listed{entry, stateBuilt}
	}
	return listed{entry, stateUnbuilt}
}

// scopeFlag is the Python NeuralMind's, which keeps an index for each scope.
type scopeFlag struct {
	Scope string `long:"scope" value-name:"SCOPES" description:"No effect: one index holds code and prose"`
}

func (f scopeFlag) report(s *command.Session) {
	if f.Scope != "" && f.Scope != "all" {
		s.Report(record.Diagnostic{Code: record.CodeFlagIgnored, Reason: "--scope has no effect, because one index holds code and prose"})
	}
}

type add struct {
	Name string `long:"name" value-name:"NAME" description:"What to call it (default: its folder's name)"`
	scopeFlag
	command.WithPath
}

type added struct{ listed }

func (c *add) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if c.Name != "" && !registry.IsName(c.Name) {
		return nil, cli.Usagef("%q cannot be a name; use letters, digits and any of ._+@-, and start with neither . nor -", c.Name)
	}
	p, err := project.Find(c.Args.Path)
	if err != nil || s.Printing() {
		return nil, err
	}
	c.report(s)
	entry := registry.Entry{Name: c.Name, Path: p.Root}
	err = registry.Update(ctx, func(all registry.List) (registry.List, error) {
		others := all.Without(p.Root)
		if other, taken := others.Named(c.Name); taken {
			return nil, cli.Usagef("%q already names %s; choose another --name, or remove that project", c.Name, other.Path)
		}
		if old, known := all.At(p.Root); known && c.Name == "" {
			entry = old
		} else if c.Name == "" {
			entry.Name = others.FreeName(p.Root)
		}
		return append(others, entry), nil
	})
	if err != nil {
		return nil, err
	}
	return added{describe(entry)}, nil
}

func (v added) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Added %s as %s\n", v.Path, v.Name)
	if v.State == stateUnbuilt {
		w.WriteString("It has no index yet; run \"neuralmind build-all\"\n")
	}
}

type list struct{ command.Common }

type listing struct {
	Projects []listed `json:"projects"`
}

func (*list) Plan(context.Context, *command.Session) (command.View, error) {
	all, err := registry.Load()
	if err != nil {
		return nil, err
	}
	view := listing{Projects: []listed{}}
	for _, entry := range all {
		view.Projects = append(view.Projects, describe(entry))
	}
	return view, nil
}

func (v listing) Text(w *strings.Builder) {
	if len(v.Projects) == 0 {
		fmt.Fprintf(w, "No projects; %s\n", addOne)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, p := range v.Projects {
		fmt.Fprintf(table, "%s\t%s\t%s\n", p.Name, p.State, p.Path)
	}
	table.Flush()
}

type remove struct {
	command.Common
	Args struct {
		Name string `required:"yes"`
	} `positional-args:"yes"`
}

type removed struct{ registry.Entry }

func (c *remove) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if s.Printing() {
		return nil, nil
	}
	var view removed
	err := registry.Update(ctx, func(all registry.List) (registry.List, error) {
		path := lookUp(all, c.Args.Name).Path
		if path == "" { // its folder may be gone
			path, _ = filepath.Abs(c.Args.Name)
		}
		var known bool
		if view.Entry, known = all.At(path); !known {
			return nil, fmt.Errorf(`%q is not on the list; "neuralmind project list" shows what is`, c.Args.Name)
		}
		return all.Without(path), nil
	})
	if err != nil {
		return nil, err
	}
	return view, nil
}

func (v removed) Text(w *strings.Builder) { fmt.Fprintf(w, "Removed %s (%s)\n", v.Name, v.Path) }
