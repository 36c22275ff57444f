package agents

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	driver    = "neuralmind"
	mcpServer = "neuralmind-mcp"
)

// Programs is the folder that this installation's programs are in.
type Programs string

// OnPath reports whether the bare name of the program behind a part leads to this installation.
func (p Programs) OnPath(part Part) bool {
	name := driver
	if part == MCP {
		name = mcpServer
	}
	found, err := exec.LookPath(name)
	if err == nil {
		found, err = filepath.EvalSymlinks(found)
	}
	if err != nil {
		return false
	}
	theirs, _ := os.Stat(filepath.Dir(found))
	ours, _ := os.Stat(string(p))
	return os.SameFile(theirs, ours)
}

func (p Programs) absolute(name string) string { return filepath.Join(string(p), name) }

// server is the MCP server's command, in the form that works on a teammate's machine if possible.
func (p Programs) server() string {
	if p.OnPath(MCP) {
		return mcpServer
	}
	return p.absolute(mcpServer)
}

// hook is the start of a hook's shell command. Only the folder is quoted, so that
// "neuralmind _hook", by which every release knows its own hooks, stays whole.
func (p Programs) hook() string {
	if p.OnPath(Hooks) {
		return driver + " _hook"
	}
	return "'" + strings.ReplaceAll(filepath.ToSlash(string(p)), "'", `'\''`) + "'/" + driver + " _hook"
}
