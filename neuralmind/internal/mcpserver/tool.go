package mcpserver

import (
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// common is the arguments of every tool.
type common struct {
	ProjectPath string `json:"project_path,omitempty" jsonschema:"Default: the current project"`
}

// arguments is one tool's arguments, which know how to answer.
type arguments interface {
	answer(c *call) (any, error)
}

type tool struct {
	name, description string
	// core tools are listed by default.
	core, writes bool
	schema       func(*jsonschema.ForOptions) (*jsonschema.Schema, error)
	new          func() arguments
}

func define[A any, P interface {
	*A
	arguments
}](t tool) tool {
	t.schema, t.new = jsonschema.For[A], func() arguments { return P(new(A)) }
	return t
}

func (t tool) isListedBy(choice string) bool {
	return choice == "all" || choice == "core" && t.core || strings.TrimPrefix(choice, prefix) == t.name
}

func (t tool) describe() (*mcp.Tool, error) {
	schema, err := t.schema(nil)
	if err != nil {
		return nil, err
	}
	schema.AdditionalProperties = nil // clients of the Python NeuralMind also send "actor" and "role"
	for _, property := range schema.Properties {
		if len(property.Types) == 2 { // several clients refuse ["null", TYPE]
			property.Type, property.Types = property.Types[1], nil
		}
	}
	return &mcp.Tool{
		Name: prefix + t.name, Description: t.description, InputSchema: schema,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: !t.writes, IdempotentHint: true},
	}, nil
}
