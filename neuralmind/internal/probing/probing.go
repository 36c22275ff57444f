// Package probing holds the plans of the built-in probes about code.
package probing

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

// maxRows bounds an answer. Its total counts the rest too.
const maxRows = 100

// Stage answers the calls that are about one symbol.
var Stage = pipeline.Index.With("probe")

// inquiry is one call on its way to an answer.
type inquiry struct {
	session *command.Session
	reader  *indexing.Reader
	record.Call
}

// refused carries a refusal out of a plan.
type refused struct{ record.Refusal }

func (r *refused) Error() string { return r.Reason }

func refuse(code, format string, args ...any) error {
	return &refused{record.Refusal{Code: code, Reason: fmt.Sprintf(format, args...)}}
}

// Answer runs a call that has no source, in the session's open project. It returns an answer or a refusal.
func Answer(ctx context.Context, s *command.Session, reader *indexing.Reader, call record.Call) (*record.Answer, *record.Refusal, error) {
	answer, err := (&inquiry{s, reader, call}).run(ctx)
	switch r, ok := errors.AsType[*refused](err); {
	case ok:
		r.Reason += `; to search the code, use "neuralmind query"`
		return nil, &r.Refusal, nil
	case err != nil:
		return nil, nil, err
	case answer.Columns == nil:
		return nil, &record.Refusal{Code: "no_probe", Reason: fmt.Sprintf("no probe about the code is named %q", call.Probe)}, nil
	}
	answer.Probe, answer.Total = call.Probe, max(answer.Total, len(answer.Rows))
	answer.Rows = append([][]any{}, answer.Rows[:min(len(answer.Rows), maxRows)]...)
	if call.Arguments["count"] != "" {
		answer.Columns, answer.Rows, answer.Total = []string{"count"}, [][]any{{answer.Total}}, 1
	}
	return &answer, nil, nil
}

func (q *inquiry) run(ctx context.Context) (record.Answer, error) {
	switch q.Probe {
	case "largest_files":
		return q.largestFiles(ctx)
	case "unreferenced":
		return q.unreferenced(ctx)
	case "most_changed_files":
		return q.churn(ctx, "")
	case "changes_with":
		return q.aboutSymbol(ctx, q.changesWith)
	case "why":
		return q.aboutSymbol(ctx, q.why)
	}
	return answered(q.probe(ctx))
}

func (q *inquiry) probe(ctx context.Context) (command.Records, error) {
	return q.read(ctx, pipeline.Pipeline{Input: q.session.Request(q.Call), Stages: []pipeline.Stage{Stage}})
}

// read runs a pipeline on an index that is up to date.
func (q *inquiry) read(ctx context.Context, p pipeline.Pipeline) (command.Records, error) {
	records, err := q.reader.Read(ctx, q.session, p)
	if err == nil && len(q.reader.Stale) > 0 {
		err = refuse("broken", "the index could not be brought up to date, so the answer might be wrong")
	}
	return records, err
}

// answered returns the answer or the refusal that a stage produced.
func answered(records command.Records, err error) (record.Answer, error) {
	refusal, refusalErr := command.Last[record.Refusal](records)
	answer, answerErr := command.Last[record.Answer](records)
	if err = cmp.Or(err, refusalErr, answerErr); err == nil && refusal.Code != "" {
		err = &refused{refusal}
	}
	return answer, err
}

func (q *inquiry) largestFiles(ctx context.Context) (record.Answer, error) {
	stage := pipeline.Index.With("largest", q.session.Project.Root).Option("--by", q.Arguments["unit"]).
		Option("--top", q.Arguments["top"]).Option("--only", q.Arguments["language"]).Option("--under", q.Arguments["within"])
	return answered(q.read(ctx, pipeline.Of(stage)))
}

func (q *inquiry) unreferenced(ctx context.Context) (record.Answer, error) {
	kinds := map[string][]record.SymbolKind{
		"functions": {record.KindFunction, record.KindMethod}, "methods": {record.KindMethod}, "constants": {record.KindConstant},
		"classes": {record.KindClass}, "structs": {record.KindStruct}, "interfaces": {record.KindInterface},
		"types": {record.KindClass, record.KindStruct, record.KindInterface, record.KindEnum, record.KindType},
	}
	stage := pipeline.Index.With("unreferenced", q.session.Project.Root).Option("--under", q.Arguments["within"])
	for _, kind := range kinds[q.Arguments["among"]] {
		stage = stage.And("--kind", string(kind))
	}
	return answered(q.read(ctx, pipeline.Of(stage)))
}
