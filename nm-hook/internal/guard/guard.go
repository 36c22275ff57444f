// Package guard is "nm-hook guard", which holds an agent to the user's rules.
package guard

import (
	"context"

	"neuralmind/nm-hook/internal/markers"
	"neuralmind/nm-hook/internal/redirect"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "guard",
	Summary: "Answer a hook with the user's rules",
	Details: `
Reads a hook record and its first event, and passes them on. Produces a context
with the core rules for a prompt or a compaction, and one when the conversation
is first nearly full. Consumes a proposal, and produces a ruling if a redirect applies.`,
	Example: `echo '{"type":"proposal","command":"cd web && npm test"}' | nm-hook guard`,
	New:     func() cli.Command { return new(command) },
}

type command struct{}

// Call is what the rules go by. Any of its records may be empty.
type Call struct {
	Project  project.Project
	Hook     record.Hook
	Event    record.Event
	Proposal record.Proposal
}

// Due reports whether the guard may have anything to do. Most hooks find that it has not, and spare its process.
func (c Call) Due() bool {
	return c.Proposal.Command != "" && redirect.MayExist(c.Project) || c.emptied() && c.warned() || c.coreRules() != "" || c.warning() != ""
}

func (c Call) coreRules() string {
	if !c.Hook.TakesContext || c.Event.Kind != record.EventPrompt && c.Event.Source != record.SourceCompact {
		return ""
	}
	return markers.CoreRules(c.Project)
}

func (*command) Run(_ context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var c Call
	if c.Project, err = pipe.Project(); err != nil {
		return err
	}
	err = pipe.Each(func(line stream.Line) (err error) {
		switch {
		case line.Type == record.TypeProposal:
			return stream.Apply(line, func(p record.Proposal) error { c.judge(pipe, p); return nil })
		case line.Type == record.TypeHook:
			c.Hook, err = stream.Decode[record.Hook](line)
		case line.Type == record.TypeEvent && c.Event.Kind == "":
			c.Event, err = stream.Decode[record.Event](line)
		}
		pipe.Pass(line)
		return err
	})
	if err != nil {
		return err
	}
	if rules := c.coreRules(); rules != "" {
		pipe.Emit(record.Context{Text: rules})
	}
	if err := c.warn(pipe); err != nil {
		pipe.Emit(record.Diagnostic{Code: "warning", Reason: err.Error()})
	}
	return pipe.Close()
}

func (c Call) judge(out *stream.Pipe, proposal record.Proposal) {
	set := redirect.Load(c.Project)
	for _, problem := range set.Problems {
		out.Emit(problem)
	}
	if rules := set.Active(); len(rules) > 0 {
		if ruling, err := redirect.Judge(rules, proposal.Command); err != nil {
			out.Emit(record.Diagnostic{Code: "redirect", Reason: err.Error()})
		} else if ruling.Mode != "" {
			out.Emit(ruling)
		}
	}
}

func (c Call) warn(out *stream.Pipe) error {
	if c.emptied() && c.warned() {
		return c.forgetWarning()
	}
	text := c.warning()
	if text == "" {
		return nil
	}
	first, err := c.claimWarning()
	if first {
		out.Emit(record.Context{Text: text})
	}
	return err
}
