package encode

import (
	"encoding/json"
	"fmt"
	"strings"

	"neuralmind/nm-hook/internal/protocol"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// The most bytes of a denial that go to the rules and to the corrected command.
const (
	maxRules     = 1000
	maxCorrected = 3000
)

type permission struct {
	Name     string                     `json:"hookEventName"`
	Decision string                     `json:"permissionDecision,omitempty"`
	Reason   string                     `json:"permissionDecisionReason,omitempty"`
	Input    map[string]json.RawMessage `json:"updatedInput,omitempty"`
	Context  string                     `json:"additionalContext,omitempty"`
}

// enforce never answers "allow", which would skip the user's permission prompt. A rewrite
// carries no decision at all, and where an agent cannot take one so, the command is denied.
func enforce(hook record.Hook, ruling record.Ruling) []byte {
	rules := describe(ruling.Rules)
	var input map[string]json.RawMessage
	if ruling.Mode == record.ModeRewrite && ruling.Command != "" && json.Unmarshal([]byte(hook.Input), &input) == nil && input != nil {
		input["command"] = marshal(ruling.Command)
		rewrite := permission{Name: hook.Name, Input: input, Context: "The user's redirects changed this command: " + rules + "."}
		if reply := marshal(map[string]permission{"hookSpecificOutput": rewrite}); len(reply) < maxReply {
			return reply
		}
	}
	reason := "The user's redirects do not allow this command: " + rules + "."
	if ruling.Command != "" && len(marshal(ruling.Command)) <= maxCorrected {
		reason += " Run this instead:\n" + ruling.Command
	}
	switch hook.Agent {
	case protocol.Cursor:
		return marshal(map[string]string{"permission": "deny", "agent_message": reason, "user_message": reason})
	case protocol.Gemini:
		return marshal(map[string]string{"decision": "deny", "reason": reason})
	}
	return marshal(map[string]permission{"hookSpecificOutput": {Name: hook.Name, Decision: "deny", Reason: reason}})
}

func describe(rules []record.Redirect) string {
	told := make([]string, len(rules))
	for i, rule := range rules {
		if told[i] = fmt.Sprintf("`%s%s` becomes `%s`", rule.Program, rule.Pattern, rule.Replacement); rule.Reason != "" {
			told[i] += " (" + rule.Reason + ")"
		}
	}
	text := cli.Printable(strings.Join(told, "; "))
	return strings.ToValidUTF8(text[:min(len(text), maxRules)], "")
}
