//go:build unix && !linux

package pipeline

import (
	"os"
	"syscall"
)

// Only Linux can signal an orphan. Elsewhere a stage ends when its pipes close.
func dieWithParent(*syscall.SysProcAttr) {}

func widen(*os.File) {}
