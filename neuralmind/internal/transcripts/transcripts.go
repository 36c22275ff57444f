// Package transcripts holds the commands that keep and read what was said in agents' sessions.
package transcripts

import (
	"context"
	"errors"
	"fmt"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
)

// Verb declares the commands.
var Verb = cli.Verb{
	Name:    "transcripts",
	Summary: "Search and read what was said in past sessions",
	Details: `
Hooks keep a session's transcript, with secrets masked, when it is compacted and
when it ends. An ID is a session's id, or its first four or more characters.`,
	Example: `neuralmind transcripts search "why we dropped the cache"`,
	Verbs:   []cli.Verb{List, Search, Grep, Peek, keepVerb, exportVerb, deleteVerb},
}

// common is the flags of all of them.
type common struct {
	Project string `short:"p" long:"project" value-name:"PATH" description:"The project; by default the one around here"`
	command.Common
}

// Stage returns one of the verbs of "nm-learn transcript" that read no stream.
func Stage(p project.Project, verb string, flags ...string) pipeline.Stage {
	return pipeline.Learn.With("transcript", verb, "--project="+p.Root).And(flags...)
}

// run opens the project and runs one such verb.
func (c common) run(ctx context.Context, s *command.Session, verb string, flags []string, words ...string) (command.Records, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	records, err := s.Run(ctx, pipeline.Of(Stage(s.Project, verb, flags...).If(len(words) > 0, "--").And(words...)))
	return records, plainly(err)
}

// ErrNotKept is behind the error for an id that leads to no transcript.
var ErrNotKept = errors.New("not found")

// plainly is [command.Plainly], with an error that a door can recognise for what is not kept.
func plainly(err error) error {
	if failure, ok := pipeline.FailedWith(err, cli.ExitNotFound); ok {
		return fmt.Errorf("%w: %s", ErrNotKept, failure.LastWords)
	}
	return command.Plainly(err)
}
