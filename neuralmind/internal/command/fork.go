package command

import (
	"io"
	"maps"

	"neuralmind/neuralmind/internal/policy"
	"neuralmind/schema/project"
)

// Fork returns a session for a plan that runs at the same time as this one's.
// It shows no progress, and collects diagnostics of its own.
func (s *Session) Fork() *Session {
	fork := *s
	fork.Progress, fork.Diagnostics, fork.muted = newProgress(io.Discard, true), nil, maps.Clone(s.muted)
	return &fork
}

// Looking is [Session.Fork] for a pipeline that changes nothing, and so may run even while the others are only printed.
func (s *Session) Looking() *Session {
	fork := s.Fork()
	fork.script = nil
	return fork
}

// Aside is [Session.Fork] for the same command in one of several projects, which its own policy admits and its own log records.
func (s *Session) Aside(p project.Project) *Session {
	fork := s.Fork()
	fork.visit.logged = s.visit.project.Root == p.Root // a server logs the call there itself
	return fork
}

// Confined reports whether the session may open only one project.
func (s *Session) Confined() bool { return s.confined }

// Served reports whether the command came through a server, whose client stands in a folder of its own.
func (s *Session) Served() bool { return s.visit.call.Door != policy.CommandLine }
