// Package exporting holds the command that writes the graph and its evidence for other programs.
package exporting

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/wiring"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "export",
	Usage:   "[PATH]",
	Summary: "Write the graph or compliance evidence as CSV, PDF, GraphML, DOT or Mermaid",
	Details: `
The format is CSV, unless --format is given or --output ends in .pdf, .graphml,
.dot, .gv, .mmd or .mermaid. The PDF reports what "neuralmind compliance" finds.
GraphML has every symbol unless --level says otherwise; DOT and Mermaid have the
groups of "neuralmind map". Mermaid renders at most 500 edges and 50,000
characters, and a larger diagram is refused.`,
	Example: `neuralmind export --controls
neuralmind export --output ssp.pdf
neuralmind export --output graph.graphml
neuralmind export --format dot --level file --within shop --output - | dot -Tsvg >shop.svg
neuralmind export --format mermaid --around Cart.total --output -`,
	New: command.New[export],
}

// The levels that are not those of a map.
const (
	levelFile   = "file"
	levelSymbol = "symbol"
)

type format struct {
	name string
	// extensions has the usual one first.
	extensions []string
	// drawn is set for a format that is looked at, and so must be small.
	drawn bool
}

func (f format) isEvidence() bool { return f.name == formatCSV || f.name == formatPDF }

// formats has the default first.
var formats = []format{
	{formatCSV, []string{".csv"}, false},
	{formatPDF, []string{".pdf"}, false},
	{"graphml", []string{".graphml"}, false},
	{"dot", []string{".dot", ".gv"}, true},
	{"mermaid", []string{".mmd", ".mermaid"}, true},
}

type export struct {
	Format     string `long:"format" choices:"csv pdf graphml dot mermaid" description:"The format (default: by the output's extension, or csv)"`
	Output     string `short:"o" long:"output" value-name:"FILE" description:"The file to write, or - for standard output (default: neuralmind_export.EXT)"`
	Controls   bool   `long:"controls" description:"CSV: a row for each compliance annotation"`
	Nodes      bool   `long:"nodes" description:"CSV: a row for each file and symbol, without its annotations"`
	Report     string `long:"report" choices:"ssp" default:"ssp" description:"PDF: the kind of report"`
	Level      string `long:"level" choices:"community folder file symbol" description:"What a node is"`
	Within     string `long:"within" value-name:"PATH" description:"Only this folder or file, given from the project's root"`
	Around     string `long:"around" value-name:"SYMBOL" description:"Only this symbol or file, what uses it and what it uses"`
	Depth      int    `long:"depth" value-name:"N" default:"1" description:"How many hops --around goes"`
	Structural bool   `long:"structural" description:"Leave out the edges that were learned from work and history"`
	indexing.Reader
	command.WithPath
}

type view struct {
	record.Exported
	Level       string              `json:"level"`
	Diagnostics []record.Diagnostic `json:"diagnostics"`
	Stale       []string            `json:"stale,omitempty"`
}

func (c *export) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	f := c.format()
	if err := c.refuseStrayFlags(f); err != nil {
		return nil, err
	}
	output := cmp.Or(c.Output, "neuralmind_export"+f.extensions[0])
	if err := c.checkExtension(s, f); err != nil {
		return nil, err
	}
	if f.isEvidence() {
		return c.writeEvidence(ctx, s, f, output)
	}
	if err := c.settleLevel(f); err != nil {
		return nil, err
	}
	p, err := c.source(s, f)
	if err != nil {
		return nil, err
	}
	p.Stages = append(p.Stages, pipeline.Graph.With("export", "--format", f.name).
		If(c.Level == levelFile, "--files").If(c.Within != "" && !c.isMap(), "--within="+c.Within).If(output != "-", "--output="+output))
	records, err := c.Read(ctx, s, p)
	if unknown, ok := pipeline.FailedWith(err, cli.ExitNotFound); ok {
		return nil, errors.New(unknown.LastWords)
	}
	if err != nil || s.Printing() {
		return nil, command.Plainly(err)
	}
	exported, exportedErr := command.Last[record.Exported](records)
	mapped, mappedErr := command.Last[record.Mapped](records) // without communities, it is by folder
	if exported.EdgesCut > 0 {
		s.Report(record.Diagnostic{Code: "edges_cut", Reason: "only each node's strongest edges are drawn, and not " + command.Plural(exported.EdgesCut, "other")})
	}
	return &view{Exported: exported, Level: cmp.Or(mapped.By, c.Level), Diagnostics: s.Told(), Stale: c.Stale}, errors.Join(exportedErr, mappedErr)
}

