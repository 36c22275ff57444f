package mcpserver

import "neuralmind/neuralmind/internal/rules"

// These tools only read. An agent that could add, remove or trust a rule would not be bound by any.

type markers struct{ common }

func (*markers) answer(c *call) (any, error) {
	result := passed{}
	return result, c.run(&result, rules.ListMarkers, nil, c.project.Root)
}

type redirects struct {
	Command string `json:"command,omitempty" jsonschema:"A shell command to try against the rules; it is not run"`
	common
}

func (a *redirects) answer(c *call) (any, error) {
	result := passed{}
	if a.Command != "" {
		return result, c.run(&result, rules.TryRedirects, nil, a.Command, c.project.Root)
	}
	return result, c.run(&result, rules.ListRedirects, nil, c.project.Root)
}
