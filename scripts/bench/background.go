package main

import (
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

const backgroundPatience = 2 * time.Minute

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
func awaitBackground(root string) error {
	for deadline := time.Now().Add(backgroundPatience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if pid, err := backgroundPID(root); pid == 0 {
			return err
		}
	}
	return fmt.Errorf("the background process for %s did not end", root)
}

// stopBackground is for work that the next trial would throw away.
func stopBackground(root string) error {
	if pid, _ := backgroundPID(root); pid != 0 {
		_ = syscall.Kill(pid, syscall.SIGTERM) // it may be exiting
	}
	return awaitBackground(root)
}
