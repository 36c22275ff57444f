package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"time"
)

// hookPayload is what Claude Code sends, as far as these trials need it.
type hookPayload struct {
	Session string     `json:"session_id"`
	Cwd     string     `json:"cwd"`
	Event   string     `json:"hook_event_name"`
	Prompt  string     `json:"prompt,omitempty"`
	Tool    string     `json:"tool_name,omitempty"`
	Input   *editInput `json:"tool_input,omitempty"`
}

type editInput struct {
	Path string `json:"file_path"`
	New  string `json:"new_string"`
}

// timeHook times one hook in a session of its own, to which nothing is a repeat.
func (s scratch) timeHook(p program, action string, round int, payload hookPayload) (float64, []byte, error) {
	payload.Session, payload.Cwd = fmt.Sprint(action, "-", round), s.root
	data, err := json.Marshal(payload)
	if err != nil {
		return 0, nil, err
	}
	command := p.command("_hook", action)
	command.Stdin = bytes.NewReader(data)
	start := time.Now()
	reply, err := output(command)
	return time.Since(start).Seconds(), reply, err
}

// promptHook fails without a block, since a hook exits 0 even when it did nothing.
func (s scratch) promptHook(p program) trial {
	return func(round int) (float64, error) {
		seconds, reply, err := s.timeHook(p, "prompt-submit", round, hookPayload{Event: "UserPromptSubmit", Prompt: s.question(0)})
		if err != nil {
			return 0, err
		}
		return seconds, s.answered(reply)
	}
}

// editHook fails unless the edit, and no earlier one, reaches the recap.
func (s scratch) editHook(p program) trial {
	return func(round int) (float64, error) {
		path := filepath.Join(s.root, s.edited())
		name, err := addFunction(path, round)
		if err == nil {
			_, err = p.output("recap", s.root, "--clear")
		}
		if err != nil {
			return 0, err
		}
		written := &editInput{path, newFunction(path, name, round)}
		seconds, _, err := s.timeHook(p, "edit-activity", round, hookPayload{Event: "PostToolUse", Tool: "Edit", Input: written})
		if err != nil {
			return 0, err
		}
		recap, err := p.output("recap", s.root)
		if err == nil && !bytes.Contains(recap, []byte(s.edited())) {
			err = fmt.Errorf("the recap does not know of the edit to %s: %.300q", s.edited(), recap)
		}
		return seconds, err
	}
}

func measureHooks(b *bench) (*table, error) {
	m, python, version, err := b.builtAgainstPython()
	if err != nil {
		return nil, err
	}
	t := &table{title: "Hooks on click's src/click", columns: []string{"Hook", "NeuralMind in Go", "Python NeuralMind " + version, "Ratio"}}
	t.note("Whole processes, given Claude Code's payloads: the median and range of %d interleaved runs, after one to warm the file cache.", b.Runs)
	t.note("Every vector is in place and no daemon runs, so the prompt hook loads the model each time.")
	t.note("Each prompt must get a block that names a source file, and each edit must reach the recap.")
	if err := b.compare(t, "Prompt", m.our.promptHook(m.driver.program), m.peer.promptHook(python)); err != nil {
		return nil, err
	}
	return t, b.compare(t, "Edit", m.our.editHook(m.driver.program), m.peer.editHook(python))
}
