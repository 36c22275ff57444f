// Package probing answers the calls of the built-in probes about code.
package probing

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

// maxRows bounds an answer. Its total counts the rest too.
const maxRows = 100

// inquiry is one call on its way to an answer.
type inquiry struct {
	session   *command.Session
	reader    *indexing.Reader
	arguments map[string]string
	// wording asks the same of another symbol.
	wording string
	// typesOnly settles a name that a type shares with a field or a function.
	typesOnly bool
	// within is the file or folder that the rows must be in.
	within string
	notes  []string
}

// refused carries a refusal out of a plan.
type refused struct{ record.Refusal }

func (r *refused) Error() string { return r.Reason }

func refuse(code string, nearest []string, format string, args ...any) error {
	return &refused{record.Refusal{Code: code, Reason: fmt.Sprintf(format, args...), Nearest: nearest}}
}

// errPrinted ends a plan whose next pipeline depends on one that was only printed.
var errPrinted = errors.New("printed")

// Answer runs a call that has no source, in the session's open project. It
// returns an answer or a refusal, or neither while pipelines are only printed.
func Answer(ctx context.Context, s *command.Session, reader *indexing.Reader, call record.Call) (*record.Answer, *record.Refusal, error) {
	plan, known := plans[call.Probe]
	if !known {
		return nil, &record.Refusal{Code: "no_probe", Reason: fmt.Sprintf("no probe about the code is named %q", call.Probe)}, nil
	}
	q := &inquiry{session: s, reader: reader, arguments: map[string]string{}, wording: plan.wording, within: call.Arguments["within"]}
	maps.Copy(q.arguments, call.Arguments)
	answer, err := plan.run(q, ctx)
	if r, ok := errors.AsType[*refused](err); ok {
		r.Reason += `; to search the code, use "neuralmind query"`
		return nil, &r.Refusal, nil
	}
	if errors.Is(err, errPrinted) {
		return nil, nil, nil
	}
	if err != nil {
		return nil, nil, err
	}
	answer.Probe, answer.Notes = call.Probe, append(q.notes, answer.Notes...)
	answer.Total = max(answer.Total, len(answer.Rows))
	answer.Rows = append([][]any{}, answer.Rows[:min(len(answer.Rows), maxRows)]...)
	if call.Arguments["count"] != "" {
		answer.Columns, answer.Rows, answer.Total = []string{"count"}, [][]any{{answer.Total}}, 1
	}
	return &answer, nil, nil
}

func (q *inquiry) note(format string, args ...any) {
	q.notes = append(q.notes, fmt.Sprintf(format, args...))
}

// read runs a pipeline on an index that is up to date.
func (q *inquiry) read(ctx context.Context, p pipeline.Pipeline) (command.Records, error) {
	records, err := q.reader.Read(ctx, q.session, p)
	switch {
	case err == nil && q.session.Printing():
		err = errPrinted
	case err == nil && len(q.reader.Stale) > 0:
		err = refuse("broken", nil, "the index could not be brought up to date, so the answer might be wrong")
	}
	return records, err
}

var plans = map[string]struct {
	run     func(*inquiry, context.Context) (record.Answer, error)
	wording string
}{
	"callers":            {(*inquiry).callers, "who calls %s"},
	"call_sites":         {(*inquiry).callSites, "call sites of %s"},
	"callees":            {(*inquiry).callees, "what does %s call"},
	"users":              {(*inquiry).users, "who uses %s"},
	"dependencies":       {(*inquiry).dependencies, "what does %s use"},
	"importers":          {(*inquiry).importers, "who imports %s"},
	"definition":         {(*inquiry).definition, "where is %s defined"},
	"implementation":     {(*inquiry).implementation, "where is %s implemented"},
	"implementers":       {(*inquiry).implementers, "what implements %s"},
	"subclasses":         {(*inquiry).subclasses, "what extends %s"},
	"subtypes":           {(*inquiry).subtypes, "what implements or extends %s"},
	"bases":              {(*inquiry).bases, "what does %s extend"},
	"interfaces":         {(*inquiry).interfaces, "what does %s implement"},
	"tests":              {(*inquiry).tests, "which tests reach %s"},
	"direct_tests":       {(*inquiry).directTests, "which tests call %s"},
	"changes_with":       {(*inquiry).changesWith, "what changes with %s"},
	"why":                {(*inquiry).why, "why %s"},
	"largest_files":      {(*inquiry).largestFiles, ""},
	"most_changed_files": {(*inquiry).mostChangedFiles, ""},
	"unreferenced":       {(*inquiry).unreferenced, ""},
}
