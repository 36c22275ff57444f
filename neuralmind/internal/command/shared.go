package command

import (
	"errors"
	"slices"

	"neuralmind/neuralmind/internal/pipeline"
)

// ReadShared says whether the team's shared index stands in for the project's own in the pipelines that follow.
func (s *Session) ReadShared(shared bool) { s.shared = shared }

// ReadsShared reports whether it does.
func (s *Session) ReadsShared() bool { return s.shared }

// routed swaps the shared index in. Only "snapshot publish" may write to it, whatever the role allows.
func (s *Session) routed(p pipeline.Pipeline) (pipeline.Pipeline, error) {
	if !s.shared {
		return p, nil
	}
	p.Stages = slices.Clone(p.Stages)
	for i, stage := range p.Stages {
		if stage.Tool != pipeline.Index {
			continue
		}
		if stage.Args[0] == "write" {
			return p, errors.New(`this needs an index of the project's own; run "neuralmind snapshot pull" or "neuralmind build"`)
		}
		p.Stages[i].Tool = pipeline.SharedIndex
	}
	return p, nil
}
