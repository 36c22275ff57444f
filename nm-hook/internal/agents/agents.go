// Package agents knows where each coding agent keeps its settings, and what we put there.
package agents

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"neuralmind/nm-hook/internal/settingsfile"
)

// Part is one way of joining an agent.
type Part string

// The parts.
const (
	Hooks  Part = "hooks"
	MCP    Part = "mcp"
	Plugin Part = "plugin"
	Skills Part = "skills"
)

// Site is where, and with what, to set agents up.
type Site struct {
	// Root is the project.
	Root string
	// Global chooses the user's settings even where an agent has a project's too.
	Global bool
	// Home and Config are the user's home and configuration folders.
	Home, Config string
	Programs     Programs
	Hermes       HermesOptions
}

// Target is a file to change for an agent.
type Target struct {
	settingsfile.File
	Parts []Part
	// Next is what the user must do after an install that changed the file.
	Next []string
	// Waiting says why the agent will not use the file yet, changed or not.
	Waiting string
	// Spared, if set, says why the file is the user's and is left as it is.
	Spared string
}

// Agent is a program that we can be set up in.
type Agent struct {
	Name  string
	Parts []Part
	// programs on PATH and folders on disk show that the agent is in use.
	programs []string
	folders  func(Site) []string
	targets  func(Site, Part) []Target
}

// All lists the agents.
func All() []Agent {
	skilled, both, mcp := []Part{Hooks, MCP, Skills}, []Part{Hooks, MCP}, []Part{MCP}
	return []Agent{
		{"claude", skilled, []string{"claude"}, claudeFolders, claudeTargets},
		{"codex", skilled, []string{"codex"}, codexFolders, codexTargets},
		{"cursor", both, []string{"cursor", "cursor-agent"}, cursorFolders, cursorTargets},
		{"gemini", both, []string{"gemini"}, geminiFolders, geminiTargets},
		{"vscode", mcp, nil, vscodeFolders, vscodeTargets},
		{"claude-desktop", mcp, nil, desktopFolders, desktopTargets},
		{"cline", mcp, nil, clineFolders, clineTargets},
		{"hermes", []Part{Plugin, MCP}, nil, hermesFolders, hermesTargets},
	}
}

// Present reports whether the user seems to have the agent.
func (a Agent) Present(site Site) bool {
	onPath := func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	}
	return slices.ContainsFunc(a.programs, onPath) || slices.ContainsFunc(a.folders(site), exists)
}

// Targets returns the agent's files for those of the parts that it has, each file once.
func (a Agent) Targets(site Site, parts []Part) (all []Target) {
	for _, part := range a.Parts {
		if !slices.Contains(parts, part) {
			continue
		}
		for _, target := range a.targets(site, part) {
			i := slices.IndexFunc(all, func(t Target) bool { return t.Path == target.Path })
			if i < 0 {
				i, all = len(all), append(all, target)
			} else {
				all[i].Entries = append(all[i].Entries, target.Entries...)
			}
			all[i].Parts = append(all[i].Parts, part)
		}
	}
	return all
}

// one is an agent's only file for a part.
func one(file settingsfile.File, entries settingsfile.Entries, next ...string) []Target {
	file.Entries = []settingsfile.Entries{entries}
	return []Target{{File: file, Next: next}}
}

// strict is [one], for an agent that ignores a JSON file with comments in it.
func strict(file settingsfile.File, entries settingsfile.Entries, next ...string) []Target {
	targets := one(file, entries, next...)
	if file.Document().HasComments() {
		targets[0].Waiting = "Take the comments out of " + file.Path + "; until then the agent ignores the whole file."
	}
	return targets
}

// either chooses between a file in the project and the user's own.
func (s Site) either(format settingsfile.Format, inProject, ofUser string) settingsfile.File {
	if s.Global {
		return settingsfile.File{Path: ofUser, Format: format}
	}
	return settingsfile.File{Path: filepath.Join(s.Root, inProject), Within: s.Root, Format: format}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// moved returns the path in an environment variable, or else the default.
func moved(variable string, standard ...string) string {
	path := cmp.Or(os.Getenv(variable), filepath.Join(standard...))
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// localAppData is empty except on Windows.
func localAppData() string {
	if runtime.GOOS != "windows" {
		return ""
	}
	return os.Getenv("LOCALAPPDATA")
}
