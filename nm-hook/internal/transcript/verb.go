// Package transcript is "nm-hook transcript", which turns the file in which an agent logs a session into turns.
package transcript

import (
	"cmp"
	"context"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the stage.
var Verb = cli.Verb{
	Name:    "transcript",
	Usage:   "FILE",
	Summary: "Turn the file in which an agent logs a session into turns",
	Details: `
Consumes bookmarks, and starts at the session's unless the file was rewritten.
Produces a transcript record, its turns, and a new bookmark.

It reads the JSON Lines of Claude Code, Codex and Gemini CLI. Images, reasoning,
what the agent or a hook injected, and lines that are unknown, half written or
over 32 MiB are left out. Secrets are not masked yet.`,
	Example: "nm-learn transcript bookmarks | nm-hook transcript session.jsonl",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Session string `long:"session" value-name:"ID" description:"The session's id; by default the file tells"`
	Args    struct {
		File string `positional-arg-name:"FILE" required:"yes"`
	} `positional-args:"yes"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var bookmarks []record.Bookmark
	err = pipe.Each(func(line stream.Line) error {
		if line.Type == record.TypeBookmark {
			return stream.Collect(line, &bookmarks)
		}
		pipe.Pass(line)
		return nil
	})
	if err == nil {
		err = c.read(bookmarks, pipe.Emit)
	}
	if err != nil {
		return err
	}
	return pipe.Close()
}

func (c *command) read(bookmarks []record.Bookmark, emit func(record.Record)) error {
	file, err := open(c.Args.File)
	if err != nil {
		return err
	}
	defer file.Close()
	format, session, err := file.recognize()
	if err != nil {
		return err
	}
	mark := record.Bookmark{Transcript: cmp.Or(c.Session, session)}
	for _, old := range bookmarks {
		if old.Transcript == mark.Transcript && old.Digest == file.digest(old.Offset) {
			mark.From = old.Offset
		}
	}
	emit(record.Transcript{ID: mark.Transcript, Agent: format.agent})
	talk := &conversation{emit: emit, calls: map[string]toolCall{}}
	if mark.Offset, err = file.each(mark.From, func(line entry) bool { format.read(talk, line); return true }); err != nil {
		return err
	}
	mark.Digest = file.digest(mark.Offset)
	emit(mark)
	return nil
}
