package mcpserver

import (
	"errors"
	"strings"

	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/reviewing"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/cli"
)

const maxAtRisk = 50

type review struct {
	ChangedFiles []string `json:"changed_files,omitempty" jsonschema:"Default: all uncommitted changes"`
	Base         string   `json:"base,omitempty" jsonschema:"A commit or branch to compare with"`
	TopK         *int     `json:"top_k,omitempty"`
	places
	common
}

type reviewResult struct {
	reviewing.View
	// Available is always true, since the graph answers where there is no memory.
	Available bool   `json:"synapse_graph_available"`
	Freshness string `json:"freshness,omitempty"`
}

func (a *review) answer(c *call) (any, error) {
	flags := append(flag("top-k", a.TopK, maxAtRisk), "--base="+a.Base)
	flags = append(flags, pipeline.Repeat("--file", a.ChangedFiles)...)
	result := reviewResult{Available: true}
	err := c.run(&result, reviewing.Review, append(flags, a.flags()...), c.project.Root)
	if usage, ok := errors.AsType[*cli.ExitError](err); ok && usage.Code == cli.ExitUsage {
		return nil, serving.Invalid("%s", strings.NewReplacer("--file", `"changed_files"`, "--base", `"base"`).Replace(err.Error()))
	}
	result.Freshness = c.freshness()
	return result, err
}
