package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/checking"
	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Gaps declares the command.
var Gaps = cli.Verb{
	Name:    "gaps",
	Usage:   "[PATH]",
	Summary: "Find untested HTTP endpoints, or the narrow bridges in the code",
	Details: `
Lists the endpoints that have no test, or are tested only behind a skip or without
a live database. It reads Express, Flask, FastAPI, gin, chi and net/http.

With --structural, a gap has few neighbours, yet many of the shortest paths between
communities run through it. Its score is its betweenness divided by one more than
its neighbours.`,
	Example: "neuralmind gaps\nneuralmind gaps --sarif > gaps.sarif\nneuralmind gaps --structural\nneuralmind gaps --structural --community 3 --top-k 5 --json",
	New:     command.New[gaps],
}

// defaultTopK is the default of --top-k.
const defaultTopK = 20

type gaps struct {
	Structural bool    `long:"structural" description:"Find gaps in the graph, not in the tests"`
	TopK       int     `short:"n" long:"top-k" also:"limit" value-name:"N" default:"20" description:"The most gaps to report"`
	Threshold  float64 `long:"threshold" value-name:"SCORE" description:"The lowest gap score to report"`
	Community  *int    `long:"community" value-name:"ID" description:"Only the gaps that touch this community"`
	checking.Format
	indexing.Reader
	command.WithPath
}

type gapsView struct {
	Gaps []record.Gap `json:"gaps"`
	record.Analyzed
	// CommunityNames is indexed by community id.
	CommunityNames []string `json:"community_names"`
	Stale          []string `json:"stale,omitempty"`

	threshold float64
}

func (c *gaps) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if !c.Structural {
		if c.Threshold != 0 || c.Community != nil || c.TopK != defaultTopK {
			return nil, cli.Usagef("--top-k, --threshold and --community are for the graph; add --structural")
		}
		return c.endpoints(ctx, s)
	}
	options, err := c.options()
	if err != nil {
		return nil, err
	}
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	records, err := c.Read(ctx, s, analysed(s, options))
	if failure, unknown := pipeline.FailedWith(err, cli.ExitNotFound); unknown {
		return nil, errors.New(failure.LastWords)
	}
	if err != nil {
		return nil, err
	}
	found, gapsErr := command.All[record.Gap](records)
	communities, communitiesErr := command.All[record.Community](records)
	analyzed, analyzedErr := command.Last[record.Analyzed](records)
	view := &gapsView{Gaps: append([]record.Gap{}, found...), Analyzed: analyzed, Stale: c.Stale, threshold: c.Threshold}
	for _, community := range communities {
		view.CommunityNames = append(view.CommunityNames, community.Name)
	}
	return view, errors.Join(gapsErr, communitiesErr, analyzedErr)
}

func (c *gaps) options() ([]string, error) {
	switch {
	case c.SARIF:
		return nil, cli.Usagef("--sarif is for endpoints; leave out --structural, or use --json")
	case c.TopK < 1:
		return nil, cli.Usagef("--top-k is %d; give 1 or more", c.TopK)
	case c.Threshold < 0 || math.IsNaN(c.Threshold):
		return nil, cli.Usagef("--threshold is %v; give 0 or more", c.Threshold)
	}
	options := []string{"--drop-graph", "--gaps", fmt.Sprint("--top-k=", c.TopK), fmt.Sprint("--threshold=", c.Threshold)}
	if c.Community != nil {
		options = append(options, fmt.Sprint("--community=", *c.Community))
	}
	return options, nil
}

func (v *gapsView) Text(w *strings.Builder) {
	if len(v.Gaps) == 0 {
		w.WriteString("No structural gaps found")
		if v.threshold > 0 {
			fmt.Fprintf(w, " with a score of %v or more; scores are seldom over 0.05", v.threshold)
		}
		w.WriteString(".\n")
		return
	}
	w.WriteString("Rank  Score     Node\n")
	var named []int
	for i, gap := range v.Gaps {
		ids := strings.ReplaceAll(strings.Trim(fmt.Sprint(gap.Communities), "[]"), " ", ", ")
		fmt.Fprintf(w, "%4d  %.6f  %s:%d %s (communities %s)\n", i+1, gap.Score, gap.Path, gap.Line, gap.NodeName, ids)
		named = append(named, gap.Communities...)
	}
	w.WriteString("\nCommunities\n")
	for id, name := range v.CommunityNames {
		if slices.Contains(named, id) {
			fmt.Fprintf(w, "%4d  %s\n", id, name)
		}
	}
	if v.Sampled {
		w.WriteString("\nThe graph is large, so the scores are estimated from a sample.\n")
	}
}
