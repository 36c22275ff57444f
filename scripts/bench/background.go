package main

import (
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

const (
	backgroundPatience = 2 * time.Minute
	backgroundPoll     = 100 * time.Millisecond
)

// backgroundPID returns the process that one of our commands left working on root, or 0.
func backgroundPID(root string) (pid int, err error) {
	listing, err := output(exec.Command("ps", "-A", "-ww", "-o", "pid=", "-o", "args="))
	for line := range strings.Lines(string(listing)) {
		if strings.Contains(line, "neuralmind _background "+root+" ") {
			_, err = fmt.Sscan(line, &pid)
		}
	}
	return pid, err
}

// awaitBackground keeps one trial's leftover work from slowing the next.
func awaitBackground(root string) error { return outlast(root, 0) }

// stopBackground is for work that the next trial would throw away.
func stopBackground(root string) error { return outlast(root, syscall.SIGTERM) }

func outlast(root string, signal syscall.Signal) error {
	for deadline := time.Now().Add(backgroundPatience); time.Now().Before(deadline); {
		time.Sleep(backgroundPoll) // first too: a process that has only just started has no arguments to be found by
		pid, err := backgroundPID(root)
		if pid == 0 {
			return err
		}
		_ = syscall.Kill(pid, signal) // it may be exiting
	}
	return fmt.Errorf("the background process for %s did not end", root)
}
