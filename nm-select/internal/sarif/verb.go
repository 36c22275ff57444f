// Package sarif is "nm-select sarif": it writes findings as a SARIF 2.1.0 log.
package sarif

import (
	"context"
	"encoding/json"
	"io"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "sarif",
	Summary: "Write findings as SARIF 2.1.0",
	Details: `
Reads finding and diagnostic records, passes them on, and produces one sarif record.

Locations are relative to the top of the repository, even when the project is a
folder inside it, because that is where code scanning services look for them.`,
	Example: "nm-graph scan | nm-select sarif --text > secrets.sarif",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Category string `long:"category" value-name:"NAME" description:"Name the run, so that its upload replaces only earlier ones of that name"`
	Text     bool   `long:"text" description:"Print only the log"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	out := std.Out
	if c.Text {
		out = io.Discard
	}
	pipe, p, err := stream.OpenProject(std.In, out)
	if err != nil {
		return err
	}
	log, err := newLog(p, c.Category)
	if err != nil {
		return err
	}
	err = pipe.Each(func(line stream.Line) error {
		switch pipe.Pass(line); line.Type {
		case record.TypeFinding:
			return stream.Apply(line, log.add)
		case record.TypeDiagnostic:
			return stream.Apply(line, log.notify)
		}
		return nil
	})
	if err != nil {
		return err
	}
	text, err := json.MarshalIndent(log.document(), "", "  ")
	if err != nil {
		return err
	}
	if text = append(text, '\n'); c.Text {
		_, err = std.Out.Write(text)
		return err
	}
	pipe.Emit(record.SARIF{Text: string(text)})
	return pipe.Close()
}
