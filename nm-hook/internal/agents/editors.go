package agents

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"neuralmind/nm-hook/internal/settingsfile"
)

// editorServer is the entry for Cursor and VS Code. In a project's file they fill in its folder.
// The user's own file gets the full path, as a program started from the desktop may lack the shell's PATH.
func editorServer(s Site, table string) serverEntry {
	if s.Global {
		return serverEntry{table: table, command: s.Programs.absolute(mcpServer), typed: true}
	}
	return serverEntry{table: table, command: s.Programs.server(), project: "${workspaceFolder}", typed: true}
}

func cursorFolders(s Site) []string {
	return []string{filepath.Join(s.Home, ".cursor"), filepath.Join(s.Root, ".cursor")}
}

func cursorTargets(s Site, part Part) []Target {
	const restart = "Restart Cursor."
	home := cursorFolders(s)[0]
	if part == MCP {
		return one(s.either(settingsfile.JSON, ".cursor/mcp.json", filepath.Join(home, "mcp.json")), editorServer(s, "mcpServers"), restart)
	}
	file := s.either(settingsfile.JSON, ".cursor/hooks.json", filepath.Join(home, "hooks.json"))
	return one(file, hookEntries{command: s.Programs.hook(), flags: " --agent cursor", unit: time.Second, flat: true, hooks: []hook{
		{"sessionStart", "", "session-start"},
		{"beforeSubmitPrompt", "", "prompt-submit"},
		{"preToolUse", "Write", "stale-guard"},
		{"preToolUse", "Shell", "shell-guard"},
		{"postToolUse", "Read", "compress-read"},
		{"postToolUse", "Shell", "compress-bash"},
		{"postToolUse", "Grep", "cap-search"},
		{"postToolUseFailure", "Shell", "compress-bash"},
		{"afterFileEdit", "", "edit-activity"},
		{"preCompact", "", "pre-compact"},
		{"stop", "", "stop"},
		{"sessionEnd", "", "session-end"},
	}}, restart)
}

func vscodeFolders(s Site) []string { return []string{filepath.Join(s.Config, "Code", "User")} }

func vscodeTargets(s Site, _ Part) []Target {
	profile := vscodeFolders(s)[0]
	file := s.either(settingsfile.RelaxedJSON, ".vscode/mcp.json", filepath.Join(profile, "mcp.json"))
	targets := one(file, editorServer(s, "servers"), `In VS Code, start the "neuralmind" server from "MCP: List Servers".`)
	if old := filepath.Join(profile, "settings.json"); s.Global && exists(old) {
		targets = append(targets, Target{File: settingsfile.File{Path: old, Format: settingsfile.RelaxedJSON, Entries: []settingsfile.Entries{
			retired{{"mcp", "servers", serverName}, {"mcp.servers", serverName}},
		}}})
	}
	return targets
}

// desktopFolders starts with the folder that a Microsoft Store installation reads, if there is one.
func desktopFolders(s Site) (folders []string) {
	if local := localAppData(); local != "" {
		folders, _ = filepath.Glob(filepath.Join(local, "Packages", "Claude_*", "LocalCache", "Roaming", "Claude"))
	}
	return append(folders, filepath.Join(s.Config, "Claude"))
}

// desktopTargets names the project, since Claude Desktop works in none.
func desktopTargets(s Site, _ Part) []Target {
	entry := serverEntry{table: "mcpServers", command: s.Programs.absolute(mcpServer)}
	if !s.Global {
		entry.project = s.Root
	}
	file := settingsfile.File{Path: filepath.Join(desktopFolders(s)[0], "claude_desktop_config.json"), Format: settingsfile.JSON}
	return one(file, entry, "Restart Claude Desktop.")
}

// clineFolders gives Cline's data folder, and then the one that older releases of its extension use.
func clineFolders(s Site) []string {
	return []string{
		moved("CLINE_DATA_DIR", moved("CLINE_DIR", s.Home, ".cline"), "data"),
		filepath.Join(vscodeFolders(s)[0], "globalStorage", "saoudrizwan.claude-dev"),
	}
}

func clineTargets(s Site, _ Part) []Target {
	folders := clineFolders(s)
	if !exists(folders[0]) && exists(folders[1]) && cmp.Or(os.Getenv("CLINE_DATA_DIR"), os.Getenv("CLINE_DIR")) == "" {
		folders = folders[1:]
	}
	file := settingsfile.File{Path: moved("CLINE_MCP_SETTINGS_PATH", folders[0], "settings", "cline_mcp_settings.json"), Format: settingsfile.JSON}
	return one(file, serverEntry{table: "mcpServers", command: s.Programs.absolute(mcpServer)}, "Restart Cline.")
}
