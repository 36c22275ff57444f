// Package rules holds the commands for the user's rules: marked sections, redirects and trust.
package rules

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// ListMarkers is also a tool of the MCP server.
var ListMarkers = cli.Verb{
	Name: "list", Usage: "[PATH]", Summary: "List the marked sections",
	Example: "neuralmind markers list", New: command.New[listMarkers],
}

// Markers declares the family.
var Markers = cli.Verb{
	Name:    "markers",
	Summary: "Check the core rules that agents are reminded of, and other marked sections",
	Details: `
What stands between <!-- BEGIN NEURALMIND:core --> and <!-- END NEURALMIND:core -->
in CLAUDE.md, AGENTS.md or .claude/rules/*.md comes again with every prompt.`,
	Example: "neuralmind markers audit",
	Verbs: []cli.Verb{ListMarkers, {
		Name: "audit", Usage: "[PATH]", Summary: "Say what is wrong with them", Details: "Exits 1 if anything is. Another tool's section is only named.",
		Example: "neuralmind markers audit", New: command.New[auditMarkers],
	}, {
		Name: "update", Usage: "[PATH]", Summary: "Refresh the guide to NeuralMind's commands, wherever it is marked",
		Example: "neuralmind markers update --dry-run", New: command.New[updateMarkers],
	}, {
		Name: "migrate", Usage: "[PATH]", Summary: "Respell SIMBA:core, CORE and NEURON markers as NEURALMIND ones",
		Example: "neuralmind markers migrate --dry-run", New: command.New[migrateMarkers],
	}, {
		Name: "show", Usage: "NAME [PATH]", Summary: "Print a section, or the guide with its markers",
		Example: "neuralmind markers show core\nneuralmind markers show guide >> AGENTS.md", New: command.New[showMarkers],
	}},
}

type sections struct {
	Markers []record.Marker `json:"markers"`
	// line writes one section, and none is said when there is no section.
	line func(record.Marker) string
	none string
}

func (v *sections) Text(w *strings.Builder) {
	for _, m := range v.Markers {
		fmt.Fprintln(w, v.line(m))
	}
	if len(v.Markers) == 0 {
		fmt.Fprintln(w, v.none)
	}
}

func (v *sections) read(ctx context.Context, s *command.Session, path string, stage pipeline.Stage) (command.View, error) {
	if err := s.Open(path); err != nil {
		return nil, err
	}
	records, err := s.Run(ctx, pipeline.Of(pipeline.Graph.With("files", s.Project.Root), stage))
	if err != nil {
		return nil, command.Plainly(err)
	}
	v.Markers, err = command.ListOf[record.Marker](records)
	return v, err
}

func markers(action string) pipeline.Stage { return pipeline.Hook.With("markers", action) }

func place(m record.Marker) string {
	return fmt.Sprintf("%s:%d-%d  %s", m.Path, m.Lines.First(), m.Lines.Last(), strings.TrimPrefix(m.Family+":"+m.Name, ":"))
}

type listMarkers struct{ command.WithPath }

func (c *listMarkers) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	v := sections{none: `No marked sections. "neuralmind markers --help" shows how to mark core rules.`, line: func(m record.Marker) string {
		notes := []string{command.Plural(m.Bytes, "byte")}
		if m.Injected {
			notes = append(notes, "sent with every prompt")
		}
		for _, finding := range m.Findings {
			notes = append(notes, finding.Kind)
		}
		return place(m) + "  " + strings.Join(notes, ", ")
	}}
	return v.read(ctx, s, c.Args.Path, markers("list"))
}

type auditMarkers struct{ command.WithPath }

func (c *auditMarkers) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	v := sections{none: "No section has a problem.", line: func(m record.Marker) string {
		text := place(m)
		for _, finding := range m.Findings {
			text += fmt.Sprintf("\n  %s: %s", finding.Kind, finding.Detail)
		}
		return text
	}}
	if view, err := v.read(ctx, s, c.Args.Path, markers("list")); err != nil {
		return view, err
	}
	v.Markers = slices.DeleteFunc(v.Markers, func(m record.Marker) bool { return len(m.Findings) == 0 })
	if slices.ContainsFunc(v.Markers, func(m record.Marker) bool { return m.Findings[0].Kind != record.FindingForeign }) {
		return &v, cli.Exit(cli.ExitFailure)
	}
	return &v, nil
}

type updateMarkers struct {
	DryRun bool `long:"dry-run" description:"Say what would change, and write nothing"`
	command.WithPath
}

func (c *updateMarkers) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	return c.change(ctx, s, markers("update"), "updated")
}

func (c *updateMarkers) change(ctx context.Context, s *command.Session, stage pipeline.Stage, done string) (command.View, error) {
	v := sections{none: "Nothing needs to be " + done + ".", line: func(m record.Marker) string { return place(m) + "  " + done }}
	if c.DryRun {
		done = "would be " + done
	}
	return v.read(ctx, s, c.Args.Path, stage.If(c.DryRun, "--dry-run"))
}

type migrateMarkers struct {
	All bool `long:"all" description:"Also respell bare markers and Simba's own sections, which other tools may need"`
	updateMarkers
}

func (c *migrateMarkers) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	return c.change(ctx, s, markers("migrate").If(c.All, "--all"), "migrated")
}

type showMarkers struct {
	command.Common
	Args struct {
		Name string `positional-arg-name:"NAME" required:"yes"`
		Path string
	} `positional-args:"yes"`
}

func (c *showMarkers) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	v := sections{line: func(m record.Marker) string { return m.Text }}
	return v.read(ctx, s, c.Args.Path, markers("show").And("--", c.Args.Name))
}
