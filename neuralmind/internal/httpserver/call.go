package httpserver

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"slices"
	"time"

	"github.com/jessevdk/go-flags"

	"neuralmind/neuralmind/internal/asking"
	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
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
		view, err := s.call(r.Context(), route.verb, args...)
		if envelope, ok := view.(asking.Envelope); ok && route.declines && envelope.Results == nil {
			err = serving.Fail(codeNoAnswer, "%s", envelope.Error)
		}
		return view, err
	}), route.methods()...)
}

// call runs a command on the project. A command that fails may still have a view.
func (s *server) call(ctx context.Context, verb cli.Verb, args ...string) (any, error) {
	fixed := []string{"--json"}
	if hasFlag(verb, "project-path") {
		fixed = append(fixed, "--project-path="+s.project.Root) // or a file could choose the project that holds it
	}
	args = append(fixed, args...)
	view, err := s.inTurn(ctx, func(session *command.Session) (any, error) { return command.Call(ctx, session, verb, args) })
	if exit, ok := errors.AsType[*cli.ExitError](err); ok && exit.Err == nil && view != nil {
		return view, nil // the view is the verdict, such as that the index is stale
	}
	if hasFlag(verb, "no-learn") { // as every command that reads the index has
		err = serving.BlameMissingIndex(s.project, err)
	}
	if err != nil && serving.AsFailure(err).Code == serving.CodeStorage && !isBreakage(err) {
		err = serving.Fail(codeNoAnswer, "%v", err)
	}
	return view, err
}

func hasFlag(verb cli.Verb, name string) bool {
	return slices.ContainsFunc(verb.Options(), func(o *flags.Option) bool { return o.LongName == name })
}

// isBreakage tells a stage or file that failed from a command that declined, such as for an ambiguous name.
func isBreakage(err error) bool {
	exit, exited := errors.AsType[*cli.ExitError](err)
	return errors.As(err, new(*pipeline.Failure)) || errors.As(err, new(*fs.PathError)) || exited && exit.Code >= cli.ExitDamaged
}

// callFor is [server.call] for a result that is put to use here.
func callFor[Result any](ctx context.Context, s *server, verb cli.Verb, args ...string) (result Result, err error) {
	view, err := s.call(ctx, verb, args...)
	if err == nil {
		err = convert(view, &result)
	}
	return result, err
}

// inTurn waits until fewer than maxRunning commands run.
func (s *server) inTurn(ctx context.Context, job func(*command.Session) (any, error)) (any, error) {
	select {
	case s.running <- struct{}{}:
		defer func() { <-s.running }()
		return s.sessions.Use(s.project, callOf(ctx), s.confined(job))
	case <-time.After(queueLimit):
		return nil, serving.Fail(codeBusy, "%d commands have been running for %v; try again", maxRunning, queueLimit)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *server) confined(job func(*command.Session) (any, error)) func(*command.Session) (any, error) {
	return func(session *command.Session) (any, error) {
		session.Confine(s.project)
		return job(session)
	}
}
