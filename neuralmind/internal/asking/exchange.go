package asking

import (
	"cmp"
	"context"
	"slices"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/probing"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// modelPatience is how long a refusal waits for the language model.
const modelPatience = time.Minute

// exchange is one question, and what has come of it so far.
type exchange struct {
	question, source, token string

	menu command.Records
	call record.Call
	// picked is set when a language model chose the probe.
	picked bool
	// result is nil unless there is an answer.
	result  *record.Answer
	refusal record.Refusal
	// held has a token if the call waits to be confirmed.
	held record.Confirmation
}

func menuStage(s *command.Session, source string) pipeline.Stage {
	return pipeline.Table.With("menu", "--project="+s.Project.Root).Option("--source", source)
}

func (e *exchange) menuStage(s *command.Session) pipeline.Stage {
	return menuStage(s, e.source).And("--for=" + e.question)
}

func (e *exchange) runStage() pipeline.Stage {
	return pipeline.Table.With("run").Option("--confirm", e.token)
}

// readMenu is a step of its own, since the menu also tells which words are personal.
func (e *exchange) readMenu(ctx context.Context, s *command.Session) (err error) {
	e.menu, err = s.Run(ctx, pipeline.Of(e.menuStage(s)))
	return command.Plainly(err)
}

// after runs stages on records that an earlier stage produced. The shell line has that stage instead.
func after(ctx context.Context, s *command.Session, first pipeline.Stage, records command.Records, stages ...pipeline.Stage) (command.Records, error) {
	if s.Printing() {
		return s.Run(ctx, pipeline.Of(slices.Insert(stages, 0, first)...))
	}
	input, err := framed(s, records)
	if err != nil {
		return nil, err
	}
	output, err := s.Run(ctx, pipeline.Pipeline{Source: input.Reader(), Stages: stages})
	return output, command.Plainly(err)
}

// framed makes a whole stream of records.
func framed(s *command.Session, records command.Records) (command.Records, error) {
	header, headerErr := lineOf(stream.Header(s.Project))
	end, endErr := lineOf(record.End{})
	body := slices.DeleteFunc(slices.Clone(records), func(line stream.Line) bool { return line.Type == header.Type || line.Type == end.Type })
	return slices.Concat(command.Records{header}, body, command.Records{end}), cmp.Or(headerErr, endErr)
}

func lineOf(r record.Record) (stream.Line, error) {
	raw, err := stream.Append(nil, r)
	if err != nil {
		return stream.Line{}, err
	}
	return stream.Line{Type: r.Type(), Raw: raw[:len(raw)-1]}, nil
}

// answer asks the router, and no model.
func (e *exchange) answer(ctx context.Context, s *command.Session) error {
	if !s.Printing() {
		if err := e.readMenu(ctx, s); err != nil {
			return err
		}
	}
	return e.through(ctx, s, pipeline.Select.With("route", "--", e.question))
}

// fallBack lets the user's language model name the probe for wording that the router does not know.
func (e *exchange) fallBack(ctx context.Context, s *command.Session) error {
	if e.result != nil || e.call.Probe != "" || sourceLeftOut(s) || !settings.Own(settings.AskFallback).On() {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, modelPatience)
	defer cancel()
	retry := exchange{question: e.question, source: e.source, token: e.token, menu: e.menu, picked: true}
	err := retry.through(limited, s,
		pipeline.Select.With("pick", "offer", "--", e.question), pipeline.Embed.With("complete"), pipeline.Select.With("pick", "accept", "--", e.question))
	if err != nil && ctx.Err() == nil {
		s.Report(record.Diagnostic{Code: "fallback", Reason: "the fallback failed: " + err.Error()})
		return nil
	}
	*e = retry
	return err
}

// through sends the menu through stages that make a call of the question, and carries that out.
func (e *exchange) through(ctx context.Context, s *command.Session, routing ...pipeline.Stage) error {
	stages := append(routing, e.runStage())
	if s.Printing() { // a run starts it only for a call about code, once the index is current
		stages = append(stages, probing.Stage)
	}
	records, err := after(ctx, s, e.menuStage(s), e.menu, stages...)
	if err != nil || s.Printing() {
		return err
	}
	for _, line := range records {
		if err := e.take(line); err != nil {
			return err
		}
	}
	if e.result != nil || e.refusal.Code != "" || e.held.Token != "" {
		return nil
	}
	result, refusal, err := probing.Answer(ctx, s, &indexing.Reader{VectorsFlag: indexing.DefaultVectors()}, e.call)
	if e.result = result; refusal != nil {
		e.refusal = *refusal
	}
	return err
}

func (e *exchange) take(line stream.Line) (err error) {
	switch line.Type {
	case record.TypeCall:
		e.call, err = stream.Decode[record.Call](line)
	case record.TypeRefusal:
		e.refusal, err = stream.Decode[record.Refusal](line)
	case record.TypeConfirmation:
		e.held, err = stream.Decode[record.Confirmation](line)
	case record.TypeAnswer:
		e.result, err = record.ExactAnswer(line.Raw)
	}
	return err
}

// outcome is the answer or the refusal.
func (e *exchange) outcome() record.Record {
	if e.result != nil {
		return *e.result
	}
	if e.held.Token != "" {
		return e.held
	}
	return e.refusal
}
