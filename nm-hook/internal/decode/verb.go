// Package decode is "nm-hook decode", which turns an agent's payload into events.
package decode

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/nm-hook/internal/protocol"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "decode",
	Usage:   "ACTION",
	Summary: "Turn the payload of an agent's hook into events",
	Details: `
Reads one JSON payload. Produces a hook record, the events, and for a shell
command its output, or before it runs a proposal.
The stream is about the project that the agent works in, and
files outside it are left out.

The actions are session-start, prompt-submit, stale-guard, shell-guard, compress-read,
read-activity, compress-bash, cap-search, edit-activity, offload, pre-compact, stop
and session-end. Those that follow a tool call go by the tool that the payload names.`,
	Example: `echo '{"tool_name":"Bash","tool_input":{"command":"sed -n 1,20p README.md"}}' | nm-hook decode compress-bash`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	Agent string `long:"agent" value-name:"NAME" description:"claude, codex, cursor, gemini or hermes; by default the payload tells"`
	Trim  bool   `long:"trim" description:"Add the output of a noisy command without its progress lines"`
	Args  struct {
		Action string `positional-arg-name:"ACTION" required:"yes"`
	} `positional-args:"yes"`
}

// action is how one kind of hook is read.
type action struct {
	// hook is Claude Code's name for it, which stands in when the payload has none.
	hook string
	read func(*call)
}

func findAction(name string) (action, bool) {
	afterTool := func(usual toolKind) action {
		return action{"PostToolUse", func(c *call) { c.afterTool(usual) }}
	}
	only := func(kind record.EventKind) func(*call) {
		return func(c *call) { c.emit(record.Event{Kind: kind}) }
	}
	found, ok := map[string]action{
		"session-start": {"SessionStart", (*call).start},
		"prompt-submit": {"UserPromptSubmit", (*call).prompt},
		"stale-guard":   {"PreToolUse", (*call).beforeEdit},
		"shell-guard":   {"PreToolUse", (*call).propose},
		"compress-read": afterTool(readTool),
		"read-activity": afterTool(readTool),
		"compress-bash": afterTool(shellTool),
		"offload":       afterTool(shellTool),
		"cap-search":    afterTool(searchTool),
		"edit-activity": afterTool(editTool),
		"pre-compact":   {"PreCompact", only(record.EventCompact)},
		"stop":          {"Stop", only(record.EventStop)},
		"session-end":   {"SessionEnd", only(record.EventEnd)},
	}[name]
	return found, ok
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	action, ok := findAction(c.Args.Action)
	if !ok {
		return cli.Usagef(`there is no action %q; "nm-hook decode --help" lists them`, c.Args.Action)
	}
	declared, _, _ := strings.Cut(c.Agent, "-") // "claude-code", "gemini-cli"
	if declared != "" && !slices.Contains(protocol.Agents, declared) {
		return cli.Usagef("there is no agent %q; choose from %s", c.Agent, strings.Join(protocol.Agents, ", "))
	}
	payload, err := readPayload(std.In)
	if err != nil {
		return err
	}
	call := &call{payload: payload, trim: c.Trim}
	if call.place, err = locate(payload); err != nil {
		return err
	}
	call.hook = describe(payload, recognize(payload, declared), action.hook)
	if call.hook.Agent != protocol.Cursor || declared == protocol.Cursor || !cursorRuns(c.Args.Action, payload) {
		action.read(call)
	}
	call.noteRules()
	pipe := stream.Begin(std.Out, call.project)
	pipe.Emit(call.hook)
	for _, r := range call.records {
		pipe.Emit(r)
	}
	return pipe.Close()
}

func describe(payload object, agent, usualName string) record.Hook {
	name := cmp.Or(payload.text("hook_event_name"), usualName)
	hook := record.Hook{Agent: agent, Name: name, TakesContext: protocol.TakesContext(agent, name)}
	if path := payload.text("transcript_path"); filepath.IsAbs(path) {
		hook.Transcript = path
	}
	return hook
}
