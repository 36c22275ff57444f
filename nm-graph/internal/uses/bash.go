package uses

import (
	"strings"

	"neuralmind/nm-graph/internal/access"
)

var _ = register(bashUses, "bash")

func bashUses() language {
	return language{values: rules{
		"function_definition": scoped(except("name")),
		"variable_assignment": bashAssignment,
		"variable_name":       bashVariable,
		"command_name":        bashCommand,
	}}
}

// Variables and commands have names of their own. Only constants are followed.
func bashIsConstant(name string) bool { return name == strings.ToUpper(name) }

func bashAssignment(w *walker, n node) path {
	w.value(n.Field("value"))
	if name := n.Field("name").Text(); w.defined[n] != nil {
		w.owner.Unnamed = !bashIsConstant(name)
	} else if n.Parent().First().Is("local", "declare") {
		w.bind(name, unknown)
	}
	return unknown
}

func bashVariable(w *walker, n node) path {
	if n.Parent().Is("declaration_command") {
		w.bind(n.Text(), unknown)
	} else if bashIsConstant(n.Text()) {
		w.name(n)
	}
	return unknown
}

func bashCommand(w *walker, n node) path {
	if word := n.FirstNamed(); word.Is("word") {
		return w.callWith(n, w.refer(n, access.Name(word.Text())), access.AnyCount)
	}
	return w.children(n)
}
