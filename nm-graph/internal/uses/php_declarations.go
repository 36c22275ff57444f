package uses

import (
	"slices"

	"neuralmind/nm-graph/internal/access"
)

// phpClass lists the bases in the order in which their members win: traits, the parent, interfaces.
func phpClass(w *walker, n node) path {
	doc, body := phpDocOf(n), n.Field("body")
	doc.bindTemplates(w)
	for member := range body.Children() {
		if member.Is("use_declaration") {
			phpTraits(w, member)
		}
	}
	w.bind("super", unknown)
	for parent := range n.Child("base_clause").Children() {
		w.bind("super", w.base(parent))
	}
	bases(w, n.Child("class_interface_clause"))
	for tag := range doc.tags("@property") {
		written, name := cutType(tag)
		if name = firstWord(name); len(name) > 1 {
			w.owner.addMember(name[1:], phpDocType(w, written))
		}
	}
	w.value(n.Field("attributes"))
	return w.value(body)
}

func phpTraits(w *walker, n node) {
	for trait := range n.Children() {
		if trait.Is("name", "qualified_name") {
			w.base(trait)
		}
	}
	for clause := range n.Child("use_list").Children() {
		method := clause.FirstNamed()
		if !method.Is("class_constant_access_expression") {
			continue
		}
		trait := access.Name(method.FirstNamed().Text())
		if i := slices.Index(w.owner.Bases, string(trait.Then(access.New))); i > 0 && clause.Is("use_instead_of_clause") {
			w.owner.Bases[0], w.owner.Bases[i] = w.owner.Bases[i], w.owner.Bases[0]
		} else if alias := clause.LastNamed(); alias.Is("name") && clause.Is("use_as_clause") {
			w.owner.addMember(alias.Text(), trait.Member(method.LastNamed().Text()))
		}
	}
}

func phpFunction(w *walker, n node) path {
	body, doc := n.Field("body"), phpDocOf(n)
	return w.function(n, body, func() {
		doc.bindTemplates(w)
		w.value(n.Field("attributes"))
		for parameter := range n.Field("parameters").Children() {
			if !isComment(parameter) {
				w.within(parameter, func(w *walker, n node) path { return phpParameter(w, n, doc) })
			}
		}
		documented := doc.typeOf("@return", "")
		if written := phpWritten(w, n.Field("return_type"), documented); written != unknown || documented != "" {
			w.result(written)
		}
		w.value(body)
	})
}

// phpWritten prefers the type in a comment, which is usually the more exact.
func phpWritten(w *walker, written node, documented string) path {
	native := w.typeOf(written)
	if exact := phpDocType(w, documented); exact != unknown {
		return exact
	}
	return native
}

func phpParameter(w *walker, n node, doc phpDoc) path {
	name, need := n.Field("name").Find("variable_name").Text(), required
	w.childrenBut(n, "name", "type")
	written := phpWritten(w, n.Field("type"), doc.typeOf("@param", name))
	if n.Is("variadic_parameter") {
		written, need = access.List.Of(written), variadic
	} else if n.Field("default_value").Exists() {
		need = optional
	}
	if len(w.current) > 0 { // it is promoted to a property
		w.current[0].learn(written, written != unknown)
	}
	w.bind(name, w.parameter("", written, need))
	return written
}

func phpProperties(w *walker, n node) path {
	written := phpWritten(w, n.Field("type"), phpDocOf(n).typeOf("@var", ""))
	for _, s := range w.current {
		if written != unknown {
			s.learn(written, true)
		}
	}
	w.childrenBut(n, "type")
	return unknown
}

func phpCase(w *walker, n node) path {
	w.declare(n.Field("name").Text(), access.Self.Then(access.New), w.value(n.Field("value")))
	return unknown
}

// phpComment reads the "@var" that gives a type to a local variable.
func phpComment(w *walker, n node) path {
	if n.Parent().Is("declaration_list") {
		return unknown
	}
	for tag := range phpDoc(n.Text()).tags("@var") {
		written, rest := cutType(tag)
		next := n.Next().FirstNamed().Field("left").Text()
		name := firstWord(rest)
		if name == "" || name[0] != '$' {
			name = next
		}
		if value := phpDocType(w, written); name != "" && value != unknown {
			w.bind(name, value).typed = name == next || n.Next().Is("foreach_statement")
		}
	}
	return unknown
}
