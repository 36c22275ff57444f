package mcpserver

import (
	"encoding/json"

	"neuralmind/neuralmind/internal/learned"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/neuralmind/internal/tending"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const maxAssociations = 50

// enabled runs a command, and adds the key that the Python NeuralMind's memory tools have.
func (c *call) enabled(verb cli.Verb, flags []string, words ...string) (any, error) {
	result := passed{"enabled": json.RawMessage("true")}
	err := c.run(&result, verb, flags, append([]string{c.project.Root}, words...)...)
	if warning := c.freshness(); warning != "" && err == nil {
		result["freshness"], err = json.Marshal(warning)
	}
	return result, err
}

type synapticNeighbors struct {
	Query string `json:"query" jsonschema:"A question, or a name"`
	Depth *int   `json:"depth,omitempty" jsonschema:"Hops, default 2"`
	TopK  *int   `json:"top_k,omitempty" jsonschema:"Default 10"`
	common
}

func (a *synapticNeighbors) answer(c *call) (any, error) {
	if err := required("query", a.Query); err != nil {
		return nil, err
	}
	return c.enabled(tending.Neighbors, append(flag("depth", a.Depth, maxDepth), flag("top-k", a.TopK, maxAssociations)...), a.Query)
}

type nextLikely struct {
	FromNode string `json:"from_node" jsonschema:"A file's path or a node id"`
	TopK     *int   `json:"top_k,omitempty" jsonschema:"Default 5"`
	common
}

func (a *nextLikely) answer(c *call) (any, error) {
	if err := required("from_node", a.FromNode); err != nil {
		return nil, err
	}
	if a.TopK != nil && *a.TopK < 1 {
		return nil, serving.Invalid(`"top_k" must be at least 1`)
	}
	return c.enabled(tending.Next, flag("n", a.TopK, maxAssociations), a.FromNode)
}

type synapseStats struct{ common }

func (*synapseStats) answer(c *call) (any, error) { return c.enabled(learned.SynapseStats, nil) }

type synapsePage struct{ common }

func (*synapsePage) answer(c *call) (any, error) { return c.enabled(tending.Page, nil) }

type synapseDecay struct{ common }

type decayed struct {
	Enabled              bool   `json:"enabled"`
	Pruned               int    `json:"pruned"`
	Remaining            int    `json:"remaining"`
	PrunedTransitions    int    `json:"pruned_transitions"`
	RemainingTransitions int    `json:"remaining_transitions"`
	Skipped              string `json:"skipped,omitempty"`
}

func (*synapseDecay) answer(c *call) (any, error) {
	var t record.Tended
	err := c.run(&t, tending.CognitionLoop, nil, c.project.Root)
	return decayed{true, t.EdgesPruned, t.EdgesRemaining, t.TransitionsPruned, t.TransitionsRemaining, t.Skipped}, err
}
