// Package serving is what the MCP and HTTP servers share: sessions that answer
// quickly, the codes of errors, and the check of a token.
package serving

import (
	"io"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/policy"
	"neuralmind/neuralmind/internal/warm"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
)

// Sessions gives each call a session, with a warm embedder and stages that are already started.
type Sessions struct {
	embedder *warm.Embedder
	spares   pipeline.Spares
}

// NewSessions starts to load the model. A setting that does not load is reported by each call.
func NewSessions() *Sessions {
	s := new(Sessions)
	if session, err := quietSession(); err == nil && indexing.DefaultVectors().InUse() {
		s.embedder = &warm.Embedder{Tools: session.Tools}
		go s.embedder.Load()
	}
	return s
}

func quietSession() (*command.Session, error) {
	return command.NewSession(cli.IO{Out: io.Discard, Err: io.Discard}, command.Common{})
}

// Use runs one call about a project, if the policy allows it, and logs it either way.
func (s *Sessions) Use(p project.Project, call policy.Call, job func(*command.Session) (any, error)) (any, error) {
	return s.Own(func(session *command.Session) (any, error) {
		policy.Discover(p)
		if err := session.Receive(p, call); err != nil {
			return nil, err
		}
		answer, err := job(session)
		session.LogOutcome(err)
		return answer, err
	})
}

// Own runs work of the server's own, which is no client's call.
func (s *Sessions) Own(job func(*command.Session) (any, error)) (any, error) {
	session, err := quietSession()
	if err != nil {
		return nil, err
	}
	session.Tools.Spares = &s.spares
	defer s.spares.Refill()
	if s.embedder != nil {
		session.Embedder = s.embedder
	}
	return job(session)
}

// Close ends the processes that wait for calls.
func (s *Sessions) Close() {
	if s.embedder != nil {
		s.embedder.Close()
	}
	s.spares.Close()
}
