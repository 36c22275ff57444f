package uses

import (
	"cmp"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

func scriptVariable(w *walker, n node) path {
	name, value := n.Field("name"), n.Field("value")
	switch {
	case isRequire(value) || isRequire(value.Field("object")): // the import binds it
	case name.Is("identifier"):
		scriptDeclare(w, name.Text(), n)
	case n.Field("type").Exists():
		w.value(value)
		scriptBind(w, name, w.typeOf(n.Field("type")))
	default:
		scriptBind(w, name, w.value(value))
	}
	return unknown
}

// scriptDeclare visits the type and the value of a variable or a field.
func scriptDeclare(w *walker, name string, n node) {
	s, current, outer := w.symbolNamed(name), w.current, w.passed
	w.current = nil // a function type is not the function that is being defined
	written, code, value := w.typeOf(n.Field("type")), n.Field("value"), nothing
	if w.current = current; !written.Vague() {
		w.passed = argument{node: code, callee: access.Func.Of(unknown, written)}
	}
	if code.Exists() {
		value = w.value(code)
	}
	w.passed = outer
	switch {
	case s != nil && s.Kind.IsCallable():
		return
	case s != nil && code.Is("object") && !written.Vague():
		s.Bases = []string{string(written)}
	}
	w.declare(name, written, value)
}

func isRequire(n node) bool {
	if n.Is("await_expression") {
		n = n.FirstNamed()
	}
	callee := n.Field("function").Text()
	return (callee == "require" || callee == "import") && n.Field("arguments").FirstNamed().Is("string")
}

// scriptBind declares the names in a pattern.
func scriptBind(w *walker, pattern node, value path) {
	position := 0
	switch pattern.Kind() {
	case "identifier":
		w.declare(pattern.Text(), unknown, value)
	case "shorthand_property_identifier_pattern":
		w.declare(pattern.Text(), unknown, w.member(value, pattern))
	case "pair_pattern":
		scriptBind(w, pattern.Field("value"), w.member(value, pattern.Field("key")))
	case "assignment_pattern", "object_assignment_pattern":
		w.value(pattern.Field("right"))
		scriptBind(w, pattern.Field("left"), value)
	case "rest_pattern":
		scriptBind(w, pattern.FirstNamed(), unknown)
	case "object_pattern", "array_pattern":
		for part := pattern.First(); part.Exists(); part = part.Next() {
			element := value
			if part.Is(",") {
				position++
			} else if pattern.Is("array_pattern") {
				element = value.Part(position)
			}
			w.within(part, func(w *walker, part node) path { scriptBind(w, part, element); return unknown })
		}
	}
}

func scriptLoop(w *walker, n node) path {
	element := w.value(n.Field("right")).Then(access.Each)
	if n.Child("in").Exists() {
		element = outside
	}
	scriptBind(w, n.Field("left"), element)
	return w.value(n.Field("body"))
}

func scriptCatch(w *walker, n node) path {
	scriptBind(w, n.Field("parameter"), unknown)
	return w.value(n.Field("body"))
}

func scriptAssignment(w *walker, n node) path {
	target, file := n.Field("left"), &w.symbols[0]
	if target.Text() == "module.exports" {
		return scriptExportAll(w, n.Field("right"))
	}
	value := w.value(n.Field("right"))
	switch object, name := target.Field("object"), target.Field("property").Text(); {
	case target.Is("identifier"):
		w.assign(target, value)
	case object.Text() == "exports" || object.Text() == "module.exports":
		if w.symbolNamed(name) == nil {
			file.addMember(name, value)
		} else {
			w.declare(name, unknown, value)
		}
	case object.Is("this") && this(w, object) == access.This:
		w.value(target)
		w.assignField(name, unknown, value)
	case w.symbolNamed(name) == nil:
		w.value(target)
	}
	return value
}

// scriptExportAll visits the value of "module.exports".
func scriptExportAll(w *walker, n node) path {
	file := &w.symbols[0]
	if !n.Is("object") {
		value := w.value(n)
		file.addMember("default", value)
		return value
	}
	scriptMembers(w, n, file.addMember)
	return unknown
}

func scriptExport(w *walker, n node) path {
	file := &w.symbols[0]
	if n.Field("source").Exists() {
		return unknown
	}
	for specifier := range n.Child("export_clause").Children() {
		if name := specifier.Field("name"); name.Exists() {
			file.addMember(cmp.Or(specifier.Field("alias"), name).Text(), w.name(name))
		}
	}
	declaration := n.Field("declaration")
	for decorator := range n.Fields("decorator") {
		w.within(declaration, func(w *walker, _ node) path { return w.value(decorator) })
	}
	switch {
	case declaration.Exists():
		if w.value(declaration); n.Child("default").Exists() {
			file.addMember("default", access.Name(declaration.Field("name").Text()))
		}
	case n.Child("default", "=").Exists():
		file.addMember("default", w.value(n.LastNamed()))
	}
	return unknown
}

// scriptObject gives its members to the variable that it fills, where that is a symbol.
func scriptObject(w *walker, n node) path {
	holder := n.Parent()
	for holder.Is("as_expression", "satisfies_expression", "parenthesized_expression") {
		holder = holder.Parent()
	}
	if len(w.current) == 1 && w.current[0].Node == holder {
		if spread := scriptMembers(w, n, w.current[0].addMember); spread != nil {
			return access.OneOf(spread...)
		}
		return unknown
	}
	var members []path
	spread := scriptMembers(w, n, func(name string, value path) {
		if !value.Vague() && !isHopeless(value) {
			members = append(members, access.Name(name), value)
		}
	})
	return access.OneOf(append(spread, access.Object.Of(members...))...)
}

// scriptMembers returns the objects that are spread into one.
func scriptMembers(w *walker, object node, add func(name string, value path)) (spread []path) {
	inLiteral, current := w.inLiteral, w.current
	w.inLiteral, w.current = true, nil
	for member := range object.Children() {
		key := cmp.Or(member.Field("key"), member.Field("name"), member)
		if key.Is("computed_property_name") {
			w.value(key)
		}
		var value path
		if member.Is("pair") {
			value = w.within(member, only("value"))
		} else if member.Is("spread_element") {
			spread = append(spread, inner(w, member))
		} else {
			value = w.value(member)
		}
		if symbols := w.defined[member]; symbols != nil {
			value = symbols[0].exactly()
		}
		if key.Is("property_identifier", "shorthand_property_identifier", "string") && !value.Vague() {
			add(strings.Trim(key.Text(), `"'`), value)
		}
	}
	w.inLiteral, w.current = inLiteral, current
	return spread
}
