//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// waiting returns the server's children, once the last stage of a search is among them.
func waiting(t *testing.T, server *exec.Cmd) (children []int) {
	t.Helper()
	eventually(t, "the next search's stages wait", func() bool {
		listing, _ := exec.Command("ps", "-A", "-ww", "-o", "ppid=", "-o", "pid=", "-o", "args=").Output()
		children = nil
		ready := false
		for line := range strings.Lines(string(listing)) {
			if fields := strings.Fields(line); fields[0] == strconv.Itoa(server.Process.Pid) {
				pid, _ := strconv.Atoi(fields[1])
				children, ready = append(children, pid), ready || strings.Contains(line, "nm-index get")
			}
		}
		return ready
	})
	return children
}

func TestMCPStagesThatWaitAreNeverStale(t *testing.T) {
	s := newServed(t)
	server := s.command("exec neuralmind mcp")
	s.connect(&mcp.CommandTransport{Command: server})
	s.expect("search", arguments{"query": "Cart"}, "0.label", "Cart")
	for round := range 3 {
		waiting(t, server)
		name := fmt.Sprint("added_", round)
		s.write("new.py", "def "+name+"(): pass\n")
		s.expect("search", arguments{"query": name}, "0.label", name+"()")
	}

	for _, pid := range waiting(t, server) {
		syscall.Kill(pid, syscall.SIGKILL)
		eventually(t, "the server notices that a stage ended", func() bool { return syscall.Kill(pid, 0) != nil })
	}
	s.expect("search", arguments{"query": "Cart"}, "0.label", "Cart")

	left := waiting(t, server)
	s.Close()
	for _, pid := range left {
		eventually(t, "the stages end with the server", ended(pid))
	}
}

func TestMCPQueryTakesAType(t *testing.T) {
	s := newServed(t).overStdio()
	s.write("retries.md", "# Retries\n\nA failed request is retried until the retry limit.\n")
	if text := s.expect("query", arguments{"question": "retry limit of a failed request", "query_type": "docs"}); !strings.HasPrefix(text, `{"context":"retries.md`) {
		t.Errorf("the document is not first in %s", text)
	}
	s.expect("query", arguments{"question": "retry", "query_type": "prose"}, "error", `"query_type" must be`)
}
