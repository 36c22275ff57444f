//go:build unix

package mcpserver

import (
	"os"

	"golang.org/x/sys/unix"
)

// inAnotherSession tells a service manager that adopted this process from the client that
// started it: a process is in its true parent's session, unless it leads one of its own.
func inAnotherSession(parent int) bool {
	ours, err := unix.Getsid(0)
	if err != nil || ours == os.Getpid() {
		return false
	}
	theirs, err := unix.Getsid(parent)
	return err == nil && theirs != ours
}
