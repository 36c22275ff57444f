package decode

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

const (
	// maxText is how much of a prompt or command an event carries, in bytes.
	maxText = 16 << 10
	// maxName is the longest id that is carried as it is.
	maxName = 128
	// maxEvents is how many events one call yields.
	maxEvents = 500
)

// call is one payload being read.
type call struct {
	place
	payload object
	trim    bool
	hook    record.Hook
	records []record.Record
}

func (c *call) emit(event record.Event) {
	event.Agent = c.hook.Agent
	event.Session = shortName(c.payload.text("conversation_id", "session_id"))
	event.Subagent = shortName(c.payload.text("agent_id"))
	event.Call = shortName(c.payload.text("tool_use_id", "tool_call_id"))
	if len(event.Text) > maxText {
		event.Text = strings.ToValidUTF8(event.Text[:maxText], "")
	}
	event.Text, event.Error = BeforeInjected(event.Text), strings.TrimSpace(event.Error)
	if len(c.records) < maxEvents {
		c.records = append(c.records, event)
	}
}

func shortName(id string) string {
	if len(id) > maxName {
		return digest(id)
	}
	return id
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

// BeforeInjected returns a text up to any context that we injected.
func BeforeInjected(text string) string {
	for _, heading := range []string{record.PromptHeading, record.NotesHeading, record.RecapHeading + " —", record.CompactedHeading + " —"} {
		text, _, _ = strings.Cut(text, heading)
	}
	return strings.TrimSpace(text)
}

func (c *call) start() {
	if first := c.payload["is_first_turn"]; first.Exists() && !first.Bool() {
		return
	}
	event := record.Event{Kind: record.EventStart, Machine: c.unattended()}
	switch source := c.payload.text("source"); source {
	case record.SourceResume, record.SourceClear, record.SourceCompact:
		event.Source = source
	case "fork":
		event.Source = record.SourceResume
	}
	c.emit(event)
}

func (c *call) prompt() {
	text := strings.TrimSpace(plainText(c.payload.value("prompt", "user_message")))
	if text == "" {
		return
	}
	machineSources := []string{"system", "loop_wakeup", "schedule_wakeup", "poll_event"}
	// Releases without "source" show it only by the tag that the text opens with.
	machineTags := []string{"<task-notification>", "<system-reminder>", "<local-command-stdout>", "<teammate-message", "<subagent_notification>"}
	machine := c.unattended() || slices.Contains(machineSources, c.payload.text("source")) ||
		slices.ContainsFunc(machineTags, func(tag string) bool { return strings.HasPrefix(text, tag) })
	if machine {
		text = ""
	}
	c.emit(record.Event{Kind: record.EventPrompt, Text: text, Machine: machine})
}

// unattended reports a Hermes session that a schedule or another session started.
func (c *call) unattended() bool {
	return c.payload.text("platform") == "cron" || c.payload.text("parent_session_id") != ""
}
