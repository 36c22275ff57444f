package checkup

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/learned"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Health declares the command.
var Health = cli.Verb{
	Name:    "health",
	Usage:   "[PATH]",
	Summary: "Check that the index is whole and matches the files",
	Details: `
Exits 0 if it does, or has lagged for less than --stale-after; 1 if it is stale
or damaged; 2 if there is none. It never updates the index.`,
	Example: "neuralmind health || neuralmind build",
	New:     command.New[health],
}

type health struct {
	allowance
	command.WithPath
}

var exitCodes = map[string]int{healthy: 0, catchingUp: 0, stale: 1, unknown: 1, noIndex: 2}

type healthView struct {
	Status   string `json:"status"`
	Healthy  bool   `json:"healthy"`
	ExitCode int    `json:"exit_code"`
	Message  string `json:"message"`
	*healthDetails
}

type healthDetails struct {
	Index struct {
		Path      string  `json:"path"`
		NodeCount int     `json:"node_count"`
		LastBuild float64 `json:"last_build"`
		AgeHours  float64 `json:"age_hours"`
		Stale     bool    `json:"stale"`
	} `json:"index"`
	Freshness         freshness      `json:"freshness"`
	StaleAfterSeconds *float64       `json:"stale_after_seconds"`
	StaleAfterInvalid *string        `json:"stale_after_invalid"`
	BehindSeconds     *float64       `json:"behind_seconds"`
	DiskUsageMB       float64        `json:"disk_usage_mb"`
	SynapseEdges      int            `json:"synapse_edges"`
	History           record.History `json:"history"`
	// MemoryProblem leaves the status alone, which is the index's.
	MemoryProblem string               `json:"memory_problem,omitempty"`
	Vectors       indexing.VectorState `json:"vectors"`
}

func (c *health) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	remembered := learned.Start(ctx, s, "--brief")
	state, err := c.examine(ctx, s)
	memory := remembered()
	if err != nil || s.Printing() {
		return nil, err
	}
	view := &healthView{Status: state.status, ExitCode: exitCodes[state.status], Message: state.describe()}
	if state.problem == "" {
		view.healthDetails = state.details()
		view.SynapseEdges, view.History, view.MemoryProblem = memory.Synapses.Edges, memory.History, memory.Problem
	}
	if view.Healthy = view.ExitCode == 0; !view.Healthy {
		return view, cli.Exit(view.ExitCode)
	}
	return view, nil
}

func (c *condition) details() *healthDetails {
	d := &healthDetails{Freshness: c.freshness, BehindSeconds: c.freshness.BehindSeconds, DiskUsageMB: megabytes(c.summary.DiskBytes)}
	d.Vectors = c.summary.Vectors
	d.Index.Path, d.Index.NodeCount, d.Index.Stale = c.summary.DBPath, c.summary.Nodes(), c.status != healthy
	d.Index.LastBuild, d.Index.AgeHours = command.UnixSeconds(c.summary.BuiltAt), hoursSince(c.summary.BuiltAt)
	if c.limit > 0 {
		d.StaleAfterSeconds = new(c.limit.Seconds())
	}
	if c.badLimit != "" {
		d.StaleAfterInvalid = &c.badLimit
	}
	return d
}

func (v *healthView) Text(w *strings.Builder) {
	fmt.Fprintf(w, "%s: %s\n", strings.ReplaceAll(v.Status, "_", " "), v.Message)
	if v.healthDetails != nil && v.Vectors.Budget > 0 {
		fmt.Fprintf(w, "Vectors: %s\n", v.Vectors.Describe())
	}
	if v.healthDetails != nil && v.MemoryProblem != "" {
		fmt.Fprintf(w, "The memory cannot be read: %s\n", v.MemoryProblem)
	}
}

func hoursSince(t time.Time) float64 { return command.Round(time.Since(t).Hours(), 2) }

func megabytes(bytes int64) float64 { return math.Round(float64(bytes)/1e4) / 100 }
