package uses

import (
	"strings"

	"neuralmind/nm-graph/internal/access"
)

func goFunction(w *walker, n node) path {
	return w.function(n, n.Field("body"), func() {
		goReceiver(w, n.Field("receiver").Child("parameter_declaration"))
		goTypeParameters(w, n)
		goParameters(w, n.Field("parameters"), func(name string, written path, need need) { w.parameter(name, written, need) })
		var results []path
		if result := n.Field("result"); result.Is("parameter_list") {
			goParameters(w, result, func(name string, written path, _ need) {
				results = append(results, written)
				w.bind(name, written)
			})
		} else if result.Exists() {
			results = append(results, w.typeOf(result))
		}
		if len(results) == 1 {
			w.result(results[0])
		} else {
			w.result(access.Tuple.Of(results...))
		}
		w.value(n.Field("body"))
	})
}

func goReceiver(w *walker, receiver node) {
	if !receiver.Exists() {
		return
	}
	position := 0
	for parameter := range receiver.Find("type_arguments").Children() {
		w.bind(parameter.Text(), access.TypeParameter(position, unknown))
		position++
	}
	w.bind(receiver.Field("name").Text(), access.This)
}

func goParameters(w *walker, list node, declare func(string, path, need)) {
	for group := range list.Children() {
		if isComment(group) {
			continue
		}
		written, need := w.typeOf(group.Field("type")), required
		if group.Is("variadic_parameter_declaration") {
			written, need = access.List.Of(written), variadic
		}
		if !group.Field("name").Exists() {
			declare("", written, need)
		}
		for name := range group.Fields("name") {
			declare(name.Text(), written, need)
		}
	}
}

func goTypeParameters(w *walker, n node) {
	for group := range n.Field("type_parameters").Children() {
		bound := union(w, group.Field("type"))
		for name := range group.Fields("name") {
			w.typeParameter(name.Text(), bound)
		}
	}
}

func goType(w *walker, n node) path {
	s, shape := w.symbolNamed(n.Field("name").Text()), n.Field("type")
	if s == nil {
		return w.typeOf(shape)
	}
	defer w.closeScope(w.openScope())
	goTypeParameters(w, n)
	switch {
	case shape.Is("struct_type"):
		for field := range shape.LastNamed().Children() {
			w.within(field, func(w *walker, field node) path { return goField(w, s, field) })
		}
	case shape.Is("interface_type"):
		for element := range shape.Children() {
			if element.Is("type_elem") && element.FirstNamed() == element.LastNamed() {
				w.base(element.FirstNamed())
			} else {
				w.value(element)
			}
		}
	default:
		s.learn(w.typeOf(shape), true)
		s.Open = n.Is("type_spec") // a new type, with methods of its own
	}
	return unknown
}

// goField makes an embedded type both a base and a member.
func goField(w *walker, holder *symbol, n node) path {
	written := n.Field("type")
	if written.Exists() && !n.Field("name").Exists() {
		name, _, _ := strings.Cut(written.Text(), "[")
		holder.addMember(name[strings.LastIndexByte(name, '.')+1:], w.base(written))
		return unknown
	}
	value := w.typeOf(written)
	for name := range n.Fields("name") {
		if s := w.symbolNamed(name.Text()); s != nil {
			s.learn(value, true)
		}
	}
	return unknown
}

func goAnonymousStruct(w *walker, n node) path {
	var members []path
	for field := range n.LastNamed().Children() {
		value := w.typeOf(field.Field("type"))
		for name := range field.Fields("name") {
			members = append(members, access.Name(name.Text()), value)
		}
	}
	return access.Object.Of(members...)
}
