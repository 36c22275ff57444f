package transcript

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"neuralmind/nm-hook/internal/protocol"
	"neuralmind/schema/record"
)

// format is one agent's way of logging a session. No agent promises to keep to its own.
type format struct {
	agent string
	// recognize reports a line that only this agent writes, and the session that it names.
	recognize func(line entry) (session string, ok bool)
	read      func(*conversation, entry)
}

var formats = []format{
	{protocol.Claude, isClaude, readClaude},
	{protocol.Codex, isCodex, readCodex},
	{protocol.Gemini, isGemini, readGemini},
}

func isClaude(line entry) (string, bool) {
	kind := line.Get("type").Str
	return line.Get("sessionId").Str, (kind == "user" || kind == "assistant") && line.Get("message.content").Exists()
}

func readClaude(c *conversation, line entry) {
	kind := line.Get("type").Str
	if kind != "user" && kind != "assistant" && kind != "attachment" {
		return
	}
	fields := line.Map()
	c.time = fields["timestamp"].Str
	id, role, content := fields["uuid"].Str, record.TurnRole(kind), fields["message"].Get("content")
	switch attachment := fields["attachment"]; {
	case attachment.Get("type").Str == "queued_command": // typed while the agent was working
		role, content = record.TurnUser, attachment.Get("prompt")
	case fields["isCompactSummary"].Bool():
		role = record.TurnSummary
	case fields["isMeta"].Bool():
		return
	}
	c.say(id, role, content)
	for _, block := range content.Array() {
		switch block.Get("type").Str {
		case "tool_use":
			c.call(block.Get("id").Str, block.Get("name").Str, block.Get("input"))
		case "tool_result":
			c.answer(block.Get("tool_use_id").Str, block.Get("is_error").Bool(), block.Get("content"))
		}
	}
}

func isCodex(line entry) (string, bool) {
	kind := line.Get("type").Str
	if kind == "session_meta" {
		return line.Get("payload.id").Str, true
	}
	return "", kind == "response_item" && line.Get("payload").IsObject()
}

// readCodex passes over "event_msg" lines, which repeat the others for the screen.
func readCodex(c *conversation, line entry) {
	kind := line.Get("type").Str
	if kind != "response_item" && kind != "compacted" {
		return
	}
	c.time = line.Get("timestamp").Str
	item := line.Get("payload").Map()
	if kind == "compacted" {
		c.say("", record.TurnSummary, item["message"])
		return
	}
	switch kind, call := item["type"].Str, item["call_id"].Str; kind {
	case "message":
		if role := record.TurnRole(item["role"].Str); role == record.TurnUser || role == record.TurnAssistant {
			c.say(item["id"].Str, role, item["content"])
		}
	case "function_call":
		c.call(call, item["name"].Str, unquoted(item["arguments"]))
	case "custom_tool_call":
		c.call(call, item["name"].Str, item["input"])
	case "local_shell_call", "web_search_call":
		c.call(call, strings.TrimSuffix(kind, "_call"), item["action"])
	case "function_call_output", "custom_tool_call_output":
		output := item["output"]
		if wrapped := unquoted(output); wrapped.Get("metadata.exit_code").Exists() {
			c.answer(call, wrapped.Get("metadata.exit_code").Int() != 0, wrapped.Get("output"))
		} else {
			c.answer(call, false, output)
		}
	}
}

// unquoted opens an object that was written inside a string.
func unquoted(value entry) entry {
	if strings.HasPrefix(value.Str, "{") && gjson.Valid(value.Str) {
		return gjson.Parse(value.Str)
	}
	return value
}

func isGemini(line entry) (string, bool) {
	return line.Get("sessionId").Str, line.Get("projectHash").Exists()
}

// readGemini meets a message again each time that it grows. Its parts keep their ids.
func readGemini(c *conversation, line entry) {
	for _, message := range append(line.Get("$set.messages").Array(), line.Get("messages").Array()...) {
		readGemini(c, message)
	}
	role := record.TurnUser
	if kind := line.Get("type").Str; kind == "gemini" {
		role = record.TurnAssistant
	} else if kind != "user" {
		return
	}
	id := line.Get("id").Str
	c.time = line.Get("timestamp").Str
	c.say(id, role, line.Get("content"))
	for i, call := range line.Get("toolCalls").Array() {
		callID := cmp.Or(call.Get("id").Str, fmt.Sprint(id, "/", i))
		c.call(callID, call.Get("name").Str, call.Get("args"))
		response := call.Get("result.0.functionResponse.response")
		if failure := response.Get("error"); failure.Exists() {
			c.answer(callID, true, failure)
		} else {
			c.answer(callID, call.Get("status").Str == "error", response.Get("output"))
		}
	}
}
