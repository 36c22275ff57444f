// Package hooks holds the command that coding agents call as they work, and
// those that show what it kept.
package hooks

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
)

// drainPatience is how long a payload that is not wanted may take to arrive.
const drainPatience = 200 * time.Millisecond

// Hook declares the command. It must be run through [Enter].
var Hook = cli.Verb{
	Name:    "_hook",
	Hidden:  true,
	Usage:   "ACTION",
	Summary: "Answer one hook of a coding agent",
	Details: `
Reads the agent's payload, and prints a reply or nothing. It always exits 0, and
writes its problems to .neuralmind/hook.log. "nm-hook decode --help" lists the actions.`,
	Example: `echo '{"session_id":"s1","prompt":"where are retries limited?"}' | neuralmind _hook prompt-submit`,
	New:     func() cli.Command { return new(hook) },
}

type hook struct {
	Agent string                  `long:"agent" value-name:"NAME" description:"claude, codex, cursor, gemini or hermes; by default the payload tells"`
	Args  struct{ Action string } `positional-args:"yes"`
}

// Enter runs the command, and keeps to itself whatever goes wrong: agents take
// exit code 2, which bad flags and panics give, as an order to block the user.
func Enter(args []string, std cli.IO) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // an agent that stopped listening
	debug.SetTraceback("crash")                             // what cannot be recovered from then ends by a signal
	var complaint strings.Builder
	err := guard(func() error {
		tool := cli.Tool{Name: "neuralmind", Verbs: []cli.Verb{Hook}}
		if tool.Run(context.Background(), args, cli.IO{In: std.In, Out: std.Out, Err: &complaint}) == 0 {
			return nil
		}
		drain(std.In)
		return errors.New(complaint.String())
	})
	new(journal).note(Hook.Name, err)
}

// guard turns a panic into an error.
func guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// drain spares the agent a broken pipe.
func drain(in io.Reader) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, _ = io.Copy(io.Discard, in) // it is not wanted anyway
	}()
	select {
	case <-done:
	case <-time.After(drainPatience):
	}
}

func (h *hook) Run(ctx context.Context, std cli.IO) error {
	limit, wanted := deadline(h.Args.Action)
	if !wanted {
		drain(std.In)
		return nil
	}
	session, err := command.NewSession(std, command.Common{NoProgress: true})
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	c := &call{hook: *h, std: std, session: session}
	done := make(chan error, 1)
	go func() { done <- guard(func() error { return c.answer(ctx, limit) }) }()
	select {
	case err = <-done:
	case <-time.After(limit): // pipelines end before this, so the file system must be hanging
		err = fmt.Errorf("gave up after %v", limit)
	}
	c.note(err)
	return nil
}
