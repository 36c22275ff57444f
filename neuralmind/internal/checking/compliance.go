package checking

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Compliance declares the command.
var Compliance = cli.Verb{
	Name:    "compliance",
	Usage:   "[PATH]",
	Summary: "List the comments and prose that cite a compliance control",
	Details: `
Knows CMMC, NIST SP 800-53, SOX ITGC, HIPAA, ISO 27001 and SOC 2. It needs no index.
A line that holds "neuralmind:example" is not counted, nor is a file that holds
"neuralmind:example-file".`,
	Example: "neuralmind compliance\nneuralmind compliance --watch",
	New:     command.NewLasting[compliance],
}

type compliance struct {
	Watch bool `long:"watch" description:"Go on until Ctrl-C, and tell of annotations that come and go"`
	Format
	command.WithPath
}

// Citation is an annotation as commands print it.
type Citation struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Framework string `json:"framework"`
	ControlID string `json:"control_id"`
	Label     string `json:"label"`
	MatchText string `json:"match_text"`
	Span      [2]int `json:"span"`
	Symbol    string `json:"symbol,omitempty"`
	NodeID    string `json:"node_id"`
}

func cite(a record.Annotation) Citation {
	return Citation{a.Path, a.Line, a.Framework, a.ControlID, a.Label, a.Text, a.Offsets, a.Symbol, a.NodeID}
}

// write prints the citation, with a note below it if there is one.
func (c Citation) write(w *strings.Builder, note string) {
	const indent = "               "
	fmt.Fprintf(w, "  [%10s] %s\n", c.Framework, c.ControlID)
	place := fmt.Sprintf("%s:%d", c.File, c.Line)
	if c.Symbol != "" {
		place += " in " + c.Symbol
	}
	for _, line := range []string{c.Label, place, note} {
		if line != "" {
			w.WriteString(indent + line + "\n")
		}
	}
	w.WriteString("\n")
}

// inventory is a list in JSON.
type inventory struct {
	project   string
	citations []Citation
}

func (c *compliance) Follow(ctx context.Context, s *command.Session, tell func(command.View) error) (command.View, error) {
	if c.Watch && c.SARIF {
		return nil, cli.Usagef("give --watch or --sarif, not both")
	}
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	if c.Watch {
		return nil, c.watch(ctx, s, tell)
	}
	records, all, err := c.survey(ctx, s)
	if err != nil {
		return nil, err
	}
	return c.Shown(records, all)
}

func (c *compliance) survey(ctx context.Context, s *command.Session) (command.Records, inventory, error) {
	all := inventory{project: filepath.Base(s.Project.Root), citations: []Citation{}}
	_, records, err := c.Gather(ctx, s, "compliance", pipeline.Of(
		pipeline.Graph.With("files", s.Project.Root), pipeline.Graph.With("annotations").If(c.SARIF, "--findings")))
	if err != nil {
		return nil, all, err
	}
	annotations, err := command.All[record.Annotation](records)
	for _, a := range annotations {
		all.citations = append(all.citations, cite(a))
	}
	return records, all, err
}

func (v inventory) MarshalJSON() ([]byte, error) { return json.Marshal(v.citations) }

func (v inventory) Text(w *strings.Builder) {
	if len(v.citations) == 0 {
		fmt.Fprintf(w, "No compliance annotations found in %s. One is a comment or a line of prose, such as:\n", v.project)
		w.WriteString("  # SOC 2 CC6.1: Only staff may sign in\n") // neuralmind:example
		return
	}
	fmt.Fprintf(w, "Found %s across %s:\n\n", command.Plural(len(v.citations), "compliance annotation"), v.project)
	for _, c := range v.citations {
		c.write(w, "")
	}
}
