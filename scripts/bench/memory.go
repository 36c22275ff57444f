package main

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"time"
)

const sampleInterval = 5 * time.Millisecond

func compareMemory(t *table, our, peer trial) error {
	ourPeak, ourErr := our(0)
	peerPeak, peerErr := peer(0)
	t.add("Peak memory", fmt.Sprintf("%.0f MB", ourPeak), fmt.Sprintf("%.0f MB", peerPeak), fmt.Sprintf("%.1f", peerPeak/ourPeak))
	t.note("Memory is the resident size of all of a command's processes together, sampled with ps in a run of its own until the command returns.")
	return errors.Join(ourErr, peerErr)
}

// peakMemory runs a program and returns the most megabytes that it and its descendants held at once.
func peakMemory(p program, args ...string) (float64, error) {
	return peakMemoryEvery(sampleInterval, p, args...)
}

func peakMemoryEvery(interval time.Duration, p program, args ...string) (float64, error) {
	var stderr bytes.Buffer
	command := p.command(args...)
	command.Stderr = &stderr
	if err := command.Start(); err != nil {
		return 0, err
	}
	done := make(chan error, 1)
	go func() { done <- command.Wait() }()
	peak := 0
	for {
		listing, err := output(exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "rss="))
		if err != nil {
			return 0, errors.Join(err, <-done)
		}
		peak = max(peak, treeKiB(listing, command.Process.Pid))
		select {
		case err := <-done:
			if err != nil {
				return 0, fmt.Errorf("%s: %w\n%s", command, err, &stderr)
			}
			return float64(peak) * 1024 / 1e6, nil
		case <-time.After(interval):
		}
	}
}

// treeKiB sums the resident sizes of a process and its descendants, from lines of "pid ppid rss".
func treeKiB(listing []byte, root int) int {
	sizes, children := map[int]int{}, map[int][]int{}
	for line := range bytes.Lines(listing) {
		var pid, parent, size int
		if _, err := fmt.Sscan(string(line), &pid, &parent, &size); err == nil {
			sizes[pid], children[parent] = size, append(children[parent], pid)
		}
	}
	total := 0
	for pending := []int{root}; len(pending) > 0; pending = append(pending[1:], children[pending[0]]...) {
		total += sizes[pending[0]]
	}
	return total
}
