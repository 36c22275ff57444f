package pipeline

import (
	"os"
	"os/exec"
	"syscall"
)

const idlePriorityClass = 0x40

func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func kill(process *os.Process) { _ = process.Kill() } // it may have ended already

func lostReader(*os.ProcessState) bool { return false }

// Detach starts a process that outlives this one and yields the processor to everything else.
func Detach(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP | idlePriorityClass}
	if err := cmd.Start(); err != nil {
		return err
	}
	return cmd.Process.Release()
}

// OwnSession frees a process from the terminal that it is started in.
func OwnSession(cmd *exec.Cmd) { isolate(cmd) }

// Become runs a program in this process's place, and waits for it.
func Become(program string, args []string) error {
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd.Run()
}

func widen(*os.File) {}
