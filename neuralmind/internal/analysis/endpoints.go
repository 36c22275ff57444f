package analysis

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

// maxUnknownShown is how many unknown requests people are shown. JSON has them all.
const maxUnknownShown = 10

type endpointsView struct {
	record.Routing
	// Counts is the number of endpoints with each status.
	Counts      map[string]int      `json:"counts"`
	Endpoints   []record.Endpoint   `json:"endpoints"`
	Diagnostics []record.Diagnostic `json:"diagnostics,omitempty"`
}

// endpoints reads the working tree, and needs no index.
func (c *gaps) endpoints(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	_, records, err := c.Gather(ctx, s, "gaps", pipeline.Of(pipeline.Graph.With("files", s.Project.Root), pipeline.Graph.With("routes")))
	if err != nil {
		return nil, err
	}
	found, endpointsErr := command.All[record.Endpoint](records)
	routing, routingErr := command.Last[record.Routing](records)
	if err := errors.Join(endpointsErr, routingErr); err != nil {
		return nil, err
	}
	view := &endpointsView{routing, map[string]int{}, append([]record.Endpoint{}, found...), s.Told()}
	for _, e := range found {
		view.Counts[e.Status]++
	}
	return c.Shown(records, view)
}

var sections = []struct{ status, heading string }{
	{record.EndpointMockOnly, "Tested without a live database"},
	{record.EndpointSkipped, "Tested only behind a skip"},
	{record.EndpointUntested, "Endpoints with no tests"},
	{record.EndpointUnknown, "Not known"},
	{record.EndpointLive, "Live-covered"},
	{record.EndpointTested, "Tested"},
}

func (v *endpointsView) Text(w *strings.Builder) {
	if len(v.Endpoints) == 0 {
		w.WriteString("No endpoints found. Only those of Express, Flask, FastAPI, gin, chi and net/http can be read.\n")
		return
	}
	fmt.Fprintf(w, "%s (%s): %s\n", command.Plural(len(v.Endpoints), "endpoint"), strings.Join(v.Frameworks, ", "), command.Tally(v.Counts))
	width := 0
	for _, e := range v.Endpoints {
		width = max(width, len([]rune(e.Route)))
	}
	for _, section := range sections {
		if v.Counts[section.status] > 0 {
			fmt.Fprintf(w, "\n%s:\n", section.heading)
		}
		for _, e := range v.Endpoints {
			if e.Status == section.status {
				fmt.Fprintf(w, "  %-7s %-*s  %s:%d%s\n", e.Method, width, e.Route, e.Path, e.Line, remark(e))
			}
		}
	}
	v.unknownRequests(w)
}

func remark(e record.Endpoint) (text string) {
	if e.Tests > 0 {
		text = "  " + command.Plural(e.Tests, "test")
	}
	if e.Status == record.EndpointMockOnly || e.Status == record.EndpointUnknown {
		text += "  (" + e.Reason + ")"
	}
	return text
}

func (v *endpointsView) unknownRequests(w *strings.Builder) {
	if len(v.UnknownRequests) == 0 {
		return
	}
	fmt.Fprintf(w, "\n%s could not be placed, and may cover more than is shown:\n", command.Plural(len(v.UnknownRequests), "test request"))
	for i, r := range v.UnknownRequests {
		if i == maxUnknownShown {
			w.WriteString("  --json lists the rest\n")
			break
		}
		fmt.Fprintf(w, "  %-7s %s  %s:%d\n", r.Method, r.URL, r.Path, r.Line)
	}
}
