package hooks

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/policy"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// The shares of the deadline, in percent, by which jobs are stopped, are given up on, and the reply must be done.
const (
	workShare   = 80
	gatherShare = 85
	replyShare  = 95
)

// errIdle means that a payload asks for nothing, or is about a project that was never built.
var errIdle = errors.New("nothing to do")

// call is one hook being answered.
type call struct {
	hook
	std     cli.IO
	session *command.Session
	journal journal

	agent  record.Hook
	events []record.Event
	// proposal is the shell command that is about to run, if any.
	proposal record.Proposal
}

func (c *call) note(err error) { c.journal.note(c.Args.Action, err) }

// answer records the payload's events and, whatever becomes of that, looks for something to say.
func (c *call) answer(ctx context.Context, limit time.Duration) error {
	late := fmt.Errorf("not done within the deadline of %v", limit)
	work, stopWork := context.WithTimeoutCause(ctx, limit*workShare/100, late)
	defer stopWork()
	waiting, stopWaiting := context.WithTimeout(ctx, limit*gatherShare/100)
	defer stopWaiting()
	ctx, stop := context.WithTimeoutCause(ctx, limit*replyShare/100, late)
	defer stop()

	// The recorder starts beside the decoder, and waits for its input.
	var decoded bytes.Buffer
	var decodeErr error
	ready := make(chan struct{})
	recorded := c.start(work, func(_ *call, ctx context.Context, s *command.Session) (speech, error) {
		if c.Args.Action == "stale-guard" || c.Args.Action == shellGuard { // nothing has happened yet
			return speech{}, nil
		}
		return observe(ctx, s, &decoded, func() error {
			if <-ready; decodeErr != nil {
				return errIdle
			}
			return nil
		})
	})
	decodeErr = guard(func() error { return c.decode(work, &decoded) })
	close(ready)
	if decodeErr != nil {
		<-recorded
		return decodeErr
	}
	var running []<-chan speech
	for _, job := range jobs {
		running = append(running, c.start(work, job))
	}
	return c.reply(ctx, gather(waiting, append(running, recorded))...)
}

// decode reads the payload, opens its project, and copies its records to decoded.
func (c *call) decode(ctx context.Context, decoded *bytes.Buffer) error {
	stage := pipeline.Hook.With("decode", c.Args.Action).
		Option("--agent", c.Agent).
		If(settings.Own(settings.TrimOutput).On(), "--trim")
	records, err := c.session.Run(ctx, pipeline.Pipeline{Source: c.std.In, Stages: []pipeline.Stage{stage}})
	if err != nil {
		return err
	}
	header, headerErr := command.Last[record.Stream](records)
	var agentErr, eventsErr, proposalErr error
	c.agent, agentErr = command.Last[record.Hook](records)
	c.events, eventsErr = command.All[record.Event](records)
	c.proposal, proposalErr = command.Last[record.Proposal](records)
	openErr := c.session.Open(header.Root)
	if errors.As(openErr, new(*policy.Refusal)) { // the audit log has it
		if c.Args.Action == shellGuard { // a repository's policy must not switch the user's redirects off
			return errors.Join(agentErr, proposalErr)
		}
		return errIdle
	}
	if err := errors.Join(headerErr, agentErr, eventsErr, proposalErr, openErr); err != nil {
		return err
	}
	p := c.session.Project
	c.journal.open(p)
	if p.ID() != "" && !p.Built() && p.Git != nil && p.Git.IsLinkedWorktree() {
		p.Seed() // agents make worktrees as they go, and nobody is there to build them
	}
	if err := c.joinShared(ctx); err != nil {
		return err
	}
	hasOutput := slices.ContainsFunc(records, func(line stream.Line) bool { return line.Type == record.TypeOutput })
	if !adopted(p) || len(c.events) == 0 && !hasOutput && !c.agent.Guarded {
		return errIdle
	}
	c.note(c.markEdits())
	_, err = decoded.ReadFrom(records.Reader())
	return err
}

func (c *call) markEdits() error {
	var paths []string
	for _, event := range c.events {
		if event.Kind == record.EventEdit {
			paths = append(paths, event.Path)
		}
	}
	if len(paths) == 0 {
		return nil
	}
	return c.session.Project.Mark(paths...)
}

func observe(ctx context.Context, s *command.Session, decoded *bytes.Buffer, ready func() error) (said speech, err error) {
	if !learning(s) {
		return said, nil
	}
	records, err := s.RunAfter(ctx, ready, pipeline.Pipeline{Source: decoded, Stages: []pipeline.Stage{observeStage()}})
	if err != nil {
		return said, err
	}
	replacements, err := command.All[record.Replacement](records)
	for _, replacement := range replacements {
		said.records = append(said.records, replacement)
	}
	return said, err
}

func (c *call) reply(ctx context.Context, speeches ...speech) error {
	records := []record.Record{c.agent}
	for _, said := range speeches {
		records = append(records, said.records...)
	}
	if len(records) == 1 {
		return nil
	}
	reply, err := command.RunFor[record.Reply](ctx, c.session, pipeline.Pipeline{
		Input: c.session.Request(records...), Stages: []pipeline.Stage{pipeline.Hook.With("encode")},
	})
	if err != nil || reply.Text == "" {
		return err
	}
	if _, err := fmt.Fprintln(c.std.Out, reply.Text); err != nil {
		return err
	}
	for _, said := range speeches {
		if said.sent != nil {
			err = errors.Join(err, said.sent(ctx))
		}
	}
	return err
}
