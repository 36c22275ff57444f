// Package pick is "nm-select pick". A language model may say which probe a question's
// unknown wording stands for, and nothing more: the router still reads the question.
package pick

import (
	"context"
	"slices"
	"strings"

	"neuralmind/nm-select/internal/route"
	"neuralmind/nm-select/internal/route/code"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const example = `nm-table menu --for "reckon the orders" | nm-select pick offer "reckon the orders" |
  nm-embed complete | nm-select pick accept "reckon the orders" | nm-table run`

// Verb declares the stages.
var Verb = cli.Verb{
	Name:    "pick",
	Summary: "Let a language model choose from the menu of probes",
	Example: example,
	Verbs: []cli.Verb{{
		Name: "offer", Usage: "QUESTION", Summary: "Write the prompts, if only the wording is unknown",
		Details: "Passes on table and probe records, and produces two completion records or none.",
		Example: example, New: func() cli.Command { return new(offer) },
	}, {
		Name: "accept", Usage: "QUESTION", Summary: "Check the model's pick",
		Details: "Consumes table, probe and completion records, and produces one call or one refusal.",
		Example: example, New: func() cli.Command { return new(accept) },
	}},
}

// asked is a question and its menu.
type asked struct {
	Args struct {
		Question string `required:"yes"`
	} `positional-args:"yes"`

	tables  []record.Table
	probes  []record.Probe
	replies []record.Completion
}

// around reads the whole input, and then produces what work returns.
func (a *asked) around(std cli.IO, passMenu bool, work func() []record.Record) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	err = pipe.Each(func(line stream.Line) error {
		if passMenu || !slices.Contains([]string{record.TypeTable, record.TypeProbe, record.TypeCompletion}, line.Type) {
			pipe.Pass(line)
		}
		switch line.Type {
		case record.TypeTable:
			return stream.Collect(line, &a.tables)
		case record.TypeProbe:
			return stream.Collect(line, &a.probes)
		case record.TypeCompletion:
			return stream.Collect(line, &a.replies)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, r := range work() {
		pipe.Emit(r)
	}
	return pipe.Close()
}

type offer struct{ asked }

func (c *offer) Run(_ context.Context, std cli.IO) error {
	return c.around(std, true, func() []record.Record {
		if refusal, refused := c.route(c.Args.Question).(record.Refusal); !refused || !c.maySend(refusal) {
			return nil
		}
		// The second has the menu backwards, so that a model that takes the first line disagrees with itself.
		lines := menuLines(c.menu())
		forwards := prompt(lines, c.Args.Question)
		slices.Reverse(lines)
		return []record.Record{forwards, prompt(lines, c.Args.Question)}
	})
}

type accept struct{ asked }

func (c *accept) Run(_ context.Context, std cli.IO) error {
	return c.around(std, false, func() []record.Record {
		outcome := c.route(c.Args.Question)
		refusal, refused := outcome.(record.Refusal)
		if !refused || len(c.replies) == 0 || !c.maySend(refusal) {
			return []record.Record{outcome}
		}
		call, err := c.check(refusal)
		if err != nil {
			refusal.Reason = strings.TrimSuffix(refusal.Reason, ".") + "; the language model was asked, but " + err.Error()
			return []record.Record{refusal}
		}
		return []record.Record{call}
	})
}

func (a *asked) route(text string) record.Record { return route.Decide(text, a.tables, a.probes) }

// menu has only the plain form of the probes about a symbol, since their other arguments need their own phrasings.
func (a *asked) menu() []record.Probe {
	menu := slices.Clone(a.probes)
	for _, probe := range code.Listed() {
		probe.Arguments = slices.DeleteFunc(probe.Arguments, func(a record.Argument) bool { return a.Name != "symbol" })
		if probe.Triggers = []string{probe.Description}; len(probe.Arguments) > 0 {
			menu = append(menu, probe)
		}
	}
	return menu
}
