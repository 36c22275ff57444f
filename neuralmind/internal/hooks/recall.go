package hooks

import (
	"context"
	"errors"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/finding"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// recall finds the context that goes with the start of a session or with a prompt.
func (c *call) recall(ctx context.Context, s *command.Session) (speech, error) {
	for _, event := range c.events {
		switch {
		case !c.agent.TakesContext || event.Machine:
		case event.Kind == record.EventStart && s.On(settings.Recap):
			return recapFor(ctx, s, event)
		case event.Kind == record.EventPrompt && s.On(settings.PromptBlock):
			return blockFor(ctx, s, event)
		}
	}
	return speech{}, nil
}

func recapFor(ctx context.Context, s *command.Session, start record.Event) (speech, error) {
	what := "recap"
	switch {
	case start.Source == record.SourceResume, start.Source == record.SourceCompact && start.Session == "":
		return speech{}, nil
	case start.Source == record.SourceCompact:
		what = "compacted"
	}
	// An agent that keeps its id through a clear is its own previous session.
	stage := recapStage(what, s.Project.Root).And("--hurry").If(start.Source != record.SourceClear, "--id="+start.Session)
	block, err := command.RunFor[record.Context](ctx, s, pipeline.Of(stage))
	return saying(block), err
}

func blockFor(ctx context.Context, s *command.Session, prompt record.Event) (speech, error) {
	followHead(ctx, s)
	var reader indexing.Reader
	memory := finding.Memory{AfterSearch: []pipeline.Stage{reader.Boost().And("--notes")}, AfterRank: conversation("fresh", prompt)}
	keep := "--id=" + prompt.Session
	if !s.On(settings.Recap) {
		keep = "--count-only"
	}
	memory.AfterRender = reader.Asked("prompt", keep)
	rendered, err := finding.Prompt(ctx, s, prompt.Text, memory)
	if failure, ok := errors.AsType[*pipeline.Failure](err); ok && failure.Stage.Tool == pipeline.Learn && ctx.Err() == nil {
		s.Report(record.Diagnostic{Code: "memory", Reason: failure.Error()})
		rendered, err = finding.Prompt(ctx, s, prompt.Text, finding.Memory{})
		prompt.Session = "" // nothing can be noted as given
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) && err != nil {
		// A refresh that outlasts the deadline, as after a large pull, would otherwise start afresh with every prompt.
		return speech{}, errors.Join(err, indexing.SweepLater(s))
	}
	if err != nil {
		return speech{}, err
	}
	return handing(s, prompt, rendered)
}
