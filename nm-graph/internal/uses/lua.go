package uses

import (
	"cmp"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

var _ = register(luaUses, "lua")

// luaRequired starts the name of a module, in which colons stand for dots.
const luaRequired = "require:"

func luaUses() language {
	return language{values: rules{
		"identifier":              luaIdentifier,
		"dot_index_expression":    member("table", "field"),
		"method_index_expression": member("table", "method"),
		"function_call":           luaCall,
		"assignment_statement":    luaAssignment,
		"variable_list":           luaDeclareAll,
		"for_generic_clause":      luaLoop,
		"for_numeric_clause":      luaLoop,
		"field":                   luaField,
		"return_statement":        luaReturn,
		"nil":                     is(nothing),

		"function_declaration function_definition": luaFunction,
		"parenthesized_expression":                 inner,
		"block for_statement":                      block,
		"string number true false":                 is(outside),
		"attribute label_statement goto_statement": skip,
	}}
}

// luaIdentifier notes the use of a variable that only renames part of a module.
func luaIdentifier(w *walker, n node) path {
	p := w.name(n)
	if luaIsRequired(p) {
		w.refer(n, p)
	}
	return p
}

func luaIsRequired(p path) bool {
	return strings.HasPrefix(string(p), luaRequired) && !strings.Contains(string(p), "(")
}

func luaCall(w *walker, n node) path {
	callee, arguments := n.Field("name"), n.Field("arguments")
	switch first := arguments.FirstNamed(); {
	case callee.Text() == "require" && first.Is("string"):
		return access.Name(luaRequired + strings.NewReplacer(".", ":", "/", ":").Replace(first.Field("content").Text()))
	case callee.Text() == "setmetatable":
		values := append(w.valuesIn(arguments), unknown)
		if class := arguments.LastNamed(); class.Is("identifier") && len(values) == 3 {
			return values[1]
		} else if only := class.FirstNamed(); only.Field("name").Text() == "__index" && only.Field("value").Is("identifier") {
			return w.name(only.Field("value"))
		}
		return unknown
	}
	return w.call(n, w.value(callee), arguments)
}

func luaFunction(w *walker, n node) path {
	return w.function(n, n.Field("body"), func() {
		if n.Field("name").Is("method_index_expression") {
			w.bind("self", access.This)
		}
		for name := range n.Field("parameters").Fields("name") {
			w.bind(name.Text(), unknown)
		}
		w.value(n.Field("body"))
	})
}

func luaAssignment(w *walker, n node) path {
	values, position := w.valuesIn(n.Child("expression_list")), 0
	for target := range n.Child("variable_list").Fields("name") {
		value := unknown
		if position < len(values) {
			value = values[position]
		}
		position++
		switch s := w.symbolNamed(cmp.Or(target.Field("field"), target).Text()); {
		case s != nil && target.Is("identifier") && luaIsRequired(value):
			w.bind(s.Name, value)
		case s != nil && !s.Kind.IsCallable():
			s.learn(value, false)
		case s != nil:
		case n.Parent().Is("variable_declaration"):
			w.bind(target.Text(), value)
		case target.Is("identifier"):
			w.assign(target, value)
		default:
			w.value(target)
		}
	}
	return unknown
}

func luaDeclareAll(w *walker, n node) path {
	for name := range n.Fields("name") {
		w.bind(name.Text(), unknown)
	}
	return unknown
}

func luaLoop(w *walker, n node) path {
	w.value(n.Child("expression_list"))
	for _, field := range []string{"start", "end", "step"} {
		w.value(n.Field(field))
	}
	return luaDeclareAll(w, cmp.Or(n.Child("variable_list"), n))
}

// luaField offers the entries of the table that a file returns as "return:NAME".
func luaField(w *walker, n node) path {
	if !n.First().Is("identifier") || !n.Field("name").Exists() {
		return w.children(n)
	}
	if w.defined[n] != nil && w.owner.parent == &w.symbols[0] {
		w.owner.Unnamed = true
	}
	value := w.value(n.Field("value"))
	if statement := n.Parent().Parent().Parent(); statement.Is("return_statement") && statement.Parent().Is("chunk") {
		w.symbols[0].addMember("return:"+n.Field("name").Text(), value)
	}
	return unknown
}

func luaReturn(w *walker, n node) path {
	value := append(w.valuesIn(n.FirstNamed()), nothing)[0]
	if w.returns(value); n.Parent().Is("chunk") {
		w.symbols[0].addMember("default", value)
	}
	return unknown
}
