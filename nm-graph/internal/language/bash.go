package language

import (
	"github.com/smacker/go-tree-sitter/bash"

	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

func bashLanguage() *Language {
	return &Language{
		grammar:       bash.GetLanguage,
		definitions:   kinds{"function_definition": function},
		hooks:         hooks{"variable_assignment": bashAssignment, "command": bashCommand},
		wrappers:      []string{"declaration_command"},
		closures:      []string{"for_statement", "c_style_for_statement", "while_statement", "subshell", "command_substitution"},
		alwaysDefined: true,
	}
}

// bashAssignment leaves out a variable that is set for one command.
func bashAssignment(r *reader, n syntax.Node) {
	if name := n.Field("name"); name.Is("variable_name") && !n.Parent().Is("command") {
		r.declare(n, variable, name.Text())
	}
}

func bashCommand(r *reader, n syntax.Node) {
	if oneOf(n.Field("name").Text(), "source", ".") {
		r.addImport(n, record.Import{Module: unquote(n.Field("argument")), All: true})
	}
}
