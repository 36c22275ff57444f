// Package auditlog is "nm-learn audit", which adds to, reads and checks the audit log.
package auditlog

import (
	"context"
	"time"

	"neuralmind/schema/audit"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// patience is how long another process may hold the log.
const patience = 30 * time.Second

// Verb declares the stages.
var Verb = cli.Verb{
	Name:    "audit",
	Summary: "Keep the hash-chained log of who did what",
	Example: "nm-learn audit verify",
	Verbs: []cli.Verb{{
		Name: "append", Summary: "Add events to the log", Details: `Consumes: "audit" records. Passes the rest on.`,
		Example: `echo '{"type":"audit","category":"ci","action":"deploy"}' | nm-learn audit append`, New: func() cli.Command { return new(add) },
	}, {
		Name: "list", Usage: "[PATH]", Summary: "List entries, oldest first", Details: `Produces: "audit_entry" records.`,
		Example: "nm-learn audit list --action build --last 5", New: func() cli.Command { return new(list) },
	}, {
		Name: "export", Usage: "[PATH]", Summary: "Write entries for other programs", Details: `Produces: an "audit_copy".`,
		Example: "nm-learn audit export --output audit.jsonl", New: func() cli.Command { return new(export) },
	}, {
		Name: "verify", Usage: "[PATH]", Summary: "Check the chain", Details: `Produces: an "audit_check", whatever the verdict.`,
		Example: "nm-learn audit verify --file audit.jsonl", New: func() cli.Command { return new(verify) },
	}},
}

type add struct{}

func (*add) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	var events []record.Audit
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeAudit {
			pipe.Pass(line)
			return nil
		}
		return stream.Apply(line, func(event record.Audit) error {
			if events = append(events, event); event.Category == "" || event.Action == "" {
				return line.Errorf(`an event needs a "category" and an "action"`)
			}
			return nil
		})
	})
	if err == nil && len(events) > 0 {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		err = audit.Of(p).Append(ctx, events...)
	}
	if err != nil {
		return err
	}
	return pipe.Close()
}

type located struct {
	Args struct{ Path string } `positional-args:"yes"`
}

// produce emits what work makes of the project's log.
func (c located) produce(ctx context.Context, std cli.IO, work func(*audit.Snapshot, *stream.Pipe) error) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	log, err := audit.Of(p).Snapshot(ctx)
	if err != nil {
		return err
	}
	out := stream.Begin(std.Out, p)
	if err := work(log, out); err != nil {
		return err
	}
	return out.Close()
}

type list struct {
	filter
	located
}

func (c *list) Run(ctx context.Context, std cli.IO) error {
	return c.produce(ctx, std, func(log *audit.Snapshot, out *stream.Pipe) error {
		lines, err := c.choose(log, out)
		for _, line := range lines {
			out.Emit(line.Entry)
		}
		return err
	})
}

type verify struct {
	File string `long:"file" value-name:"FILE" description:"Check this exported copy instead"`
	located
}

func (c *verify) Run(ctx context.Context, std cli.IO) error {
	return c.produce(ctx, std, func(log *audit.Snapshot, out *stream.Pipe) (err error) {
		if c.File != "" {
			if log, err = audit.ReadCopy(c.File); err != nil {
				return err
			}
		}
		check, err := log.Verify()
		if err == nil {
			out.Emit(check)
		}
		return err
	})
}
