// Package protocol says what each agent calls its hooks, and which of them take an answer.
package protocol

import "slices"

// The agents.
const (
	Claude = "claude"
	Codex  = "codex"
	Cursor = "cursor"
	Gemini = "gemini"
	Hermes = "hermes"
)

// HermesShellHook is Hermes's own name for a turn. A plugin sends no name, and is answered as Claude Code is.
const HermesShellHook = "pre_llm_call"

// Agents lists them all.
var Agents = []string{Claude, Codex, Cursor, Gemini, Hermes}

// TakesContext reports whether a reply to the named hook reaches the model. Those
// on which text would make the agent go on working, such as Stop, are left out.
func TakesContext(agent, hook string) bool {
	return slices.Contains(map[string][]string{
		Claude: {"SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure"},
		Codex:  {"SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"},
		Cursor: {"sessionStart", "postToolUse"},
		Gemini: {"SessionStart", "BeforeAgent", "AfterTool"},
		Hermes: {HermesShellHook, "SessionStart", "UserPromptSubmit"},
	}[agent], hook)
}

// BeforeTool reports whether the named hook runs while a tool call may still be refused.
func BeforeTool(hook string) bool {
	return slices.Contains([]string{"PreToolUse", "PermissionRequest", "preToolUse", "beforeShellExecution", "BeforeTool", "pre_tool_call"}, hook)
}

// AsksAfterRewrite reports whether a hook can change a command and leave the agent's own permission
// check to judge the new one. Codex takes a change only along with "allow", which would skip that.
func AsksAfterRewrite(agent string) bool { return agent == Claude }
