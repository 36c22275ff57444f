package command

import (
	"io"
	"maps"
)

// Fork returns a session for a plan that runs at the same time as this one's.
// It shows no progress, and collects diagnostics of its own.
func (s *Session) Fork() *Session {
	fork := *s
	fork.Progress, fork.Diagnostics, fork.muted = newProgress(io.Discard, true), nil, maps.Clone(s.muted)
	return &fork
}
