//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"neuralmind/schema/cli"
)

// home is a home folder with the sample project in src/app, for trying whatever the programs declare.
type home struct {
	dir string
	env []string
	// programs has the driver first.
	programs []cli.Declaration
}

func newHome(t *testing.T) *home {
	t.Parallel()
	bin := fromCheckout(t, "NEURALMIND_TEST_BIN", "../bin")
	h := &home{dir: filepath.Join(t.TempDir(), "home")}
	h.env = []string{
		"PATH=" + bin + ":" + os.Getenv("PATH"), "HOME=" + h.dir, "GIT_CONFIG_NOSYSTEM=1", "HF_HUB_OFFLINE=1", "NEURALMIND_NO_DAEMON=1", "GORACE=" + os.Getenv("GORACE"),
		"NEURALMIND_VECTORS=off", "NEURALMIND_ONNX_MODEL_DIR=" + fromCheckout(t, "NEURALMIND_TEST_MODEL", "../.cache/model"),
	}
	must(t, os.CopyFS(h.project(), os.DirFS("testdata/shop")))
	stages, _ := filepath.Glob(filepath.Join(bin, "nm-*"))
	for _, path := range append([]string{"neuralmind", "neuralmind-mcp", "neuralmind-serve"}, stages...) {
		var program cli.Declaration
		must(t, json.Unmarshal([]byte(h.run(t, call{args: []string{path, "help", "--json"}}).must(t).stdout), &program))
		h.programs = append(h.programs, program)
	}
	return h
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (h *home) project() string { return filepath.Join(h.dir, "src", "app") }

// declared lists the given programs and all their verbs.
func declared(programs ...cli.Declaration) (all []cli.Declaration) {
	for _, program := range programs {
		all = append(all, program.All()...)
	}
	return all
}

// commands lists what can be run, of the given programs.
func commands(programs ...cli.Declaration) []cli.Declaration {
	return slices.DeleteFunc(declared(programs...), func(d cli.Declaration) bool { return !d.Runs })
}

// call is a command line. It runs in the project, and its output is kept, unless it says otherwise.
type call struct {
	args           []string
	dir, stdin     string
	stdout, stderr io.Writer
}

type ending struct {
	line, stdout, stderr string
	code                 int
}

func (o ending) String() string {
	return o.line + "\n  stdout: " + o.stdout[:min(len(o.stdout), 300)] + "\n  stderr: " + o.stderr
}

func (o ending) must(t *testing.T) ending {
	t.Helper()
	if o.code != 0 {
		t.Fatalf("exit %d: %v", o.code, o)
	}
	return o
}

// run fails the test if a process stays behind: each inherits one end of a pipe, which closes with the last.
func (h *home) run(t *testing.T, c call) ending {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	gone, alive, err := os.Pipe()
	must(t, err)
	defer gone.Close()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "env", c.args...) // which looks for the program on the home's PATH
	cmd.Dir, cmd.Env, cmd.ExtraFiles = cmp.Or(c.dir, h.project()), h.env, []*os.File{6: alive}
	cmd.Stdout, cmd.Stderr = cmp.Or[io.Writer](c.stdout, &stdout), cmp.Or[io.Writer](c.stderr, &stderr)
	cmd.Stdin = strings.NewReader(c.stdin)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	must(t, cmd.Start())
	alive.Close()
	_ = cmd.Wait() // the ending has the code
	o := ending{strings.Join(c.args, " "), stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	must(t, gone.SetReadDeadline(time.Now().Add(patience)))
	if _, err := io.ReadAll(gone); err != nil || ctx.Err() != nil {
		t.Errorf("it hangs, or leaves a process: %v", o)
	}
	if strings.Contains(o.stdout+o.stderr, "\x1b") || strings.Contains(o.stderr, "goroutine ") {
		t.Errorf("an escape code or a panic: %v", o)
	}
	return o
}

// invocations has the shell read a script, and returns the command lines of our programs in it. None is run.
func (h *home) invocations(t *testing.T, script string) (all [][]string) {
	t.Helper()
	const argumentEnd, lineEnd = "\x1f", "\x1e"
	// Each succeeds once and fails once, to reach what follows && and ||. With no PATH, nothing else runs.
	stubs := "exec 3>&1; PATH=/nowhere; IFS=" + argumentEnd + "\n"
	for _, program := range h.programs {
		stubs += program.Name + `() { printf %s "` + program.Name + `${1+$IFS}$*` + lineEnd + `" >&3; return $status; }` + "\n"
	}
	dir := t.TempDir()
	for _, name := range []string{"api", "web"} {
		must(t, os.Mkdir(filepath.Join(dir, name), 0o700))
	}
	output := h.run(t, call{dir: dir, args: []string{"bash", "-c", stubs + "for status in 0 1; do (\n" + inputFiles.ReplaceAllString(script, "") + "\nwait) >/dev/null; done"}})
	seen := map[string]bool{"": true}
	for line := range strings.SplitSeq(output.stdout, lineEnd) {
		if !seen[line] {
			seen[line], all = true, append(all, strings.Split(line, argumentEnd))
		}
	}
	return all
}
