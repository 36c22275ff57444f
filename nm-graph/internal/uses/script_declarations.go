package uses

import (
	"cmp"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

func scriptFunction(w *walker, n node) path {
	body := n.Field("body")
	return w.function(n, body, func() {
		w.routine.Property = n.Is("method_definition", "method_signature", "abstract_method_signature") && n.Child("get", "set").Exists()
		if n.Is("function_expression", "function_declaration") && w.owner.Receiver == "" && !n.Parent().Is("pair") {
			w.bind("this", unknown)
		} else if n.Is("method_definition") && w.routine.Symbol == nil {
			w.bind("this", unknown)
		} else if n.Child("static").Exists() {
			w.bind("this", access.Self)
		} else if !n.Is("arrow_function") {
			w.bind("this", access.This)
		}
		if name := n.Field("name"); n.Is("function_expression") && name.Exists() {
			w.bind(name.Text(), w.routine.itself())
		}
		scriptTypeParameters(w, n)
		if only := n.Field("parameter"); only.Exists() {
			scriptParameter(w, only)
		}
		w.each(n.Field("parameters"), func(w *walker, parameter node) path { return w.within(parameter, scriptParameter) })
		if written := cmp.Or(n.Field("return_type"), n.Field("type")); written.Exists() {
			w.result(w.typeOf(written))
		}
		if value := w.value(body); body.Exists() && !body.Is("statement_block") {
			w.returns(value)
		}
	})
}

func scriptTypeParameters(w *walker, n node) {
	for parameter := range n.Field("type_parameters").Children() {
		name := parameter.Field("name").Text()
		w.bind(name, unknown) // its bound may mention it
		w.typeOf(parameter.Field("value").FirstNamed())
		w.typeParameter(name, w.typeOf(parameter.Field("constraint")))
	}
}

func scriptParameter(w *walker, n node) path {
	pattern, written, need := n, w.typeOf(n.Field("type")), required
	if n.Is("required_parameter", "optional_parameter", "assignment_pattern") {
		pattern = cmp.Or(n.Field("pattern"), n.Field("left"), n.Field("name"))
		for decorator := range n.Fields("decorator") {
			w.value(decorator)
		}
	}
	if fallback := cmp.Or(n.Field("value"), n.Field("right")); fallback.Exists() || n.Is("optional_parameter") {
		if value := w.value(fallback); written == unknown && value != nothing && !fallback.Is("object") {
			written = value
		}
		need = optional
	}
	switch {
	case pattern.Is("this"):
		w.bind("this", written)
	case pattern.Is("identifier"):
		w.parameter(pattern.Text(), written, need)
	case pattern.Is("rest_pattern"):
		w.parameter(pattern.FirstNamed().Text(), written, variadic)
	default:
		scriptBind(w, pattern, w.parameter("", written, need))
	}
	return written
}

func scriptClass(w *walker, n node) path {
	if len(w.current) == 0 || !w.current[0].Kind.IsType() {
		w.bind("this", unknown)
		w.childrenBut(n, "name")
		return unknown
	}
	class, outer := w.owner, w.routine
	w.routine, w.current = nil, nil
	w.bind("this", access.This)
	class.Open = n.Is("interface_declaration")
	scriptTypeParameters(w, n)
	for part := range n.Children() {
		switch part.Kind() {
		case "class_heritage":
			scriptHeritage(w, part)
		case "extends_type_clause":
			bases(w, part)
		case "decorator", "class_body", "interface_body", "object_type":
			w.children(part)
		}
	}
	w.routine = outer
	return class.exactly()
}

func scriptHeritage(w *walker, heritage node) {
	for clause := range heritage.Children() {
		switch {
		case clause.Is("implements_clause"):
			bases(w, clause)
		case clause.Is("extends_clause"):
			w.base(clause.Field("value"))
			if last := len(w.owner.Bases) - 1; last >= 0 {
				w.owner.Bases[last] = string(path(w.owner.Bases[last]).Of(w.typesIn(clause.Field("type_arguments"))...))
			}
		default:
			w.base(clause)
		}
	}
}

func scriptField(w *walker, n node) path {
	defer w.closeScope(w.openScope())
	if n.Child("static").Exists() {
		w.bind("this", access.Self)
	}
	for decorator := range n.Fields("decorator") {
		w.value(decorator)
	}
	name := strings.Trim(cmp.Or(n.Field("name"), n.Field("property")).Text(), `"'`)
	scriptDeclare(w, name, n)
	return unknown
}

func scriptAlias(w *walker, n node) path {
	s := w.symbolNamed(n.Field("name").Text())
	scriptTypeParameters(w, n)
	value := n.Field("value")
	if written := w.typeOf(value); s != nil && !value.Is("object_type") {
		s.learn(written, true)
	}
	return unknown
}

// scriptObjectType leaves the members of a named type to their symbols.
func scriptObjectType(w *walker, n node) path {
	var members []path
	for member := range n.Children() {
		switch name := access.Name(member.Field("name").Text()); {
		case w.defined[member] != nil:
			w.value(member)
		case member.Is("property_signature"):
			members = append(members, name, w.typeOf(member.Field("type")))
		case member.Is("method_signature"):
			members = append(members, name, w.value(member))
		case member.Is("index_signature"):
			mark := w.openScope()
			w.typeOf(member.Child("mapped_type_clause"))
			value := w.typeOf(member.Field("type"))
			if w.closeScope(mark); n.FirstNamed() == n.LastNamed() {
				return access.Map.Of(outside, value)
			}
		default:
			w.value(member)
		}
	}
	return access.Object.Of(members...)
}

func scriptLookupType(w *walker, n node) path {
	object, key := w.typeOf(n.FirstNamed()), n.LastNamed()
	if key.FirstNamed().Is("string") {
		return object.Member(strings.Trim(key.Text(), `"'`))
	}
	w.typeOf(key)
	return object.Then(access.Index)
}

func scriptPredefined(_ *walker, n node) path {
	switch n.Text() {
	case "any", "unknown", "object":
		return unknown
	case "void", "never":
		return nothing
	}
	return outside
}
