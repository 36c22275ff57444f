package encode

import (
	"encoding/json"
	"strings"
	"testing"

	"neuralmind/schema/record"
)

func replyTo(t *testing.T, hook record.Hook, context string, replacements ...record.Replacement) string {
	reply, err := answer{hooks: []record.Hook{hook}, contexts: []record.Context{{Text: context}}, replacements: replacements}.reply()
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestEachAgentGetsItsOwnShape(t *testing.T) {
	for hook, want := range map[record.Hook]string{
		{Agent: "claude", Name: "UserPromptSubmit"}:   `{"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":"a<b"}}`,
		{Agent: "gemini", Name: "BeforeAgent"}:        `{"hookSpecificOutput":{"hookEventName":"BeforeAgent","additionalContext":"a<b"}}`,
		{Agent: "cursor", Name: "sessionStart"}:       `{"additional_context":"a<b"}`,
		{Agent: "hermes", Name: "pre_llm_call"}:       `{"context":"a<b"}`,
		{Agent: "hermes", Name: "SessionStart"}:       `{"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"a<b"}}`,
		{Agent: "cursor", Name: "beforeSubmitPrompt"}: "",
		{Agent: "codex", Name: "Stop"}:                "",
	} {
		if got := replyTo(t, hook, "a<b\n"); got != want {
			t.Errorf("%v: got %s", hook, got)
		}
	}
}

func TestAReplyFitsOrIsNotSent(t *testing.T) {
	hook := record.Hook{Agent: "claude", Name: "PostToolUse", Result: `{"interrupted":false}`}
	reply := replyTo(t, hook, strings.Repeat("\"é\"\t\\\n", 5000))
	if len(reply) >= maxReply || len(reply) < maxReply-20 || !json.Valid([]byte(reply)) {
		t.Errorf("got %d bytes: %.80s", len(reply), reply)
	}
	if reply := replyTo(t, hook, strings.Repeat("x", 2*maxReply), record.Replacement{Text: strings.Repeat("x\n", maxReply)}); reply != "" {
		t.Errorf("got %.80s", reply)
	}
	const want = `"updatedToolOutput":{"interrupted":false,"stderr":"","stdout":"short"}`
	if reply := replyTo(t, hook, "", record.Replacement{Text: "short"}); !strings.Contains(reply, want) {
		t.Errorf("got %s", reply)
	}
}
