package transcripts

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

var keepVerb = cli.Verb{
	Name:    "keep",
	Usage:   "FILE",
	Summary: "Keep a session from the .jsonl file of Claude Code, Codex or Gemini CLI",
	Details: "\nOnly the turns that are not kept yet are added.",
	Example: "neuralmind transcripts keep ~/.claude/projects/-src-shop/5b1a048c.jsonl",
	New:     command.New[keep],
}

type keep struct {
	Session string `long:"session" value-name:"ID" description:"The id to keep it under; by default the file tells"`
	common
	Args struct {
		File string `positional-arg-name:"FILE" required:"yes"`
	} `positional-args:"yes"`
}

type keptView record.Transcript

func (c *keep) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Project); err != nil {
		return nil, err
	}
	if setting, off := Off(s.Project); off {
		return nil, fmt.Errorf("nothing was kept, because of %s", setting)
	}
	kept, err := Keep(ctx, s, c.Args.File, c.Session)
	if err != nil {
		return nil, err
	}
	return keptView(kept), nil
}

func (v keptView) Text(w *strings.Builder) {
	if v.Turns == 0 {
		fmt.Fprintf(w, "Nothing was said in %s, so nothing was kept.\n", v.ID)
		return
	}
	fmt.Fprintf(w, "Kept %s: %s, %s new.\n", v.ID, command.Plural(v.Turns, "turn"), command.Count(v.Added))
}

// Off returns the setting that stops transcripts from being kept, if one does.
func Off(p project.Project) (settings.Value, bool) {
	for _, setting := range []*settings.Setting{settings.Transcripts, settings.Recap} {
		if value := settings.Get(p, setting); !value.On() {
			return value, true
		}
	}
	return settings.StopsLearning(p)
}

// Keep adds what is new in an agent's file to a session's transcript. Without a session, the file tells.
func Keep(ctx context.Context, s *command.Session, file, session string) (record.Transcript, error) {
	kept, err := command.RunFor[record.Transcript](ctx, s, pipeline.Of(
		Stage(s.Project, "bookmarks"),
		pipeline.Hook.With("transcript").Option("--session", session).And("--", file),
		pipeline.Learn.With("transcript", "keep"),
	))
	return kept, plainly(err)
}
