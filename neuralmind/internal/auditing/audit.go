// Package auditing holds the commands that read the audit log.
package auditing

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Verb declares the commands.
var Verb = cli.Verb{
	Name:    "audit",
	Summary: "Read and check the log of who did what",
	Example: "neuralmind audit recent\nneuralmind audit verify",
	Verbs: []cli.Verb{{
		Name: "recent", Usage: "[PATH]", Summary: "Show the latest events",
		Example: "neuralmind audit recent -n 50 --action denied --since 2026-08-01", New: command.New[recent],
	}, {
		Name: "verify", Usage: "[PATH]", Summary: "Name the first entry that was altered, removed or reordered",
		Details: "\nExits 1 if there is one. Whoever can write the log can also forge all of it,\nso keep an exported copy elsewhere.",
		Example: "neuralmind audit verify\nneuralmind audit verify --file audit.jsonl", New: command.New[verify],
	}, {
		Name: "export", Usage: "[PATH]", Summary: "Write the events for other programs",
		Details: "\nA jsonl export without filters can be checked alone, with \"audit verify --file\".",
		Example: "neuralmind audit export -o audit.jsonl", New: command.New[export],
	}},
}

// Filter is the flags that choose events.
type Filter struct {
	Category string `long:"category" value-name:"TEXT" description:"Only categories that hold this, such as backend or security"`
	Action   string `long:"action" value-name:"TEXT" description:"Only actions that hold this, such as build or denied"`
	Actor    string `long:"actor" value-name:"TEXT" description:"Only actors that hold this"`
	Since    string `long:"since" value-name:"TIME" description:"Only from this ISO 8601 day or time (default zone: UTC)"`
	Until    string `long:"until" value-name:"TIME" description:"Only to the end of this day, or to this time"`
}

func (f Filter) stage(verb string) pipeline.Stage {
	return pipeline.Learn.With("audit", verb).
		Option("--category", f.Category).Option("--action", f.Action).Option("--actor", f.Actor).
		Option("--since", f.Since).Option("--until", f.Until)
}

func run(ctx context.Context, s *command.Session, path string, stage pipeline.Stage) (command.Records, error) {
	if err := s.Open(path); err != nil {
		return nil, err
	}
	records, err := s.Run(ctx, pipeline.Of(stage.And(s.Project.Root)))
	return records, command.Plainly(err)
}

type recent struct {
	Limit uint `short:"n" long:"limit" value-name:"N" default:"20" description:"Show no more than this; 0 for all"`
	Filter
	command.WithPath
}

type entries []record.AuditEntry

func (c *recent) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	found, err := list(ctx, s, c.Args.Path, c.stage("list").And(fmt.Sprint("--last=", c.Limit)))
	if err != nil {
		return nil, err
	}
	return found, nil
}

func list(ctx context.Context, s *command.Session, path string, stage pipeline.Stage) (entries, error) {
	records, err := run(ctx, s, path, stage)
	found, decodeErr := command.All[record.AuditEntry](records)
	return append(entries{}, found...), cmp.Or(err, decodeErr)
}

func (v entries) Text(w *strings.Builder) {
	if len(v) == 0 {
		w.WriteString("No audit events found.\n")
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Timestamp (UTC)\tCategory\tAction\tStatus\tActor\tClient\tTarget")
	for _, e := range v {
		client, _ := e.Details["client"].(map[string]any)
		name, _ := client["name"].(string)
		second, _, _ := strings.Cut(e.Timestamp, ".")
		if reason, ok := e.Details["reason"].(string); ok {
			e.Status += " (" + reason + ")"
		}
		cells := []string{second, e.Category, e.Action, e.Status, e.Actor, name, e.Target}
		for i, cell := range cells { // a caller's name must not pass for a row of its own
			cells[i] = cmp.Or(cli.OneLine(cell), "-")
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	table.Flush()
}

type export struct {
	Format string `long:"format" choices:"jsonl cef csv json" default:"jsonl" description:"The format"`
	Output string `short:"o" long:"output" value-name:"FILE" description:"Write to this file, and not to standard output"`
	Filter
	command.WithPath
}

type copyView struct{ record.AuditCopy }

func (c *export) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	records, err := run(ctx, s, c.Args.Path, c.stage("export").And("--format="+c.Format).Option("--output", c.Output))
	if err != nil {
		return nil, err
	}
	copied, err := command.Last[record.AuditCopy](records)
	return copyView{copied}, err
}

func (v copyView) Text(w *strings.Builder) {
	if w.WriteString(v.AuditCopy.Text); v.Location != "" {
		fmt.Fprintf(w, "Exported %s to %s.\n", command.Plural(v.Events, "event"), v.Location)
	}
}
