//go:build unix

package pipeline

import (
	"os"
	"os/exec"
	"syscall"
)

// lowestPriority is the largest "nice" value.
const lowestPriority = 19

// isolate gives a stage a process group, so that killing it takes its children too.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
}

func kill(process *os.Process) { _ = syscall.Kill(-process.Pid, syscall.SIGKILL) } // it may have ended already

// lostReader also recognises a shell's way of reporting that signal.
func lostReader(state *os.ProcessState) bool {
	status, _ := state.Sys().(syscall.WaitStatus)
	return status.Signaled() && status.Signal() == syscall.SIGPIPE || state.ExitCode() == 128+int(syscall.SIGPIPE)
}

// Detach starts a process that outlives this one and yields the processor to everything else.
func Detach(cmd *exec.Cmd) error {
	// Not a new session: Linux would schedule that apart, and ignore its priority.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, lowestPriority) // at worst it runs at normal priority
	go cmd.Wait()                                                               // a long-lived parent must not collect zombies
	return nil
}

// OwnSession frees a process from the terminal that it is started in.
func OwnSession(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// Become replaces this process with a program, which so keeps its parent and its pipes.
func Become(program string, args []string) error {
	return syscall.Exec(program, append([]string{program}, args...), os.Environ())
}
