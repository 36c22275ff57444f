package mcpserver

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

const (
	parentPoll = 500 * time.Millisecond
	initPID    = 1
)

// watchParent calls stop when the client dies. The end of input is not enough,
// since the client's other children may hold the pipe open.
func watchParent(ctx context.Context, parent int, stop func()) {
	defer stop()
	if parent == initPID && !initIsClient() || parent != initPID && inAnotherSession(parent) {
		return // the client died before this process got going
	}
	for os.Getppid() == parent && ctx.Err() == nil {
		time.Sleep(parentPoll)
	}
}

// initIsClient tells a container's first process, which may well be the agent, from one that adopted an orphan.
func initIsClient() bool {
	if runtime.GOOS != "linux" {
		return false
	}
	input, err := os.Readlink("/proc/self/fd/0")
	if err != nil || !strings.HasPrefix(input, "pipe:") {
		return true // there is no telling who is at the other end
	}
	descriptors, _ := filepath.Glob("/proc/1/fd/*")
	for _, descriptor := range descriptors {
		if target, _ := os.Readlink(descriptor); target == input {
			return true
		}
	}
	return false
}
