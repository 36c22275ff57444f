package hooks

import (
	"context"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// notice finds the notes for the start of a session, for files that are read or edited, and for a command that failed.
func (c *call) notice(ctx context.Context, s *command.Session) (speech, error) {
	events := slices.DeleteFunc(slices.Clone(c.events), func(e record.Event) bool { return !mayHaveNotes(s, e) })
	if len(events) == 0 || !c.agent.TakesContext || !s.On(settings.NotesUnasked) {
		return speech{}, nil
	}
	if slices.ContainsFunc(events, func(e record.Event) bool { return e.Path != "" }) {
		followHead(ctx, s)
	}
	found, err := s.Run(ctx, pipeline.Pipeline{Input: s.Request(command.AsRecords(events)...), Stages: []pipeline.Stage{pipeline.Learn.With("notice")}})
	if err != nil {
		return speech{}, err
	}
	notes, err := command.All[record.Note](found)
	if err != nil || len(notes) == 0 {
		return speech{}, err
	}
	if !s.On(settings.StaleGuard) {
		notes = slices.DeleteFunc(notes, func(n record.Note) bool { return n.Status != record.NoteActive })
	}
	symbols, err := outline(ctx, s, events, notes)
	c.note(err) // without the symbols, a note is about its whole file
	rendered, err := s.Run(ctx, pipeline.Pipeline{
		Input:  s.Request(slices.Concat(command.AsRecords(events), command.AsRecords(notes), command.AsRecords(symbols))...),
		Stages: []pipeline.Stage{pipeline.Select.With("render", "--view", "notes")},
	})
	if err != nil {
		return speech{}, err
	}
	return handing(s, events[0], rendered)
}

// scanDecisions finds, as a session starts, the decisions that commits have added or made stale.
func (c *call) scanDecisions(ctx context.Context, s *command.Session) (speech, error) {
	if _, starting := c.event(record.EventStart); starting {
		scanning.CatchUp(ctx, s)
	}
	return speech{}, nil
}

// followHead keeps a decision from passing for current after a commit has changed its code.
func followHead(ctx context.Context, s *command.Session) {
	if s.Project.Git != nil { // without commits, every hook would have to scan
		scanning.Refresh(ctx, s)
	}
}

// mayHaveNotes spares most events a process.
func mayHaveNotes(s *command.Session, e record.Event) bool {
	switch e.Kind {
	case record.EventStart:
		return !e.Machine
	case record.EventCommand:
		return e.ExitCode != 0
	case record.EventIntent:
		return s.Project.MayBeNoted(e.Path) && s.On(settings.StaleGuard)
	}
	return (e.Kind == record.EventRead || e.Kind == record.EventEdit) && s.Project.MayBeNoted(e.Path)
}

// outline returns the symbols, as they are now, of the files in which it matters which lines were touched.
func outline(ctx context.Context, s *command.Session, events []record.Event, notes []record.Note) ([]record.Symbol, error) {
	var flags []string
	for _, e := range events {
		if len(e.Lines) > 0 && slices.ContainsFunc(notes, func(n record.Note) bool { return len(n.Symbols[e.Path]) > 0 }) {
			flags = append(flags, "--path="+e.Path)
		}
	}
	if len(flags) == 0 {
		return nil, nil
	}
	reader := indexing.Reader{VectorsFlag: indexing.DefaultVectors(), NoLearn: true}
	records, err := reader.Read(ctx, s, pipeline.Of(pipeline.Index.With("dump").And(flags...).And(s.Project.Root)))
	if err != nil {
		return nil, err
	}
	return command.All[record.Symbol](records)
}

// conversation is the stage "fresh" or "give" for an event's conversation, if it has a name.
func conversation(what string, e record.Event) []pipeline.Stage {
	if e.Session == "" {
		return nil
	}
	return []pipeline.Stage{pipeline.Learn.With("session", what, "--hurry", "--id="+e.Session, "--subagent="+e.Subagent)}
}

// handing says a rendered context, and then notes that the conversation holds its hits and notes.
func handing(s *command.Session, e record.Event, rendered command.Records) (speech, error) {
	block, err := command.Last[record.Context](rendered)
	said := saying(warnIfBehind(s, block))
	if give := conversation("give", e); give != nil && block.Text != "" && learning(s) {
		said.sent = func(ctx context.Context) error {
			_, err := s.Run(ctx, pipeline.Pipeline{Source: rendered.Reader(), Stages: give})
			return err
		}
	}
	return said, err
}