func (c *export) format() format {
	extension := strings.ToLower(filepath.Ext(c.Output))
	for _, f := range formats {
		if f.name == c.Format || c.Format == "" && slices.Contains(f.extensions, extension) {
			return f
		}
	}
	return formats[0]
}

// checkExtension keeps the default format from going unnoticed into a file that is named for another.
func (c *export) checkExtension(s *command.Session, f format) error {
	extension := strings.ToLower(filepath.Ext(c.Output))
	switch {
	case c.Format != "" || extension == "" || slices.Contains(f.extensions, extension):
	case slices.Contains([]string{".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ps", ".eps"}, extension):
		return cli.Usagef(`export draws no pictures; have Graphviz do it: neuralmind export --format dot -o - | dot -T%s -o %s`, extension[1:], cli.Quote(c.Output))
	case slices.Contains([]string{".json", ".jsonl", ".ndjson", ".xml", ".html", ".md", ".xlsx", ".docx", ".gexf", ".gml", ".yaml", ".yml"}, extension):
		return cli.Usagef("export writes no %s; end the name in .csv, .pdf, .graphml, .dot or .mmd, or give --format", extension)
	default:
		s.Report(record.Diagnostic{Code: "format", Path: c.Output, Reason: "the name does not tell the format, so it is CSV", Remedy: "--format chooses another"})
	}
	return nil
}

func (c *export) settleLevel(f format) error {
	usual := levelSymbol
	if f.drawn && c.Around == "" {
		usual = "community"
	}
	c.Level = cmp.Or(c.Level, usual)
	switch {
	case c.Around != "" && c.isMap():
		return cli.Usagef("--around needs --level file or symbol")
	case c.Depth < 1:
		return cli.Usagef("--depth must be at least 1")
	}
	return nil
}

func (c *export) isMap() bool { return c.Level != levelFile && c.Level != levelSymbol }

// source opens the project, and returns the stages that produce the graph's records.
func (c *export) source(s *command.Session, f format) (pipeline.Pipeline, error) {
	var learned []pipeline.Stage
	if !c.Structural {
		learned = append(learned, pipeline.Learn.With("pairs"))
	}
	if c.Around != "" {
		symbol, err := wiring.Open(s, c.Args.Path, []string{c.Around})
		if err != nil {
			return pipeline.Pipeline{}, err
		}
		walk := pipeline.Index.With("walk", "--direction", "both", "--depth", fmt.Sprint(c.Depth))
		return pipeline.Pipeline{Input: s.Request(record.Query{Text: symbol}), Stages: slices.Insert(learned, 0, walk)}, nil
	}
	if err := s.Open(c.Args.Path); err != nil {
		return pipeline.Pipeline{}, err
	}
	if c.isMap() {
		draw := pipeline.Index.With("map", "--by", c.Level).Option("--within", c.Within).If(!f.drawn, "--all-edges")
		return pipeline.Pipeline{Input: s.Request(), Stages: append(learned, draw)}, nil
	}
	return pipeline.Of(slices.Insert(learned, 0, pipeline.Index.With("dump", "--graph", s.Project.Root))...), nil
}

func (v *view) Text(w *strings.Builder) {
	if v.Location == "" {
		w.WriteString(v.Exported.Text)
		return
	}
	fmt.Fprintf(w, "Wrote %s and %s (%s learned) to %s\n", command.Plural(v.Nodes, "node"), command.Plural(v.Edges, "edge"), command.Count(v.Learned), v.Location)
}
