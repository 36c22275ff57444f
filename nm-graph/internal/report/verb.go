// Package report is "nm-report ssp": a project's annotations as a document for an auditor.
package report

import (
	"context"
	"io"
	"path/filepath"
	"time"

	"neuralmind/nm-graph/internal/export"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "ssp",
	Summary: "Write the evidence section of a system security plan",
	Details: `
Consumes annotation and surveyed records, and produces an exported record.
Diagnostics pass through.`,
	Example: "nm-graph files . | nm-graph annotations --commit | nm-report ssp --output ssp.pdf",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Output string `short:"o" long:"output" value-name:"FILE" required:"yes" description:"Replace this file, once the whole report is written"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	e := evidence{project: filepath.Base(p.Root), date: time.Now().UTC()}
	err = pipe.Each(func(line stream.Line) (err error) {
		switch line.Type {
		case record.TypeAnnotation:
			err = stream.Collect(line, &e.annotations)
		case record.TypeSurveyed:
			e.surveyed, err = stream.Decode[record.Surveyed](line)
		case record.TypeDiagnostic:
			pipe.Pass(line)
		}
		return err
	})
	if err != nil {
		return err
	}
	result := record.Exported{Format: "pdf", Rows: len(e.annotations)}
	result.Location, err = export.Replace(c.Output, func(out io.Writer) (err error) {
		result.Pages, err = e.write(out)
		return err
	})
	if err != nil {
		return err
	}
	pipe.Emit(result)
	return pipe.Close()
}
