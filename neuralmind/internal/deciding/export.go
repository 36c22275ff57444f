package deciding

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
)

var exportVerb = cli.Verb{
	Name:    "export",
	Usage:   "[PATH]",
	Summary: "Write out all decisions",
	Details: `The JSON holds everything, and "decisions import" reads it.`,
	Example: "neuralmind decisions export --format json -o decisions.json",
	New:     command.New[export],
}

type export struct {
	Format string `long:"format" choices:"md json" default:"md" description:"json is the same as --json"`
	Output
	command.WithPath
}

type exported []Decision

func (c *export) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	all, err := stored(ctx, s, c.Args.Path)
	if err != nil {
		return nil, err
	}
	views, asJSON := viewsOf(all), c.JSON || c.Format == "json"
	for i, d := range all {
		views[i].Anchors = d.Anchors
	}
	if c.File == "" {
		c.JSON = asJSON
	}
	return c.deliver(s, exported(views), asJSON)
}

func (e exported) Text(w *strings.Builder) {
	w.WriteString("# Decisions\n")
	for _, d := range e {
		fmt.Fprintf(w, "\n## %s\n\n%s\n\n- %s, %s, %.10s\n", d.Title, d.Rationale, d.Status, d.Type, d.Created)
		item := func(name string, values ...string) {
			for _, value := range values {
				if value != "" {
					fmt.Fprintf(w, "- %s: %s\n", name, value)
				}
			}
		}
		item("About", d.places...)
		item("Rejected", d.Rejected...)
		item("Evidence", d.Evidence...)
		item("Depends on", d.DependsOn...)
		item("Tags", strings.Join(d.Tags, ", "))
		item("Commit", d.Commit)
		item("ID", d.ID)
	}
}
