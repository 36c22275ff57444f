package mcpserver

import (
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/judging"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/record"
)

type feedback struct {
	NodeID         string   `json:"node_id" jsonschema:"A hit's id, or a file's path"`
	Signal         string   `json:"signal" jsonschema:"positive or negative"`
	ContextNodeIDs []string `json:"context_node_ids,omitempty" jsonschema:"What it was useful together with"`
	common
}

type judged struct {
	Enabled        bool     `json:"enabled"`
	Signal         string   `json:"signal"`
	NodeID         string   `json:"node_id"`
	ReinforcedWith []string `json:"reinforced_with,omitempty"`
	Query          string   `json:"query,omitempty"`
	Note           string   `json:"note,omitempty"`
}

func (a *feedback) answer(c *call) (any, error) {
	verdict, known := map[string]string{"positive": record.Good, "negative": record.Bad}[a.Signal]
	if !known {
		return nil, serving.Invalid(`"signal" must be positive or negative`)
	}
	if err := required("node_id", a.NodeID); err != nil {
		return nil, err
	}
	result := judged{Signal: a.Signal, NodeID: a.NodeID}
	if setting := indexing.NotLearning(c.project); setting != "" {
		result.Note = "nothing was changed, because of " + setting
		return result, nil
	}
	flags := []string{"--node=" + a.NodeID}
	if verdict == record.Good {
		result.ReinforcedWith = a.ContextNodeIDs
	}
	flags = append(flags, pipeline.Repeat("--with", result.ReinforcedWith)...)
	var changed record.Feedback
	err := c.run(&changed, judging.Feedback, flags, verdict, c.project.Root)
	if result.Enabled, result.Query = true, changed.Query; len(changed.Files)+changed.Edges == 0 {
		result.Note = "nothing was changed: the last answer did not hold this node; give its file's path, or context_node_ids"
	}
	return result, err
}
