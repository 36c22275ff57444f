package main

import (
	_ "embed"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"

	"neuralmind/scripts/internal/calls"
)

// typeScriptVersion is the compiler that scip-typescript runs with.
const typeScriptVersion = "5.9.3"

//go:embed aliases.cjs
var aliasesScript string

// indexer is a SCIP indexer from npm.
type indexer struct {
	name, version string
	args          []string
	// pins fix the versions of its dependencies.
	pins []string
	// settings are files that it needs in the project's root while it runs.
	settings map[string]string
}

var (
	scipTypeScript = indexer{name: "scip-typescript", version: "0.4.0", pins: []string{"typescript@" + typeScriptVersion}}
	// The settings let tests import a package under src, and keep what pip has installed out of it.
	scipPython = indexer{
		name: "scip-python", version: "0.6.6",
		args:     []string{"--project-name=subject", "--project-version=0", "--environment=environment.json"},
		settings: map[string]string{"pyrightconfig.json": `{"extraPaths":["src"]}`, "environment.json": "[]"},
	}
)

// cached returns the value kept in a JSON file, computing it on first use.
func cached[T any](file string, compute func() (T, error)) (value T, err error) {
	if data, err := os.ReadFile(file); err == nil && json.Unmarshal(data, &value) == nil {
		return value, nil
	}
	if value, err = compute(); err != nil {
		return value, err
	}
	data, err := json.Marshal(value)
	if err != nil {
		return value, err
	}
	return value, os.WriteFile(file, data, 0o600)
}

// aliasedCalls asks the TypeScript compiler for the calls through imports and re-exports.
func (b *bench) aliasedCalls(root string) (found []calls.Call, err error) {
	program, err := b.installIndexer(scipTypeScript)
	if err != nil {
		return nil, err
	}
	b.progress("resolving the aliases in %s", root)
	node := exec.CommandContext(b.ctx, "node", "--eval", aliasesScript)
	node.Dir, node.Env = root, append(os.Environ(), "NODE_PATH="+filepath.Dir(filepath.Dir(program)))
	data, err := output(node)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &found)
	return found, err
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
	args := append([]string{"install", "--ignore-scripts", "--no-audit", "--prefix", folder, "@sourcegraph/" + release}, tool.pins...)
	_, err := output(exec.CommandContext(b.ctx, "npm", args...))
	return program, err
}
