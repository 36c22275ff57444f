package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"

	"neuralmind/scripts/internal/calls"
)

// indexer is a SCIP indexer from npm.
type indexer struct {
	name, version string
	args          []string
	// settings are files that it needs in the project's root while it runs.
	settings map[string]string
}

var (
	scipTypeScript = indexer{name: "scip-typescript", version: "0.4.0"}
	// The settings let tests import a package under src, and keep what pip has installed out of it.
	scipPython = indexer{
		name: "scip-python", version: "0.6.6",
		args:     []string{"--project-name=subject", "--project-version=0", "--environment=environment.json"},
		settings: map[string]string{"pyrightconfig.json": `{"extraPaths":["src"]}`, "environment.json": "[]"},
	}
)

// goTruth type-checks a module once, and keeps the outcome in cache.
func (b *bench) goTruth(root, cache string) (truth calls.Truth, err error) {
	if data, err := os.ReadFile(cache); err == nil && json.Unmarshal(data, &truth) == nil {
		return truth, nil
	}
	b.progress("type-checking %s", root)
	if truth, err = calls.FromGo(b.ctx, root); err != nil {
		return truth, err
	}
	data, err := json.Marshal(truth)
	if err != nil {
		return truth, err
	}
	return truth, os.WriteFile(cache, data, 0o600)
}

// scipTruth indexes a project once, and keeps the index in cache.
func (b *bench) scipTruth(tool indexer, root, cache string) (calls.Truth, error) {
	if _, err := os.Stat(cache); err != nil {
		if err := b.runIndexer(tool, root, cache); err != nil {
			return calls.Truth{}, err
		}
	}
	return calls.FromSCIP(cache, root)
}

func (b *bench) runIndexer(tool indexer, root, index string) error {
	program, err := b.installIndexer(tool)
	if err != nil {
		return err
	}
	for name, content := range tool.settings {
		if err := os.WriteFile(filepath.Join(root, name), []byte(content), 0o600); err != nil {
			return err
		}
		defer os.Remove(filepath.Join(root, name))
	}
	b.progress("indexing %s with %s", root, tool.name)
	partial := index + ".partial"
	command := exec.CommandContext(b.ctx, program, append([]string{"index", "--output", partial}, tool.args...)...)
	command.Dir = root
	if _, err := output(command); err != nil {
		return err
	}
	return os.Rename(partial, index)
}

func (b *bench) installIndexer(tool indexer) (string, error) {
	release := tool.name + "@" + tool.version
	folder := filepath.Join(b.Work, "peers", release)
	program := filepath.Join(folder, "node_modules", ".bin", tool.name)
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	b.progress("installing %s", release)
	_, err := output(exec.CommandContext(b.ctx, "npm", "install", "--ignore-scripts", "--no-audit", "--prefix", folder, "@sourcegraph/"+release))
	return program, err
}
