package mcpserver

import (
	"fmt"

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
	More      string `json:"more,omitempty"`
}

func (a *ask) answer(c *call) (any, error) {
	if err := required("question", a.Question); err != nil {
		return nil, err
	}
	view, err := command.Call(c.ctx, c.session, asking.Ask, []string{"--source=" + a.Source, "--confirm=" + a.Confirm, "--", c.project.Root, a.Question})
	if view == nil {
		return nil, err
	}
	result := askResult{Envelope: view.(asking.Envelope), Freshness: c.freshness()}
	if left := result.Total - len(result.Results); left > 0 && len(result.Results) > 0 {
		result.More = fmt.Sprintf("%d more were left out; narrow the question or, for a symbol's callers, call %simpact with an offset", left, prefix)
	}
	return result, nil // a refusal is a result like any other
}
