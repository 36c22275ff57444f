package hooks

import (
	"context"
	"errors"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

// shellGuard is the action that comes before a shell command.
const shellGuard = "shell-guard"

// applyRules gives the core rules, the warning of a full context, or the ruling on a shell command.
func (c *call) applyRules(ctx context.Context, s *command.Session) (said speech, err error) {
	if !c.agent.Guarded {
		return said, nil
	}
	input := []record.Record{c.agent, c.proposal}
	if len(c.events) > 0 {
		input[1] = c.events[0]
	}
	records, err := s.Run(ctx, pipeline.Pipeline{Input: s.Request(input...), Stages: []pipeline.Stage{pipeline.Hook.With("guard")}})
	rulings, rulingsErr := command.All[record.Ruling](records)
	contexts, contextsErr := command.All[record.Context](records)
	for _, ruling := range rulings {
		said.records = append(said.records, ruling)
	}
	for _, block := range contexts {
		said.records = append(said.records, block)
	}
	return said, errors.Join(err, rulingsErr, contextsErr)
}
