package mcpserver

import (
	"neuralmind/neuralmind/internal/asking"
	"neuralmind/neuralmind/internal/command"
)

type ask struct {
	Question string `json:"question"`
	Source   string `json:"source,omitempty"`
	Confirm  string `json:"confirm,omitempty" jsonschema:"A confirm_token, once the user agrees"`
	common
}

type askResult struct {
	asking.Envelope
	Freshness string `json:"freshness,omitempty"`
}

func (a *ask) answer(c *call) (any, error) {
	if err := required("question", a.Question); err != nil {
		return nil, err
	}
	view, err := command.Call(c.ctx, c.session, asking.Ask, []string{"--source=" + a.Source, "--confirm=" + a.Confirm, "--", c.project.Root, a.Question})
	if view == nil {
		return nil, err
	}
	return askResult{view.(asking.Envelope), c.freshness()}, nil // a refusal is a result like any other
}
