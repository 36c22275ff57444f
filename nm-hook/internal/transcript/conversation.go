package transcript

import (
	"slices"
	"strings"

	"neuralmind/nm-hook/internal/decode"
	"neuralmind/schema/record"
)

// maxText keeps a turn within what a stream carries, in bytes.
const maxText = 4 << 20

// conversation turns the parts of an agent's lines into turns.
type conversation struct {
	emit func(record.Record)
	// time is that of the line being read.
	time  string
	calls map[string]toolCall
}

type toolCall struct {
	tool string
	// rereads is set for a look at kept transcripts, whose answer would be found twice if it were kept.
	rereads bool
}

func (c *conversation) turn(id string, role record.TurnRole, tool, text string) {
	if len(text) > maxText {
		text = text[:maxText] + "\n[neuralmind: the rest was cut]"
	}
	if strings.TrimSpace(text) != "" {
		c.emit(record.Turn{ID: id, Role: role, Tool: tool, Time: c.time, Text: text})
	}
}

func (c *conversation) say(id string, role record.TurnRole, content entry) {
	parts := texts(content)
	if role == record.TurnUser {
		parts = slices.DeleteFunc(parts, isPreamble)
		for i, part := range parts {
			parts[i] = decode.BeforeInjected(withoutInjected(part))
		}
	}
	c.turn(id, role, "", strings.TrimSpace(strings.Join(parts, "\n")))
}

func (c *conversation) call(id, tool string, input entry) {
	text := arguments(input)
	_, command, _ := strings.Cut(text, ": ")
	c.calls[id] = toolCall{tool, strings.Contains(tool, "neuralmind_transcripts_") || strings.HasPrefix(command, "neuralmind transcripts ")}
	if text == "" {
		text = "[no arguments]"
	}
	c.turn(id, record.TurnCall, tool, text)
}

func (c *conversation) answer(id string, failed bool, content entry) {
	role, text := record.TurnResult, withoutInjected(strings.Join(texts(content), "\n"))
	if failed {
		role = record.TurnError
	} else if c.calls[id].rereads {
		text = "[neuralmind: lines of a kept transcript were left out]"
	}
	c.turn(id, role, c.calls[id].tool, text)
}

// texts reads a string, or a list of parts of which some are text.
func texts(content entry) (parts []string) {
	for _, part := range content.Array() {
		switch kind := part.Get("type").Str; {
		case !part.IsObject():
			parts = append(parts, part.Str)
		case strings.Contains(kind, "image") || kind == "document" || part.Get("inlineData").Exists():
			parts = append(parts, "[neuralmind: an image or document was left out]")
		case part.Get("text").Exists() && !part.Get("thought").Bool():
			parts = append(parts, part.Get("text").Str)
		}
	}
	return parts
}

// arguments writes a tool's input as lines of "name: value". Without JSON's escapes, words and secrets can be found in it.
func arguments(input entry) string {
	if !input.IsObject() && !input.IsArray() {
		return input.String()
	}
	var lines []string
	input.ForEach(func(name, value entry) bool {
		if input.IsObject() {
			lines = append(lines, name.Str+": "+arguments(value))
		} else {
			lines = append(lines, arguments(value))
		}
		return true
	})
	return strings.Join(lines, "\n")
}

// isPreamble reports text that an agent sends in the user's name.
func isPreamble(text string) bool {
	openings := []string{"<environment_context>", "<user_instructions>", "# AGENTS.md instructions", "<skill>", "<session_context>", "<local-command-caveat>"}
	return slices.ContainsFunc(openings, func(opening string) bool { return strings.HasPrefix(text, opening) })
}

// withoutInjected drops the blocks in which agents deliver what hooks say. One starts a line; other mentions stay.
func withoutInjected(text string) string {
	for _, tag := range []string{"system-reminder>", "hook_context>"} {
		if !strings.Contains(text, tag) {
			continue
		}
		var kept strings.Builder
		for rest := "\n" + text; rest != ""; {
			before, inside, _ := strings.Cut(rest, "\n<"+tag)
			_, after, closed := strings.Cut(inside, "</"+tag)
			if !closed {
				before = rest
			}
			kept.WriteString(before)
			rest = after
		}
		text = strings.TrimPrefix(kept.String(), "\n")
	}
	return text
}
