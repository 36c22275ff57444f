package main

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// herd knows the processes that one test started, however they detached, by a variable that they inherit.
type herd struct {
	// marker starts that variable. The number of a call ends it.
	marker string

	mu     sync.Mutex
	calls  int
	struck map[int]bool
	// killed counts by program.
	killed map[string]int
}

// member is a living process, and the call that it descends from.
type member struct {
	pid, call int
	args      []string
}

func newHerd(t *testing.T) *herd {
	h := &herd{marker: "SOAK_CALL=" + rand.Text() + "/", struck: map[int]bool{}, killed: map[string]int{}}
	t.Cleanup(func() {
		for _, m := range h.members() {
			h.kill(m)
		}
	})
	return h
}

// newCall returns a number, and the variable that gives it to a command and all its descendants.
func (h *herd) newCall() (call int, variable string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.calls++
	return h.calls, fmt.Sprint(h.marker, h.calls)
}

// wasStruck reports whether any process of a call was killed.
func (h *herd) wasStruck(call int) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.struck[call]
}

func (h *herd) members() (members []member) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if m, ours := h.identify(pid); ours {
				members = append(members, m)
			}
		}
	}
	return members
}

func (h *herd) identify(pid int) (m member, ours bool) {
	environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
	_, rest, ours := bytes.Cut(environment, []byte(h.marker))
	if !ours {
		return m, false
	}
	number, _, _ := bytes.Cut(rest, []byte{0})
	call, err := strconv.Atoi(string(number))
	line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	return member{pid, call, strings.Split(string(line), "\x00")}, err == nil && len(line) > 0
}

// strike kills one process, chosen by pick: one of the call if it has any, and otherwise any.
func (h *herd) strike(call, pick int) {
	members := h.members()
	if own := slices.DeleteFunc(slices.Clone(members), func(m member) bool { return m.call != call }); len(own) > 0 {
		members = own
	}
	if len(members) > 0 {
		h.kill(members[pick%len(members)])
	}
}

// kill takes a handle before it looks again, so an id that has passed to a stranger is never signalled.
func (h *herd) kill(m member) {
	process, _ := os.FindProcess(m.pid) // never fails on Unix
	defer process.Release()
	h.mu.Lock()
	defer h.mu.Unlock()
	if m, ours := h.identify(m.pid); ours && process.Kill() == nil {
		h.struck[m.call] = true
		h.killed[filepath.Base(m.args[0])]++
	}
}
