package httpserver

import (
	"context"
	"errors"
	"net/http"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/cli"
)

const (
	// maxRunning bounds the processes that requests start.
	maxRunning = 8
	// queueLimit is how long a request waits for its turn.
	queueLimit = 30 * time.Second
)

// answer returns the handler of a command's route.
func (s *server) answer(route route) http.Handler {
	parameters := parametersOf(route.verb)
	return only(replying(func(r *http.Request) (any, error) {
		given, err := readValues(r)
		if err != nil {
			return nil, err
		}
		args, err := parameters.commandLine(s.project, given)
		if err != nil {
			return nil, err
		}
		return s.call(r.Context(), route.verb, args...)
	}), route.methods()...)
}

// call runs a command on the project. A command that fails may still have a view.
func (s *server) call(ctx context.Context, verb cli.Verb, args ...string) (any, error) {
	view, err := s.inTurn(ctx, func(session *command.Session) (any, error) { return command.Call(ctx, session, verb, args) })
	if exit, ok := errors.AsType[*cli.ExitError](err); ok && exit.Err == nil && view != nil {
		return view, nil // the view is the verdict, such as that the index is stale
	}
	if err = serving.BlameMissingIndex(s.project, err); err != nil && view != nil && serving.AsFailure(err).Code == serving.CodeStorage {
		err = serving.Fail(codeNoAnswer, "%v", err)
	}
	return view, err
}

// inTurn waits until fewer than maxRunning commands run.
func (s *server) inTurn(ctx context.Context, job func(*command.Session) (any, error)) (any, error) {
	select {
	case s.running <- struct{}{}:
		defer func() { <-s.running }()
		return s.confined(job)
	case <-time.After(queueLimit):
		return nil, serving.Fail(codeBusy, "%d commands have been running for %v; try again", maxRunning, queueLimit)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *server) confined(job func(*command.Session) (any, error)) (any, error) {
	return s.sessions.Use(s.project, func(session *command.Session) (any, error) {
		session.Confine(s.project)
		return job(session)
	})
}
