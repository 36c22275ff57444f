package exporting

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// The formats that are for people's records, and not for drawing the graph.
const (
	formatCSV = "csv"
	formatPDF = "pdf"
)

// The tables of a CSV file.
const (
	tableGraph    = "graph"
	tableNodes    = "nodes"
	tableControls = "controls"
)

type evidence struct {
	Format string `json:"format"`
	// Path is the file. Without one, Content is what it would hold.
	Path        string              `json:"path,omitempty"`
	Content     string              `json:"text,omitempty"`
	Rows        int                 `json:"rows"`
	Table       string              `json:"export_type,omitempty"`
	Pages       int                 `json:"pages,omitempty"`
	Report      string              `json:"report_type,omitempty"`
	Diagnostics []record.Diagnostic `json:"diagnostics"`
	Stale       []string            `json:"stale,omitempty"`
}

// refuseStrayFlags keeps a flag that the format would ignore from seeming to work.
func (c *export) refuseStrayFlags(f format) error {
	switch {
	case c.Controls && c.Nodes:
		return cli.Usagef("give --controls or --nodes, not both")
	case c.Nodes && f.name != formatCSV, c.Controls && !f.isEvidence():
		return cli.Usagef("--controls and --nodes choose the rows of a CSV file; give --format csv")
	case f.isEvidence() && (c.Level != "" || c.Within != "" || c.Around != ""):
		return cli.Usagef("--level, --within and --around need --format graphml, dot or mermaid")
	case f.name == formatPDF && c.Output == "-":
		return cli.Usagef("a PDF is not printed; name a file with --output")
	}
	return nil
}

func (c *export) writeEvidence(ctx context.Context, s *command.Session, f format, output string) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	v := &evidence{Format: f.name, Report: c.Report}
	writer := pipeline.Report.With(c.Report, "--output="+output)
	if f.name == formatCSV {
		v.Table, v.Report = c.table(), ""
		writer = pipeline.Graph.With("export", "--format", formatCSV, "--table", v.Table).If(output != "-", "--output="+output)
	}
	records, err := c.feed(ctx, s, cmp.Or(v.Table, tableControls), writer)
	if err != nil || s.Printing() {
		return nil, command.Plainly(err)
	}
	exported, err := command.Last[record.Exported](records)
	v.Path, v.Content, v.Rows, v.Pages = exported.Location, exported.Text, exported.Rows, exported.Pages
	v.Diagnostics, v.Stale = s.Told(), c.Stale
	return v, err
}

func (c *export) table() string {
	switch {
	case c.Controls:
		return tableControls
	case c.Nodes:
		return tableNodes
	}
	return tableGraph
}

// feed gives the writer the records that a table needs. Controls need no index.
func (c *export) feed(ctx context.Context, s *command.Session, table string, writer pipeline.Stage) (command.Records, error) {
	annotate, graph := pipeline.Graph.With("annotations"), pipeline.Index.With("dump", "--graph", s.Project.Root)
	switch table {
	case tableControls:
		return s.Run(ctx, pipeline.Of(pipeline.Graph.With("files", s.Project.Root), annotate.If(writer.Tool == pipeline.Report, "--commit"), writer))
	case tableNodes:
		return c.Read(ctx, s, pipeline.Of(graph, writer))
	}
	return c.Read(ctx, s, pipeline.Of(graph, annotate, writer))
}

func (v *evidence) Text(w *strings.Builder) {
	switch {
	case v.Path == "":
		w.WriteString(strings.TrimPrefix(v.Content, "\uFEFF")) // the mark is for spreadsheets, and trips filters
	case v.Format == formatPDF:
		fmt.Fprintf(w, "Wrote %s on %s to %s\n", command.Plural(v.Rows, "annotation"), command.Plural(v.Pages, "page"), v.Path)
	case v.Table == tableControls:
		fmt.Fprintf(w, "Wrote %s to %s\n", command.Plural(v.Rows, "annotation"), v.Path)
	default:
		fmt.Fprintf(w, "Wrote %s to %s\n", command.Plural(v.Rows, "node"), v.Path)
	}
}
