package uses

import (
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/schema/record"
)

// pythonDecorated has a definition call its decorators. A function then has the
// members of what the outermost one returns.
func pythonDecorated(w *walker, n node) path {
	definition := n.Field("definition")
	w.within(definition, func(w *walker, _ node) path {
		for decorator := range n.Children() {
			if !decorator.Is("decorator") {
				continue
			}
			if name := decorator.FirstNamed().Field("attribute").Text(); name == "setter" || name == "deleter" {
				continue
			}
			result := w.callWith(decorator, w.value(decorator.FirstNamed()), 1)
			if s := w.owner; s.Node == definition && s.Kind == record.KindFunction && s.Bases == nil && !result.Vague() {
				s.Bases = []string{string(result)}
			}
		}
		return unknown
	})
	return w.value(definition)
}

func isDecorated(function node, endings ...string) bool {
	for before := function.Previous(); before.Is("decorator", "comment"); before = before.Previous() {
		if slices.ContainsFunc(endings, func(ending string) bool { return before.Is("decorator") && strings.HasSuffix(before.Text(), ending) }) {
			return true
		}
	}
	return false
}

func pythonFunction(w *walker, n node) path {
	isMethod := n.Is("function_definition") && w.owner.Kind == record.KindMethod && !isDecorated(n, "staticmethod")
	return w.function(n, n.Field("body"), func() {
		w.routine.Property = isMethod && isDecorated(n, "property", ".setter", ".deleter")
		pythonTypeParameters(w, n)
		for parameter := range n.Field("parameters").Children() {
			if isMethod && !parameter.Is("list_splat_pattern", "comment") {
				receiver := access.This
				if isDecorated(n, "classmethod") || slices.Contains([]string{"__new__", "__init_subclass__"}, w.owner.Name) {
					receiver = access.Self
				}
				w.bind(parameter.Find("identifier").Text(), receiver)
				isMethod = false
			} else {
				pythonParameter(w, parameter)
			}
		}
		if written := n.Field("return_type"); written.Exists() {
			w.result(w.typeOf(written))
		}
		if value := w.value(n.Field("body")); n.Is("lambda") {
			w.returns(value)
		}
	})
}

func pythonTypeParameters(w *walker, n node) {
	for parameter := range n.Field("type_parameters").Children() {
		bound := unknown
		if constrained := parameter.Child("constrained_type"); constrained.Exists() {
			bound = w.typeOf(constrained.LastNamed())
		}
		w.typeParameter(parameter.Find("identifier").Text(), bound)
	}
}

func pythonParameter(w *walker, n node) {
	name, written, need := n.Find("identifier"), w.typeOf(n.Field("type")), required
	switch {
	case !name.Exists():
		return
	case name.Parent().Is("list_splat_pattern"):
		written, need = access.List.Of(written), variadic
	case name.Parent().Is("dictionary_splat_pattern"):
		written, need = access.Map.Of(outside, written), variadic
	case n.Field("value").Exists():
		w.value(n.Field("value"))
		need = optional
	}
	w.parameter(name.Text(), written, need)
}

func pythonClass(w *walker, n node) path {
	outer := w.routine
	w.routine, w.current = nil, nil
	pythonTypeParameters(w, n)
	for base := range n.Field("superclasses").Children() {
		switch _, name := outline.SplitLast(base.Field("value").Text(), "."); {
		case base.Is("keyword_argument"):
			w.value(base)
		case name == "Generic" || name == "Protocol":
			for parameter := range base.Fields("subscript") {
				w.typeParameter(parameter.Text(), w.typeOf(parameter))
			}
		case !slices.Contains([]string{"object", "ABC", "abc.ABC", "Protocol"}, base.Text()):
			w.base(base)
		}
	}
	w.value(n.Field("body"))
	w.routine = outer
	return unknown
}
