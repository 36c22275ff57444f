package agents

import (
	"path/filepath"
	"time"

	"neuralmind/nm-hook/internal/settingsfile"
)

func claudeFolders(s Site) []string {
	return []string{moved("CLAUDE_CONFIG_DIR", s.Home, ".claude"), filepath.Join(s.Root, ".claude")}
}

func claudeTargets(s Site, part Part) []Target {
	if part == Skills {
		return skillTargets(s, ".claude", claudeFolders(s)[0], "If you like, start the memory with /neuralmind-onboard in Claude Code.")
	}
	if part == MCP {
		next := `Restart Claude Code, and approve the "neuralmind" server when it asks.`
		if s.Global {
			next = "Restart Claude Code."
		}
		file := s.either(settingsfile.JSON, ".mcp.json", filepath.Join(moved("CLAUDE_CONFIG_DIR", s.Home), ".claude.json"))
		return strict(file, serverEntry{table: "mcpServers", command: s.Programs.server()}, next)
	}
	const edits = "Edit|Write|MultiEdit|NotebookEdit"
	file := s.either(settingsfile.JSON, ".claude/settings.json", filepath.Join(claudeFolders(s)[0], "settings.json"))
	return strict(file, hookEntries{command: s.Programs.hook(), unit: time.Second, hooks: []hook{
		{"SessionStart", "", "session-start"},
		{"UserPromptSubmit", "", "prompt-submit"},
		{"PreToolUse", edits, "stale-guard"},
		{"PreToolUse", "Bash", "shell-guard"},
		{"PostToolUse", "Read", "compress-read"},
		{"PostToolUse", "Bash", "compress-bash"},
		{"PostToolUse", "Grep|Glob", "cap-search"},
		{"PostToolUse", edits, "edit-activity"},
		{"PostToolUseFailure", "Bash", "compress-bash"},
		{"PreCompact", "", "pre-compact"},
		{"Stop", "", "stop"},
		{"SessionEnd", "", "session-end"},
	}})
}

func codexFolders(s Site) []string {
	return []string{moved("CODEX_HOME", s.Home, ".codex"), filepath.Join(s.Root, ".codex")}
}

func codexTargets(s Site, part Part) []Target {
	if part == Skills {
		return skillTargets(s, ".agents", filepath.Join(s.Home, ".agents"), "If you like, start the memory with $neuralmind-onboard in Codex.")
	}
	home, restart := codexFolders(s)[0], "Restart Codex, and trust this project if it asks."
	if s.Global {
		restart = "Restart Codex."
	}
	if part == MCP {
		file := s.either(settingsfile.TOML, ".codex/config.toml", filepath.Join(home, "config.toml"))
		return one(file, serverEntry{table: "mcp_servers", command: s.Programs.server()}, restart)
	}
	file := s.either(settingsfile.JSON, ".codex/hooks.json", filepath.Join(home, "hooks.json"))
	return strict(file, hookEntries{command: s.Programs.hook(), flags: " --agent codex", unit: time.Second, hooks: []hook{
		{"SessionStart", "", "session-start"},
		{"UserPromptSubmit", "", "prompt-submit"},
		{"PreToolUse", "^apply_patch$", "stale-guard"},
		{"PreToolUse", "^Bash$", "shell-guard"},
		{"PostToolUse", "^Bash$", "compress-bash"},
		{"PostToolUse", "^apply_patch$", "edit-activity"},
		{"PreCompact", "", "pre-compact"},
		{"Stop", "", "stop"},
		{"SessionEnd", "", "session-end"},
	}}, restart, "In Codex, open /hooks and trust the new hooks; until then it skips them.")
}

func geminiFolders(s Site) []string {
	return []string{filepath.Join(moved("GEMINI_CLI_HOME", s.Home), ".gemini"), filepath.Join(s.Root, ".gemini")}
}

func geminiTargets(s Site, part Part) []Target {
	const restart, edits = "Restart Gemini CLI, and trust the folder if it asks.", "^(replace|write_file)$"
	file := s.either(settingsfile.JSON, ".gemini/settings.json", filepath.Join(geminiFolders(s)[0], "settings.json"))
	if part == MCP {
		return one(file, serverEntry{table: "mcpServers", command: s.Programs.server()}, restart)
	}
	return one(file, hookEntries{command: s.Programs.hook(), flags: " --agent gemini", unit: time.Millisecond, named: true, hooks: []hook{
		{"SessionStart", "", "session-start"},
		{"BeforeAgent", "", "prompt-submit"},
		{"BeforeTool", edits, "stale-guard"},
		{"BeforeTool", "^run_shell_command$", "shell-guard"},
		{"AfterTool", "^read_file$", "compress-read"},
		{"AfterTool", "^run_shell_command$", "compress-bash"},
		{"AfterTool", "^(grep_search|glob)$", "cap-search"},
		{"AfterTool", edits, "edit-activity"},
		{"PreCompress", "manual", "pre-compact"}, // "auto" fires before every request, whether or not it compresses
		{"AfterAgent", "", "stop"},
		{"SessionEnd", "", "session-end"},
	}}, restart)
}
