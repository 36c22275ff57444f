//go:build ui

// Package ui tests the page of "neuralmind serve" in headless Chromium. "make test-ui" runs it.
package ui

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"neuralmind/scripts/internal/browser"
)

// chromium serves every test.
var chromium *browser.Browser

func TestMain(m *testing.M) {
	if err := runInBrowser(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runInBrowser(m *testing.M) error {
	home, err := os.MkdirTemp("", "chromium-home")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	if chromium, err = browser.Start(context.Background(), home); err != nil {
		return err
	}
	defer chromium.Close()
	m.Run()
	return nil
}

// project is a git repository with a home folder of its own.
type project struct {
	t      *testing.T
	root   string
	driver string
	env    []string
}

// newProject commits a copy of the sample shop, and more files given by path. It builds nothing.
func newProject(t *testing.T, files map[string]string) *project {
	t.Helper()
	bin, err := filepath.Abs(cmp.Or(os.Getenv("NEURALMIND_TEST_BIN"), "../../bin"))
	must(t, err)
	home := t.TempDir()
	p := &project{t: t, root: filepath.Join(home, "shop"), driver: filepath.Join(bin, "neuralmind")}
	p.env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return slices.ContainsFunc([]string{"XDG_", "NEURALMIND_", "GIT_", "CLAUDE"}, func(prefix string) bool { return strings.HasPrefix(entry, prefix) })
	})
	p.env = append(p.env, "HOME="+home, "NEURALMIND_VECTORS=off", "GIT_CONFIG_NOSYSTEM=1")
	must(t, os.CopyFS(p.root, os.DirFS("../../neuralmind/testdata/shop")))
	for path, text := range files {
		p.write(path, text)
	}
	p.git("init", "--quiet")
	p.commit()
	return p
}

// builtProject is newProject, with an index.
func builtProject(t *testing.T, files map[string]string) *project {
	t.Helper()
	p := newProject(t, files)
	p.run("build")
	return p
}

func (p *project) write(path, text string) {
	p.t.Helper()
	path = filepath.Join(p.root, path)
	must(p.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(p.t, os.WriteFile(path, []byte(text), 0o600))
}

func (p *project) commit() {
	p.t.Helper()
	p.git("add", "--all")
	p.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Change the shop")
}

func (p *project) git(args ...string) {
	p.t.Helper()
	p.output(p.command("git", args...))
}

// run runs a neuralmind command in the project, and returns its output.
func (p *project) run(args ...string) string {
	p.t.Helper()
	return p.runWith("", args...)
}

// runWith is run with standard input.
func (p *project) runWith(input string, args ...string) string {
	p.t.Helper()
	command := p.command(p.driver, args...)
	command.Stdin = strings.NewReader(input)
	return p.output(command)
}

// decode runs a command with --json.
func (p *project) decode(into any, args ...string) {
	p.t.Helper()
	must(p.t, json.Unmarshal([]byte(p.run(append(args, "--json")...)), into))
}

func (p *project) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.Env = p.root, p.env
	return command
}

func (p *project) output(command *exec.Cmd) string {
	p.t.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		p.t.Fatalf("%s: %v\n%s%s", command, err, output, &stderr)
	}
	return string(output)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
