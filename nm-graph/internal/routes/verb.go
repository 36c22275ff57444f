package routes

import (
	"context"
	"fmt"

	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb is "nm-graph routes".
var Verb = cli.Verb{
	Name:    "routes",
	Summary: "Find HTTP endpoints, and how each is tested",
	Details: `Consumes file records. Produces an endpoint record for each route of Express,
Flask, FastAPI, gin, chi or net/http, a finding for each that is not covered,
a diagnostic for each file that was not wholly read, and one routing record.`,
	Example: "nm-graph files . | nm-graph routes",
	New:     func() cli.Command { return &command{} },
}

type command struct{}

func (*command) Run(_ context.Context, std cli.IO) error {
	pipe, root, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	p := newProgram(root)
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeFile {
			pipe.Pass(line)
			return nil
		}
		f, err := stream.Decode[record.File](line)
		if err != nil || !wanted(f.Path) {
			return err
		}
		if data, err := source.Read(root, f.Path); err != nil {
			p.incomplete(f.Path, fmt.Sprintf("it was not read (%v)", err))
		} else if content, isText := source.Decode(data); isText {
			p.add(f.Path, content)
		}
		return nil
	})
	if err != nil {
		return err
	}
	p.follow()
	for _, r := range p.records() {
		pipe.Emit(r)
	}
	return pipe.Close()
}

func (p *program) records() (records []record.Record) {
	endpoints, routing := p.cover()
	for _, e := range endpoints {
		records = append(records, e)
		if rule, reported := rules[e.Status]; reported {
			records = append(records, finding(rule, e))
		}
	}
	for _, d := range p.diagnostics {
		records = append(records, d)
	}
	return append(records, routing)
}

var rules = map[string]record.Finding{
	record.EndpointUntested: {Level: record.LevelWarning, Title: "An endpoint has no test", Help: "Add a test that requests it."},
	record.EndpointSkipped:  {Level: record.LevelWarning, Title: "An endpoint's tests may never run", Help: "Make sure that one of them runs in CI."},
	record.EndpointMockOnly: {Level: record.LevelWarning, Title: "An endpoint is tested without a live database", Help: "Run one of its tests against the real database."},
	record.EndpointUnknown:  {Level: record.LevelNote, Title: "An endpoint's coverage is not known", Help: "Check it by hand."},
}

func finding(rule record.Finding, e record.Endpoint) record.Finding {
	rule.Check, rule.Rule, rule.Path, rule.Lines = "gaps", e.Status, e.Path, record.Span{e.Line, e.Line}
	rule.Message = fmt.Sprintf("%s %s: %s", e.Method, e.Route, e.Reason)
	rule.Fingerprint = record.Fingerprint(rule.Check, e.Path, e.Method, e.Route)
	for _, r := range e.Requests {
		rule.Related = append(rule.Related, record.Related{Path: r.Path, Lines: record.Span{r.Line, r.Line}, Message: r.Method + " " + r.URL})
	}
	return rule
}
