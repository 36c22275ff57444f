// Package probe is "nm-index probe": it answers exact questions about one symbol from its edges.
package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"

	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "probe",
	Summary: "Answer a call about a symbol: its callers, users, tests or subtypes",
	Details: `
Reads one call record. Produces an answer with all its rows, or a refusal where
the graph cannot be sure, after the resolved and neighbor records that it rests on.
It leaves alone a call that is about no symbol, or that an earlier stage has met.

The answers of "changes_with" and "why" lie in git. For those it gives the
"definition" that is meant, and the call again with "within" as it was understood.`,
	Example: `echo '{"type":"call","probe":"callers","arguments":{"symbol":"add_tax"}}' | nm-index probe`,
	New:     func() cli.Command { return new(command) },
}

type command struct{}

var plans = map[string]struct {
	run     func(*inquiry) (record.Answer, error)
	wording string
}{
	"callers":        {(*inquiry).callers, "who calls %s"},
	"call_sites":     {(*inquiry).callSites, "call sites of %s"},
	"callees":        {(*inquiry).callees, "what does %s call"},
	"users":          {(*inquiry).users, "who uses %s"},
	"dependencies":   {(*inquiry).dependencies, "what does %s use"},
	"importers":      {(*inquiry).importers, "who imports %s"},
	"definition":     {(*inquiry).definition, "where is %s defined"},
	"implementation": {(*inquiry).implementation, "where is %s implemented"},
	"implementers":   {(*inquiry).implementers, "what implements %s"},
	"subclasses":     {(*inquiry).subclasses, "what extends %s"},
	"subtypes":       {(*inquiry).subtypes, "what implements or extends %s"},
	"bases":          {(*inquiry).bases, "what does %s extend"},
	"interfaces":     {(*inquiry).interfaces, "what does %s implement"},
	"tests":          {(*inquiry).tests, "which tests reach %s"},
	"direct_tests":   {(*inquiry).directTests, "which tests call %s"},
	"changes_with":   {(*inquiry).meant, "what changes with %s"},
	"why":            {(*inquiry).meantAtHome, "why %s"},
}

func (*command) Run(_ context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var call record.Call
	met := false
	err = pipe.Each(func(line stream.Line) (err error) {
		switch line.Type {
		case record.TypeCall:
			call, err = stream.Decode[record.Call](line)
		case record.TypeAnswer, record.TypeRefusal, record.TypeConfirmation:
			met = true
		}
		pipe.Pass(line)
		return err
	})
	if err != nil {
		return err
	}
	plan, known := plans[call.Probe]
	if !known || met || call.Source != "" {
		return pipe.Close()
	}
	return store.Read(pipe, 0, func(snapshot *store.Snapshot) error {
		q := &inquiry{snapshot: snapshot, out: pipe, call: call, arguments: map[string]string{}, wording: plan.wording, within: call.Arguments["within"]}
		maps.Copy(q.arguments, call.Arguments)
		answer, err := plan.run(q)
		if r, ok := errors.AsType[*refused](err); ok {
			pipe.Emit(r.Refusal)
			return pipe.Close()
		} else if err != nil {
			return err
		}
		pipe.Emit(record.Answer{
			Probe: cmp.Or(answer.Probe, call.Probe), Columns: answer.Columns, Rows: append([][]any{}, answer.Rows...), Total: len(answer.Rows), Notes: q.notes,
		})
		return pipe.Close()
	})
}

// inquiry is one call on its way to an answer.
type inquiry struct {
	snapshot  *store.Snapshot
	out       *stream.Pipe
	call      record.Call
	arguments map[string]string
	// wording asks the same of another symbol.
	wording string
	// typesOnly settles a name that a type shares with a field or a function.
	typesOnly bool
	// within is the file or folder that the rows must be in.
	within string
	notes  []string
}

func (q *inquiry) note(format string, args ...any) {
	q.notes = append(q.notes, fmt.Sprintf(format, args...))
}

// refused carries a refusal out of a plan.
type refused struct{ record.Refusal }

func (r *refused) Error() string { return r.Reason }

func refuse(code string, nearest []string, format string, args ...any) error {
	return &refused{record.Refusal{Code: code, Reason: fmt.Sprintf(format, args...), Nearest: nearest}}
}
