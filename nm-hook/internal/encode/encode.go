// Package encode is "nm-hook encode", which writes a reply as an agent expects it.
package encode

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"neuralmind/nm-hook/internal/protocol"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// maxReply is the longest reply in bytes. Agents move a longer one to a file, which the model may never open.
const maxReply = 10_000

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "encode",
	Summary: "Write the reply to a hook in its agent's format",
	Details: `
Consumes a hook record, context records and a replacement, and produces one reply
of at most 10,000 bytes, or none if the agent would take nothing. Contexts are
joined in order and lose their last lines to fit. A replacement is sent whole or
not at all. A ruling on a command is sent instead of both.`,
	Example: `printf '%s\n' '{"type":"hook","agent":"gemini","name":"BeforeAgent"}' '{"type":"context","text":"See tax.py"}' |
  nm-hook encode --text`,
	New: func() cli.Command { return new(command) },
}

type command struct {
	Text bool `long:"text" description:"Print only the reply, as a hook would"`
}

// answer is all that there is to say to one hook.
type answer struct {
	hooks        []record.Hook
	contexts     []record.Context
	replacements []record.Replacement
	rulings      []record.Ruling
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	records := std.Out
	if c.Text {
		records = io.Discard
	}
	pipe, err := stream.Open(std.In, records)
	if err != nil {
		return err
	}
	var a answer
	err = pipe.Each(func(line stream.Line) error {
		switch line.Type {
		case record.TypeHook:
			return stream.Collect(line, &a.hooks)
		case record.TypeContext:
			return stream.Collect(line, &a.contexts)
		case record.TypeRuling:
			return stream.Collect(line, &a.rulings)
		case record.TypeReplacement:
			return stream.Collect(line, &a.replacements)
		}
		pipe.Pass(line)
		return nil
	})
	if err != nil {
		return err
	}
	reply, err := a.reply()
	switch {
	case err != nil:
		return err
	case reply != "" && c.Text:
		_, err = fmt.Fprintln(std.Out, reply)
	case reply != "":
		pipe.Emit(record.Reply{Text: reply})
	}
	return errors.Join(err, pipe.Close())
}

func (a answer) reply() (string, error) {
	if len(a.hooks) != 1 {
		return "", errors.New(`the input must hold exactly one hook record, as "nm-hook decode" gives`)
	}
	hook := a.hooks[0]
	if len(a.rulings) > 0 && protocol.BeforeTool(hook.Name) {
		return string(enforce(hook, a.rulings[0])), nil
	}
	var result map[string]json.RawMessage
	if len(a.replacements) > 0 && hook.Result != "" {
		var err error
		if result, err = replaced(hook.Result, a.replacements[0]); err != nil {
			return "", fmt.Errorf("the hook's result is not a JSON object: %w", err)
		}
	}
	var texts []string
	for _, context := range a.contexts {
		if text := strings.TrimSpace(cli.Printable(context.Text)); text != "" && protocol.TakesContext(hook.Agent, hook.Name) {
			texts = append(texts, text)
		}
	}
	text := strings.Join(texts, "\n\n")
	if len(envelope(hook, text, result)) >= maxReply {
		result = nil
	}
	for text = text[:min(len(text), maxReply)]; text != "" && len(envelope(hook, text, result)) >= maxReply; {
		text = text[:max(0, strings.LastIndexByte(text, '\n'))]
	}
	if text == "" && result == nil {
		return "", nil
	}
	return string(envelope(hook, text, result)), nil
}

// replaced puts new text in a tool's result, which Claude Code ignores unless it keeps its shape.
func replaced(shape string, with record.Replacement) (result map[string]json.RawMessage, err error) {
	result = map[string]json.RawMessage{}
	if err := json.Unmarshal([]byte(shape), &result); err != nil || result == nil {
		return nil, err
	}
	if result["file"] == nil {
		result["stdout"], result["stderr"] = marshal(with.Text), marshal(with.Stderr)
		return result, nil
	}
	var file map[string]json.RawMessage
	if err := json.Unmarshal(result["file"], &file); err != nil || file == nil {
		return nil, err
	}
	file["content"] = marshal(with.Text)
	result["file"] = marshal(file)
	return result, nil
}

func envelope(hook record.Hook, context string, result map[string]json.RawMessage) []byte {
	type specific struct {
		Name    string                     `json:"hookEventName"`
		Context string                     `json:"additionalContext,omitempty"`
		Result  map[string]json.RawMessage `json:"updatedToolOutput,omitempty"`
	}
	switch {
	case hook.Agent == protocol.Cursor:
		return marshal(map[string]string{"additional_context": context})
	case hook.Name == protocol.HermesShellHook:
		return marshal(map[string]string{"context": context})
	}
	return marshal(map[string]specific{"hookSpecificOutput": {hook.Name, context, result}})
}

// marshal leaves "<" and "&" as they are, since source code is full of them and bytes are counted.
func marshal(value any) json.RawMessage {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings and valid JSON always encode
	return bytes.TrimSpace(data.Bytes())
}
