package mcpserver

import (
	"encoding/json"

	"neuralmind/neuralmind/internal/checkup"
	"neuralmind/neuralmind/internal/indexing"
)

// maxPaths is how many files a health report names of each kind.
const maxPaths = 20

// passed is a command's JSON, which these tools hand on with few changes.
type passed map[string]json.RawMessage

type build struct {
	Force bool `json:"force,omitempty" jsonschema:"Parse and embed everything again"`
	common
}

func (a *build) answer(c *call) (any, error) {
	var flags []string
	if a.Force {
		flags = []string{"--force"}
	}
	var result passed
	err := c.run(&result, indexing.Build, flags, c.project.Root)
	delete(result, "diagnostics") // there may be one for every file
	return result, err
}

type stats struct{ common }

func (*stats) answer(c *call) (any, error) {
	var result passed
	err := c.run(&result, indexing.Stats, nil, c.project.Root)
	return result, err
}

type health struct{ common }

type healthResult struct {
	Status        string          `json:"status"`
	Healthy       bool            `json:"healthy"`
	ExitCode      int             `json:"exit_code"`
	Message       string          `json:"message"`
	Freshness     *drift          `json:"freshness"`
	IndexAgeHours float64         `json:"index_age_hours"`
	NodeCount     int             `json:"node_count"`
	DiskMB        float64         `json:"disk_mb"`
	SynapseEdges  json.RawMessage `json:"synapse_edges,omitempty"`
	MemoryProblem string          `json:"memory_problem,omitempty"`
}

// drift names only the first files of each kind. The message counts them all.
type drift struct {
	Status        string   `json:"status"`
	Missing       []string `json:"missing_from_graph"`
	Gone          []string `json:"gone_from_disk"`
	Changed       []string `json:"changed_since_graph"`
	BehindSeconds *float64 `json:"behind_seconds"`
}

func (*health) answer(c *call) (any, error) {
	var found struct {
		healthResult
		Index struct {
			NodeCount int     `json:"node_count"`
			AgeHours  float64 `json:"age_hours"`
		} `json:"index"`
		DiskUsageMB float64 `json:"disk_usage_mb"`
	}
	if err := c.run(&found, checkup.Health, nil, c.project.Root); found.Status == "" {
		return nil, err // a stale index is an answer, not a failure
	}
	result := found.healthResult
	result.IndexAgeHours, result.NodeCount, result.DiskMB = found.Index.AgeHours, found.Index.NodeCount, found.DiskUsageMB
	if d := result.Freshness; d != nil {
		for _, paths := range []*[]string{&d.Missing, &d.Gone, &d.Changed} {
			*paths, _ = pageOf(*paths, 0, maxPaths)
		}
	}
	return result, nil
}
