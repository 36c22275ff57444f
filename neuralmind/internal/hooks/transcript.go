package hooks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/transcripts"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const (
	keepLaterName = "_keep-transcript"
	// smallTranscript is the size, in bytes, up to which keeping one does not hold the agent up.
	smallTranscript = 1 << 20
	// agentsLag is how long an agent's file may be behind its hooks.
	agentsLag = 300 * time.Millisecond
)

// tendTranscripts keeps a session's transcript, or tells a new session of an earlier one.
func (c *call) tendTranscripts(ctx context.Context, s *command.Session) (speech, error) {
	event, ok := c.event(record.EventStart, record.EventCompact, record.EventEnd)
	if !ok || event.Subagent != "" {
		return speech{}, nil
	}
	if _, off := transcripts.Off(s.Project); off {
		return speech{}, nil
	}
	if event.Kind != record.EventStart {
		return speech{}, c.keepTranscript(ctx, s, event)
	}
	if _, err := os.Lstat(s.Project.TranscriptsDir()); err != nil || !c.agent.TakesContext || event.Machine || event.Source == record.SourceCompact {
		return speech{}, nil
	}
	block, err := command.RunFor[record.Context](ctx, s, pipeline.Of(transcripts.Stage(s.Project, "remind", "--session="+event.Session)))
	return saying(block), err
}

// keepTranscript leaves to another process a large file, and what the agent writes after its last hook.
func (c *call) keepTranscript(ctx context.Context, s *command.Session, event record.Event) error {
	info, err := os.Stat(c.agent.Transcript)
	if err != nil || !info.Mode().IsRegular() {
		return nil // the session ended before anything was said
	}
	later := []string{keepLaterName, "--session=" + event.Session}
	if info.Size() <= smallTranscript {
		deadline, _ := ctx.Deadline()
		soon, cancel := context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
		_, err := transcripts.Keep(soon, s, c.agent.Transcript, event.Session)
		if isNoConversation(err) || err == nil && event.Kind != record.EventEnd {
			return nil
		}
		if err == nil {
			later = append(later, fmt.Sprint("--unless-size=", info.Size()))
		}
	}
	self, err := pipeline.Self()
	if err != nil {
		return err
	}
	return pipeline.Detach(exec.Command(self, append(later, s.Project.Root, c.agent.Transcript)...))
}

// isNoConversation reports a file of an unknown format, or one in which nothing was said. Neither is a fault.
func isNoConversation(err error) bool {
	exit, ok := errors.AsType[*cli.ExitError](err)
	return ok && exit.Code == cli.ExitUsage
}

// KeepLater is the low-priority process that keeps what a hook did not wait for.
var KeepLater = cli.Verb{
	Name:    keepLaterName,
	Hidden:  true,
	Usage:   "PATH FILE",
	Summary: "Keep a transcript, once the agent has had a moment to finish writing it",
	Example: "neuralmind _keep-transcript . session.jsonl",
	New:     command.New[keepLater],
}

type keepLater struct {
	Session    string `long:"session" value-name:"ID" description:"The id to keep it under"`
	UnlessSize int64  `long:"unless-size" value-name:"BYTES" description:"Do nothing if the file still has this size"`
	command.Common
	Args struct{ Path, File string } `positional-args:"yes" required:"yes"`
}

func (c *keepLater) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	time.Sleep(agentsLag)
	if info, err := os.Stat(c.Args.File); err != nil || info.Size() == c.UnlessSize {
		return nil, err
	}
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	_, err := transcripts.Keep(ctx, s, c.Args.File, c.Session)
	if !isNoConversation(err) {
		var log journal
		log.open(s.Project)
		log.note(keepLaterName, err)
	}
	return nil, err
}
