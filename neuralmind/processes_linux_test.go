package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sys/unix"
)

// On a desktop, orphans go to the user's service manager and not to process 1.
// This test plays that manager, which is why it runs alone.
func TestMCPServerEndsWhenItWasAdoptedBeforeItStarted(t *testing.T) {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		t.Fatal(err)
	}
	defer unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
	s := &served{t: t, root: t.TempDir(), env: []string{
		"PATH=" + fromCheckout(t, "NEURALMIND_TEST_BIN", "../bin") + ":" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GORACE=" + os.Getenv("GORACE"),
	}}
	for _, server := range []string{"neuralmind-mcp", "neuralmind mcp"} {
		input, heldOpen, _ := os.Pipe()
		defer heldOpen.Close()
		client := s.command(`exec 3<&0; { while kill -0 $$; do sleep 0.01; done; exec ` + server + `; } <&3 >/dev/null 2>&1 &
			echo $! > "$HOME/server"; kill -9 $$`)
		client.Stdin, client.SysProcAttr = input, &syscall.SysProcAttr{Setsid: true}
		client.Run() // it kills itself
		eventually(t, server+" ends", ended(s.awaitPID("server")))
	}
}

// watches counts the kernel's watches that a process and its descendants hold.
func watches(pid int) (count int) {
	descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fdinfo/*", pid))
	for _, descriptor := range descriptors {
		about, _ := os.ReadFile(descriptor)
		count += strings.Count(string(about), "inotify wd:")
	}
	children, _ := exec.Command("pgrep", "-P", strconv.Itoa(pid)).Output()
	for child := range strings.FieldsSeq(string(children)) {
		pid, _ := strconv.Atoi(child)
		count += watches(pid)
	}
	return count
}

func TestSeveralSessionsWatchEachSourceFolderOnce(t *testing.T) {
	w := newWorkbench(t, 7)
	w.must(`git init -q && echo node_modules/ > .gitignore && mkdir src && echo 'x = 1' > src/a.py &&
		seq -f node_modules/package%g/lib 300 | xargs mkdir -p && echo 'var y' > node_modules/package1/lib/y.js`)
	var sessions []*exec.Cmd
	for range 3 {
		server := w.command("exec neuralmind mcp")
		s := (&served{t: t}).connect(&mcp.CommandTransport{Command: server})
		s.expect("search", arguments{"query": "run"}, "0.label", "run")
		watcher := w.command(`exec neuralmind watch >> "$HOME/log" 2>&1`)
		if err := watcher.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { watcher.Process.Signal(os.Interrupt); watcher.Wait() })
		sessions = append(sessions, server, watcher)
	}
	eventually(t, "one watches and two give way", func() bool {
		log := w.must(`touch "$HOME/log"; cat "$HOME/log"`)
		return strings.Count(log, "Watching") == 1 && strings.Count(log, "already has a watcher") == 2
	})
	total := 0
	for _, session := range sessions {
		total += watches(session.Process.Pid)
	}
	if total != 3 {
		t.Errorf("there are %d watches for git's folder, the top one and src", total)
	}
}
