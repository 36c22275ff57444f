// Package asking is "ask", which gives an exact answer or refuses, and "probes", which keeps it right.
package asking

import (
	"cmp"
	"context"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
)

// Ask declares the command.
var Ask = cli.Verb{
	Name:    "ask",
	Usage:   "[PATH] QUESTION",
	Summary: "Get the exact answer to a question about code or data, or a refusal",
	Details: `
The question goes to the one probe that accounts for all of its words, and the answer
says how it was read. Otherwise it is refused, with the reason and the nearest
questions that can be answered, and the exit code is 1.

"neuralmind probes list" shows what can be asked, and "neuralmind source add" adds data.`,
	Example: "neuralmind ask \"who calls parseConfig?\"\nneuralmind ask \"total amount by region in 2025\" --source orders",
	New:     command.New[ask],
}

type ask struct {
	Source  string `long:"source" value-name:"NAME" description:"Ask only this data source"`
	Confirm string `long:"confirm" value-name:"TOKEN" description:"Run a probe that asked to be confirmed"`
	command.Common
	Args struct{ Words []string } `positional-args:"yes"`
}

func (c *ask) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	start := time.Now()
	path, text := pathAndQuestion(c.Args.Words)
	if text == "" {
		return nil, cli.Usagef(`give a question; "neuralmind probes list" shows what can be asked`)
	}
	if err := s.Open(path); err != nil {
		return nil, err
	}
	e := &exchange{question: text, source: c.Source, token: c.Confirm}
	err := e.answer(ctx, s)
	if err == nil {
		err = e.fallBack(ctx, s)
	}
	if s.Printing() {
		return nil, err
	}
	envelope := e.envelope(start)
	if err = e.log(s, envelope, err); err != nil {
		return nil, err
	}
	if envelope.Results == nil {
		return envelope, cli.Exit(cli.ExitFailure)
	}
	return envelope, nil
}

// pathAndQuestion also takes a question that was typed without quotes.
func pathAndQuestion(words []string) (path, question string) {
	switch {
	case len(words) == 2 && strings.Contains(cmp.Or(words[1], " "), " "), len(words) == 2 && command.LooksLikeProject(words[1]):
		path, words = command.PathFirst(words)
	case len(words) > 1 && command.LooksLikeProject(words[0]):
		path, words = words[0], words[1:]
	}
	return path, strings.TrimSpace(strings.Join(words, " "))
}
