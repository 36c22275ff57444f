package uses

import (
	"cmp"
	"slices"
	"strconv"

	"neuralmind/nm-graph/internal/access"
)

// rustTypeParameters binds each to its bounds, those of the "where" clause among them.
// Those in positions, which are the enclosing type's own, also stand for its arguments.
func rustTypeParameters(w *walker, n node, positions []string) {
	names, where := rustParameterNames(n.Field("type_parameters")), n.Child("where_clause")
	for _, name := range names {
		w.bind(name, unknown)
	}
	bounds := map[string][]path{}
	for _, list := range []node{n.Field("type_parameters"), where} {
		for one := range list.Children() {
			if one.Is("optional_type_parameter") {
				one = one.Field("name")
			}
			name := one.Field("left").Text()
			bounds[name] = append(bounds[name], rustTypes(w, one.Field("bounds"))...)
			if slices.Contains(names, name) {
				w.bind(name, rustAll(bounds[name]))
			}
		}
	}
	for position, name := range positions {
		if slices.Contains(names, name) {
			w.bind(name, access.TypeParameter(position, w.local(name).value))
		}
	}
}

// rustParameterNames reads a list of type parameters or arguments, lifetimes aside.
func rustParameterNames(list node) (names []string) {
	for one := range list.Children() {
		one = cmp.Or(one.Field("name"), one)
		if one = cmp.Or(one.Field("left"), one); !one.Is("lifetime") && !isComment(one) {
			names = append(names, one.Text())
		}
	}
	return names
}

func rustType(w *walker, n node) path {
	rustTypeParameters(w, n, rustParameterNames(n.Field("type_parameters")))
	for bound := range n.Field("bounds").Children() {
		if name := bound.Text(); !bound.Is("lifetime") && name != "Sized" && name != "Send" && name != "Sync" {
			w.base(bound)
		}
	}
	rustFields(w, n.Field("body"))
	return unknown
}

// rustFields visits a body, and numbers the fields that have no names.
func rustFields(w *walker, body node) {
	if !body.Is("ordered_field_declaration_list") {
		w.children(body)
		return
	}
	position := 0
	for written := range body.Fields("type") {
		w.owner.addMember(strconv.Itoa(position), w.typeOf(written))
		position++
	}
}

func rustVariant(w *walker, n node) path {
	s, body := w.symbolNamed(n.Field("name").Text()), n.Field("body")
	switch {
	case s == nil || s != w.owner:
		w.children(body)
	case body.Is("field_declaration_list"):
		for field := range body.Children() {
			s.addMember(field.Field("name").Text(), w.typeOf(field.Field("type")))
		}
		s.learn(access.Func.Of(access.This), true)
	case body.Exists():
		rustFields(w, body)
		s.learn(access.Func.Of(access.This), true)
	default:
		s.learn(access.This, true)
	}
	return unknown
}

func rustAlias(w *walker, n node) path {
	rustTypeParameters(w, n, nil)
	if s := w.symbolNamed(n.Field("name").Text()); s != nil {
		s.learn(w.typeOf(cmp.Or(n.Field("type"), n.Field("bounds"))), true)
	}
	return unknown
}

func rustImpl(w *walker, n node) path {
	target := n.Field("type")
	rustTypeParameters(w, n, rustParameterNames(target.Field("type_arguments")))
	extended := w.typeOf(target)
	if w.defined[n] != nil {
		// A block for "T" or "Box<T>" adds nothing to T's bound or to T.
		for target.Is("reference_type", "pointer_type") {
			target = target.Field("type")
		}
		isParameter := slices.Contains(rustParameterNames(n.Field("type_parameters")), target.Text())
		if isParameter || extended == unknown || w.shapes[target.Field("type").Text()] == transparent {
			extended = outside
		}
		w.owner.learn(extended, true)
		if !n.Child("!").Exists() {
			w.base(n.Field("trait"))
		}
	}
	for item := range n.Field("body").Children() {
		if defined := w.defined[item]; defined != nil && item.Is("type_item", "const_item") {
			w.bind("Self::"+defined[0].Name, defined[0].exactly())
		}
	}
	return w.children(n.Field("body"))
}
