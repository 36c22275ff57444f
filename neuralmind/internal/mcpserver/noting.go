package mcpserver

import (
	"path/filepath"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/noting"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/cli"
)

const maxRecalled = 30

type remember struct {
	Text       string   `json:"text"`
	Type       string   `json:"type,omitempty" jsonschema:"GOTCHA, WORKING_SOLUTION, PATTERN, DECISION, FAILURE, PREFERENCE or EPISODE"`
	Files      []string `json:"files,omitempty"`
	Supersedes string   `json:"supersedes,omitempty" jsonschema:"The id of a lesson that this corrects"`
	common
}

func (a *remember) answer(c *call) (any, error) {
	if err := required("text", a.Text); err != nil {
		return nil, err
	}
	flags := []string{"--type=" + a.Type, "--supersedes=" + a.Supersedes}
	for _, file := range a.Files {
		if !filepath.IsAbs(file) {
			file = filepath.Join(c.project.Root, file)
		}
		flags = append(flags, "--files="+file)
	}
	return c.noting(noting.Remember, flags, a.Text)
}

type recall struct {
	Query string `json:"query"`
	Type  string `json:"type,omitempty"`
	Limit *int   `json:"limit,omitempty"`
	common
}

func (a *recall) answer(c *call) (any, error) {
	if err := required("query", a.Query); err != nil {
		return nil, err
	}
	return c.noting(noting.Recall, append(flag("limit", a.Limit, maxRecalled), "--type="+a.Type), a.Query)
}

type forget struct {
	IDs []string `json:"ids" jsonschema:"Ids from neuralmind_recall"`
	common
}

func (a *forget) answer(c *call) (any, error) {
	if len(a.IDs) == 0 {
		return nil, serving.Invalid(`"ids" is required`)
	}
	return c.noting(noting.Forget, nil, a.IDs...)
}

// noting answers with a command's own JSON.
func (c *call) noting(verb cli.Verb, flags []string, words ...string) (any, error) {
	return command.Call(c.ctx, c.session, verb, slices.Concat(flags, []string{"--project=" + c.project.Root, "--"}, words))
}
