package decode

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"neuralmind/nm-hook/internal/protocol"
)

const (
	// maxPayload is the largest payload, in bytes.
	maxPayload = 32 << 20
	readSize   = 64 << 10
)

// object is a JSON object, split once because one value may be megabytes long.
// A key that is missing or of another type reads as empty.
type object map[string]gjson.Result

// asObject also opens an object that was sent inside a string, where Hermes may add hints after it.
func asObject(value gjson.Result) object {
	if strings.HasPrefix(value.Str, "{") {
		value = gjson.Parse(value.Str)
	}
	return value.Map()
}

// value returns the first of the keys that is set.
func (o object) value(keys ...string) gjson.Result {
	for _, key := range keys {
		if o[key].Type != gjson.Null {
			return o[key]
		}
	}
	return gjson.Result{}
}

// text returns the first of the keys that holds a string with something in it.
func (o object) text(keys ...string) (text string) {
	for _, key := range keys {
		text = cmp.Or(text, o[key].Str)
	}
	return text
}

func (o object) number(keys ...string) int { return int(o.value(keys...).Int()) }

func (o object) has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return o[key].Exists() })
}

// readPayload stops at the end of the object, since some callers never close the input.
func readPayload(in io.Reader) (object, error) {
	var raw json.RawMessage
	text := transform.NewReader(bufio.NewReaderSize(io.LimitReader(in, maxPayload), readSize), unicode.BOMOverride(transform.Nop))
	err := json.NewDecoder(text).Decode(&raw)
	if err == nil && raw[0] != '{' {
		err = errors.New("it is another kind of value")
	}
	if err != nil {
		return nil, fmt.Errorf("the payload must be one JSON object of at most %d MiB: %w", maxPayload>>20, err)
	}
	payload := gjson.ParseBytes(raw).Map()
	for key, value := range payload["extra"].Map() { // where Hermes's shell hooks put most arguments
		if payload[key].Type == gjson.Null {
			payload[key] = value
		}
	}
	return payload, nil
}

// recognize tells the agent from its payload. Cursor comes before what was
// declared, because it also runs the hooks that were registered for Claude Code.
func recognize(payload object, declared string) string {
	hook := payload.text("hook_event_name")
	switch {
	case payload.has("cursor_version"):
		return protocol.Cursor
	case declared != "":
		return declared
	case payload.has("conversation_id", "workspace_roots"):
		return protocol.Cursor
	case strings.Contains(hook, "_"):
		return protocol.Hermes
	case payload.has("turn_id") || payload.text("tool_name") == "apply_patch" || strings.Contains(payload.text("transcript_path"), ".codex"):
		return protocol.Codex
	case payload.has("timestamp") || strings.HasPrefix(hook, "Before") || strings.HasPrefix(hook, "After") || hook == "PreCompress":
		return protocol.Gemini
	}
	return protocol.Claude // or the Python NeuralMind's plugin for Hermes, which expects the same replies
}

// plainText reads a string, or a list of parts of which some are text.
func plainText(value gjson.Result) string {
	if !value.IsArray() {
		return cmp.Or(value.Str, value.Get("text").Str)
	}
	var parts []string
	for _, part := range value.Array() {
		if text := cmp.Or(part.Str, part.Get("text").Str); text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n")
}
