//go:build unix

package cli

import (
	"os"

	"golang.org/x/sys/unix"
)

func abandoned(file *os.File) (gone bool) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { // fails only for a closed file
			state := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLOUT}}
			_, err := unix.Poll(state, 0)
			gone = err == nil && state[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
		})
	}
	return gone
}
