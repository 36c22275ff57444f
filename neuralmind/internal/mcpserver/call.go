package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// call is one use of a tool.
type call struct {
	ctx     context.Context
	session *command.Session
	project project.Project
}

// run runs a command on the project, and decodes the JSON that it would print.
// A command that fails may still have filled in the result.
func (c *call) run(result any, verb cli.Verb, flags []string, words ...string) error {
	view, err := command.Call(c.ctx, c.session, verb, append(append(flags, "--"), words...))
	if view != nil {
		data, encodeErr := json.Marshal(view)
		err = cmp.Or(err, encodeErr, json.Unmarshal(data, result))
	}
	return serving.BlameMissingIndex(c.project, err)
}

// freshness is a warning line, or empty when the answer is current and whole.
func (c *call) freshness() string {
	var notes []string
	for _, d := range c.session.Told() {
		if len(notes) < maxNotes && d.Code != record.CodeSettings {
			notes = append(notes, command.Describe(d))
		}
	}
	return strings.Join(notes, ". ")
}

func required(name, value string) error {
	if strings.TrimSpace(value) == "" {
		return serving.Invalid("%q is required", name)
	}
	return nil
}

// flag returns the flag with a value that is at most limit, or nothing if none was given.
func flag(name string, value *int, limit int) []string {
	if value == nil {
		return nil
	}
	return []string{fmt.Sprintf("--%s=%d", name, min(*value, limit))}
}

func noLearn(learn *bool) []string {
	if learn != nil && !*learn {
		return []string{"--no-learn"}
	}
	return nil
}
