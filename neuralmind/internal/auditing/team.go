package auditing

import (
	"context"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/audit"
	"neuralmind/schema/cli"
)

// Team declares "team audit".
var Team = cli.Verb{
	Name:    "audit",
	Summary: "Read what was published, reviewed and ruled, from the project's audit log",
	Example: "neuralmind team audit list",
	Verbs: []cli.Verb{{
		Name: "list", Usage: "[PATH]", Summary: "List the team's events",
		Example: "neuralmind team audit list --since 2026-08-01", New: command.New[teamList],
	}, {
		Name: "verify", Usage: "[PATH]", Summary: "Check the whole log, as \"audit verify\" does",
		Example: "neuralmind team audit verify", New: command.New[verify],
	}, {
		Name: "export", Usage: "[PATH]", Summary: "Write the team's events to a file",
		Example: "neuralmind team audit export --format csv --output audit.csv", New: command.New[teamExport],
	}},
}

type teamList struct {
	Actor string `long:"actor" value-name:"TEXT" description:"Only actors that hold this"`
	Since string `long:"since" value-name:"TIME" description:"Only from this ISO 8601 day or time (default zone: UTC)"`
	Until string `long:"until" value-name:"TIME" description:"Only to the end of this day, or to this time"`
	command.WithPath
}

type teamEntries []audit.TeamEntry

func (c *teamList) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	found, err := list(ctx, s, c.Args.Path, Filter{Category: command.CategoryTeam, Actor: c.Actor, Since: c.Since, Until: c.Until}.stage("list"))
	if err != nil {
		return nil, err
	}
	view := make(teamEntries, len(found))
	for i, entry := range found {
		view[i] = audit.ForTeam(entry)
	}
	return view, nil
}

func (v teamEntries) Text(w *strings.Builder) {
	plain := make(entries, len(v))
	for i, entry := range v {
		plain[i] = entry.AuditEntry
	}
	plain.Text(w)
}

type teamExport struct {
	Format string `long:"format" choices:"csv json" required:"yes" description:"The format"`
	Output string `short:"o" long:"output" value-name:"FILE" required:"yes" description:"The file to write"`
	command.WithPath
}

func (c *teamExport) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	whole := export{Format: c.Format, Output: c.Output, Filter: Filter{Category: command.CategoryTeam}}
	whole.Args = c.Args
	return whole.Plan(ctx, s)
}
