package uses

import (
	"cmp"
	"strconv"

	"neuralmind/nm-graph/internal/access"
)

func rustLet(w *walker, n node) path {
	value := w.value(n.Field("value"))
	if written := w.typeOf(n.Field("type")); written != unknown {
		value = written
	}
	w.value(n.Field("alternative"))
	rustBind(w, n.Field("pattern"), value)
	return unknown
}

func rustFor(w *walker, n node) path {
	rustBind(w, n.Field("pattern"), w.value(n.Field("value")).Then(access.Each))
	w.value(n.Field("body"))
	return outside
}

func rustMatch(w *walker, n node) path {
	subject := w.value(n.Field("value"))
	var results []path
	for arm := range n.Field("body").Children() {
		mark, pattern := w.openScope(), arm.Field("pattern")
		rustBind(w, pattern.First(), subject)
		w.value(pattern.Field("condition"))
		if result := w.value(arm.Field("value")); !isHopeless(result) {
			results = append(results, result)
		}
		w.closeScope(mark)
	}
	if len(results) == 0 {
		return unknown
	}
	return access.OneOf(results...)
}

// rustBind declares the variables of a pattern that a value is matched against.
func rustBind(w *walker, pattern node, value path) {
	w.within(pattern, func(w *walker, n node) path {
		switch n.Kind() {
		case "identifier":
			if startsUpper(n) { // a constant or a variant
				return rustName(w, n)
			}
			w.bind(n.Text(), value)
		case "scoped_identifier":
			rustPath(w, n)
		case "struct_pattern":
			rustBindFields(w, n, w.within(n.Field("type"), rustNameOrPath))
		case "tuple_struct_pattern":
			rustBindVariant(w, n, value)
		case "tuple_pattern":
			rustBindParts(w, n, value.Part)
		case "slice_pattern":
			rustBindParts(w, n, func(int) path { return unknown })
		default:
			for child := range n.Children() {
				rustBind(w, child, value)
			}
		}
		return unknown
	})
}

func rustBindVariant(w *walker, n node, value path) {
	switch variant := n.Field("type"); variant.Text() {
	case "Some", "Ok":
		rustBindParts(w, n, func(int) path { return value.Then(access.Await) })
	case "Err":
		rustBindParts(w, n, func(int) path { return unknown })
	default:
		holder := w.value(variant)
		rustBindParts(w, n, func(position int) path { return holder.Member(strconv.Itoa(position)) })
	}
}

func rustBindParts(w *walker, n node, part func(position int) path) {
	position, counted := 0, true
	for child := n.First(); child.Exists(); child = child.Next() {
		switch {
		case child.Is(","):
			position++
		case child.Is("remaining_field_pattern"):
			counted = false
		case !child.Named() || child.FieldName() == "type":
		case counted:
			rustBind(w, child, part(position))
		default:
			rustBind(w, child, unknown)
		}
	}
}

func rustBindFields(w *walker, n node, holder path) {
	for field := range n.Children() {
		if !field.Is("field_pattern") {
			continue
		}
		name := field.Field("name")
		if pattern := cmp.Or(field.Field("pattern"), name); pattern == name {
			w.bind(name.Text(), w.member(holder, name))
		} else {
			rustBind(w, pattern, w.member(holder, name))
		}
	}
}
