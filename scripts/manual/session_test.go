//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience only keeps a hung example from hanging the tests.
const patience = 3 * time.Minute

// openShop gives the sample project a history, and builds it.
const openShop = `
cd ~/shop
git init -q -b main
commit() { git add "${@:2}" && git commit -q -m "$1"; }
commit "Add the cart, with tax" shop/__init__.py shop/cart.py shop/tax.py
commit "Retry failed requests" shop/network.py tests
commit "Check passwords at login" shop/accounts.py
commit "Say how to deploy" .
neuralmind build
`

// runSession runs the steps in one shell, in a home of its own, and says which went wrong.
func runSession(t *testing.T, steps []step) (faults []string) {
	if len(steps) == 0 {
		return nil
	}
	top, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	home := filepath.Join(top, "me")
	must(t, os.CopyFS(filepath.Join(home, "shop"), os.DirFS(checkout+"/neuralmind/testdata/shop")))
	output := func(i int) string { return filepath.Join(top, strconv.Itoa(i)) }

	script := "set -e -o pipefail\n" + openShop + "set +e\n"
	for i, s := range steps {
		script += fmt.Sprintf("{\n%s\n} >'%[2]s' 2>&1\ncode=$?; echo $code >'%[2]s.code'; [ $code = %d ] || exit 0\n", s.text, output(i), s.exit)
	}
	runShell(t, home, script)

	for i, s := range steps {
		printed, _ := os.ReadFile(output(i)) // a step that never ran has no code either
		code, _ := os.ReadFile(output(i) + ".code")
		got := strings.ReplaceAll(string(printed), home, "/home/me")
		if ended := cmp.Or(strings.TrimSpace(string(code)), "none"); ended != strconv.Itoa(s.exit) {
			return append(faults, fmt.Sprintf("%d: exit code %s, not %d\n$ %s\n%s", s.line, ended, s.exit, s.text, got))
		}
		if s.compared && !shows(s.shown, got) {
			faults = append(faults, fmt.Sprintf("%d: the output differs; it is\n$ %s\n%s", s.line, s.text, got))
		}
	}
	return faults
}

// runShell also waits for what the script leaves running: each process inherits one end of a pipe, which closes with the last.
func runShell(t *testing.T, home, script string) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	gone, alive, err := os.Pipe()
	must(t, err)
	defer gone.Close()
	shell := exec.CommandContext(ctx, "bash", "-c", script)
	shell.Env, shell.ExtraFiles = environment(t, home), []*os.File{6: alive}
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) }
	said, err := shell.CombinedOutput()
	alive.Close()
	if err != nil {
		t.Errorf("the session broke off: %v\n%s", err, said)
	}
	must(t, gone.SetReadDeadline(time.Now().Add(patience)))
	if _, err := io.ReadAll(gone); err != nil {
		t.Error("the page leaves a process running")
	}
}

func environment(t *testing.T, home string) []string {
	model, err := filepath.Abs(cmp.Or(os.Getenv("NEURALMIND_TEST_MODEL"), checkout+"/.cache/model"))
	must(t, err)
	return []string{
		"HOME=" + home, "PATH=" + builtPrograms(t) + ":" + os.Getenv("PATH"), "TZ=UTC", "GORACE=" + os.Getenv("GORACE"),
		// With vectors in the background, an answer would depend on how far they had come.
		"NEURALMIND_VECTORS=wait", "NEURALMIND_NO_PROGRESS=1", "NEURALMIND_ONNX_MODEL_DIR=" + model, "HF_HUB_OFFLINE=1",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=me", "GIT_AUTHOR_EMAIL=me@example.com",
		"GIT_COMMITTER_NAME=me", "GIT_COMMITTER_EMAIL=me@example.com",
	}
}

var trailingSpace = regexp.MustCompile(`(?m)[ \t]+$`)

// shows says whether the lines of a page, with their gaps, are the output.
func shows(shown []string, output string) bool {
	pattern := `\A`
	for line := range strings.Lines(tidy(strings.Join(shown, "\n"))) {
		if strings.TrimSpace(line) == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*")
		}
	}
	return regexp.MustCompile(pattern + `\z`).MatchString(tidy(output))
}

// tidy drops the space that a reader cannot see.
func tidy(text string) string {
	return strings.Trim(trailingSpace.ReplaceAllString(text, ""), "\n") + "\n"
}
