// Package run is "nm-table run", which answers a call about data.
package run

import (
	"context"
	"errors"
	"fmt"
	"time"

	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/nm-index/internal/table/compute"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "run",
	Summary: "Answer each call about data",
	Details: `
Passes all on. After each call that names a source, produces an answer, a
refusal, or a confirmation if its probe is marked confirm. A refusal that comes
after the diagnostic of a menu that cannot be used is told of that menu.`,
	Example: `nm-table menu | nm-select route "total by region" | nm-table run`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Confirm string `long:"confirm" value-name:"TOKEN" description:"Run the call that this token was given for"`
	NoCache bool   `long:"no-cache" description:"Neither read nor keep answers"`

	project project.Project
	// inert is why sources offered no probes.
	inert string
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	c.project = p
	err = pipe.Each(func(line stream.Line) error {
		if line.Type == record.TypeRefusal {
			return stream.Apply(line, func(refusal record.Refusal) error {
				refusal.Reason += c.inert
				pipe.Emit(refusal)
				return nil
			})
		}
		pipe.Pass(line)
		switch line.Type {
		case record.TypeDiagnostic:
			return stream.Apply(line, c.heed)
		case record.TypeCall:
			return stream.Apply(line, func(call record.Call) error { return c.respond(ctx, call, pipe) })
		}
		return nil
	})
	if err != nil {
		return err
	}
	return pipe.Close()
}

func (c *command) heed(d record.Diagnostic) error {
	if d.Code == record.CodeUntrustedMenu || d.Code == record.CodeUnusableSource {
		c.inert += ". A source was left out: " + d.Reason
	}
	return nil
}

func (c *command) respond(ctx context.Context, call record.Call, pipe *stream.Pipe) error {
	if call.Source == "" {
		return nil
	}
	outcome, err := c.outcome(ctx, call)
	if refused, ok := errors.AsType[*compute.Refused](err); ok && ctx.Err() == nil {
		outcome, err = refused.Refusal, nil
	}
	if err == nil {
		pipe.Emit(outcome)
	}
	return err
}

func (c *command) outcome(ctx context.Context, call record.Call) (record.Record, error) {
	s, err := catalog.Open(ctx, c.project, call.Source, nil)
	if err != nil {
		return nil, compute.Refuse(compute.CodeBroken, "%v", err)
	}
	defer s.Close()
	needsToken, err := admit(s, call)
	switch {
	case err != nil:
		return nil, err
	case c.Confirm != "":
		if err := tokensOf(s).redeem(c.Confirm, fingerprint(s, call), time.Now()); err != nil {
			return nil, err
		}
	case needsToken:
		return tokensOf(s).issue(call.Probe, fingerprint(s, call), time.Now())
	}
	return c.answer(ctx, s, call, !c.NoCache && !needsToken)
}

// admit finds a call's probe in the menu, and tells whether that must be confirmed.
func admit(s *catalog.Source, call record.Call) (needsToken bool, err error) {
	if selection := call.Selection; selection == nil {
		if p := s.Menu.Probe(call.Probe); p != nil {
			return s.NeedsConfirming(p), nil
		}
	} else if t := s.Table(selection.Table); t != nil && t.Probe(selection.Operation) != nil && len(call.Arguments) == 0 {
		return t.Probe(selection.Operation).Confirm, nil
	}
	return false, compute.Refuse(compute.NoProbe, "the menu of %s has no probe %q that takes this call", call.Source, call.Probe)
}

func (c *command) answer(ctx context.Context, s *catalog.Source, call record.Call, useCache bool) (record.Answer, error) {
	masking, cache := settings.Get(c.project, settings.MaskAnswers).On(), cacheOf(s)
	if useCache {
		if kept, ok := cache.get(fingerprint(s, call)); ok && (masking || !kept.Masked) {
			kept.Answer.Cached = true
			return kept.Answer, nil
		}
	}
	result, err := execute(ctx, s, call, time.Duration(settings.Get(c.project, settings.ProbeTimeout).Int())*time.Second)
	if err != nil {
		return record.Answer{}, err
	}
	safe := mask(result)
	if useCache && !result.Volatile && !echoes(safe.Answer, call) {
		cache.put(fingerprint(s, call), safe)
	}
	if masking {
		return safe.Answer, nil
	}
	return result.Answer, nil
}

func execute(ctx context.Context, s *catalog.Source, call record.Call, limit time.Duration) (result *compute.Result, err error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if call.Selection != nil {
		result, err = compute.Select(ctx, s, *call.Selection)
	} else {
		result, err = declared(ctx, s, s.Menu.Probe(call.Probe), call.Arguments)
	}
	if err != nil {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return nil, compute.Refuse(compute.OutOfRange, "%s took over %v; narrow it, or raise the setting %s", call.Probe, limit, settings.ProbeTimeout.Key)
		}
		return nil, fmt.Errorf("running %s: %w", call.Probe, err)
	}
	if result.Probe = call.Probe; result.Rows == nil {
		result.Rows = [][]any{}
	}
	if result.Total > len(result.Rows) {
		result.Note("Only the first %d of %d rows are given.", len(result.Rows), result.Total)
	}
	return result, nil
}
