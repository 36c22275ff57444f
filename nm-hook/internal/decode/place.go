package decode

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"neuralmind/nm-hook/internal/protocol"
	"neuralmind/schema/project"
	"neuralmind/schema/settings"
)

// place is where an agent is working.
type place struct {
	project project.Project
	// dir is what the payload's relative paths start from.
	dir string
}

func workspaceRoots(payload object) (roots []string) {
	for _, root := range payload["workspace_roots"].Array() {
		roots = append(roots, root.Str)
	}
	return roots
}

// locate prefers a project that NeuralMind knows, since an agent's shell may
// wander out of the one that its session began in.
func locate(payload object) (place, error) {
	dirs := append(append([]string{payload.text("cwd")}, workspaceRoots(payload)...), os.Getenv("CLAUDE_PROJECT_DIR"))
	if dirs = slices.DeleteFunc(dirs, func(dir string) bool { return dir == "" }); len(dirs) == 0 {
		dirs = []string{"."}
	}
	var found place
	var err error
	if found.dir, err = filepath.Abs(dirs[0]); err != nil {
		return found, err
	}
	for _, dir := range dirs {
		if p, err := project.Around(dir); err == nil && p.Reclaim() == nil && p.ID() != "" {
			found.project = p
			return found, nil
		}
	}
	found.project, err = project.Around(dirs[0])
	return found, err
}

func (p place) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(p.dir, path)
}

// relative returns a path as records have it, or false if it is not among the project's own files.
func (p place) relative(path string) (string, bool) {
	inside, err := filepath.Rel(p.project.Root, realPath(p.absolute(path)))
	inside = filepath.ToSlash(inside)
	internal := slices.ContainsFunc(strings.Split(inside, "/"), func(name string) bool { return name == ".git" || name == project.StateDirName })
	return inside, err == nil && path != "" && filepath.IsLocal(inside) && !internal
}

// realPath resolves symbolic links in as much of a path as still exists.
func realPath(path string) string {
	const maxPath = 4096
	if len(path) > maxPath {
		return ""
	}
	real, err := filepath.EvalSymlinks(path)
	if parent := filepath.Dir(path); errors.Is(err, fs.ErrNotExist) && parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return real
}

// cursorRuns reports whether Cursor's own hooks files have our hook for the action.
func cursorRuns(action string, payload object) bool {
	home, _ := os.UserHomeDir()
	for _, dir := range append(workspaceRoots(payload), home) {
		file := filepath.Join(cmp.Or(dir, "."), ".cursor", "hooks.json")
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			continue
		}
		data, _ := os.ReadFile(file) // what we cannot read, Cursor cannot run
		for _, command := range gjson.Get(settings.Text(data), "hooks.@values.@flatten.#.command").Array() {
			words := strings.Fields(strings.ReplaceAll(command.Str, "=", " "))
			if slices.Contains(words, "_hook") && slices.Contains(words, action) && slices.Contains(words, protocol.Cursor) {
				return true
			}
		}
	}
	return false
}
