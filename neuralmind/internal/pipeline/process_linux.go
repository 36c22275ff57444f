package pipeline

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// pipeSize is the most that Linux gives an ordinary user. Pages are used only as it fills.
const pipeSize = 1 << 20

func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// widen lets a stage run ahead of the next, which keeps every core busy in a build.
func widen(pipe *os.File) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, pipeSize) }) // the default works too
	}
}
