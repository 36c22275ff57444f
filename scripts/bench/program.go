package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// program is a command that is run with a home folder of its own.
type program struct {
	ctx        context.Context
	path, home string
	env        []string
}

func (b *bench) program(name, path string, env ...string) (program, error) {
	home := filepath.Join(b.Work, "home", name)
	inherited := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "XDG_") })
	env = slices.Concat(inherited, []string{"HOME=" + home, "ORT_DISABLE_TELEMETRY=1"}, env)
	return program{b.ctx, path, home, env}, os.MkdirAll(home, 0o700)
}

// with returns the program with more environment variables.
func (p program) with(env ...string) program {
	p.env = slices.Concat(p.env, env)
	return p
}

func (p program) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(p.ctx, p.path, args...)
	command.Dir, command.Env = p.home, p.env
	return command
}

func (p program) output(args ...string) ([]byte, error) { return output(p.command(args...)) }

// decode runs the program and parses the JSON that it prints.
func (p program) decode(into any, args ...string) error {
	data, err := p.output(args...)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("the output of %s %q: %w", p.path, args, err)
	}
	return nil
}

// timed returns the seconds that the whole process takes, and its output.
func (p program) timed(args ...string) (float64, []byte, error) {
	start := time.Now()
	data, err := p.output(args...)
	return time.Since(start).Seconds(), data, err
}

func output(command *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	data, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return data, nil
}
