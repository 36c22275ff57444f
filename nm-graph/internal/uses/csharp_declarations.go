package uses

import (
	"cmp"
	"strconv"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

func csharpHas(n node, modifier string) bool {
	for child := range n.Children() {
		if child.Is("modifier") && child.Text() == modifier {
			return true
		}
	}
	return false
}

func csharpClass(w *walker, n node) path {
	if w.defined[n] != nil {
		w.owner.Open, w.owner.Takes = csharpHas(n, "partial"), len(parts(n.Child("type_parameter_list")))
	}
	csharpTypeParameters(w, n)
	csharpParameters(w, n.Child("parameter_list"), func(name string, written path, _ need) { w.declare(name, written, unknown) })
	for part := range n.Children() {
		if part.Is("attribute_list") || part.FieldName() == "body" {
			w.value(part)
		}
	}
	for _, base := range parts(n.Child("base_list")) {
		switch base.Kind() {
		case "argument_list":
			w.children(base)
		case "primary_constructor_base_type":
			w.base(base.Field("type"))
			w.childrenBut(base, "type")
		default:
			w.base(base)
		}
	}
	return unknown
}

func csharpTypeParameters(w *walker, n node) {
	parameters := parts(n.Child("type_parameter_list"))
	for _, parameter := range parameters { // a bound may mention any of them
		w.bind(parameter.Field("name").Text(), unknown).typeParameter = true
	}
	for _, parameter := range parameters {
		name, bound := parameter.Field("name").Text(), unknown
		for clause := range n.Children() {
			if clause.Is("type_parameter_constraints_clause") && clause.FirstNamed().Text() == name {
				for constraint := range clause.Children() {
					if written := constraint.Field("type"); written.Exists() {
						bound = access.OneOf(w.typeOf(written), bound)
					}
				}
			}
		}
		w.typeParameter(name, bound)
	}
}

func csharpParameters(w *walker, list node, declare func(string, path, need)) {
	for parameter := range list.Children() {
		if parameter.FieldName() == "name" { // after "params", which has no node of its own
			declare(parameter.Text(), w.typeOf(list.Field("type")), variadic)
		} else if parameter.Is("parameter") {
			w.within(parameter, func(w *walker, n node) path {
				need := required
				if n.Child("=").Exists() {
					need = optional
				}
				w.childrenBut(n, "name", "type")
				declare(n.Field("name").Text(), w.typeOf(n.Field("type")), need)
				return unknown
			})
		}
	}
}

func csharpFunction(w *walker, n node) path {
	body := cmp.Or(n.Field("body"), n.Child("block"))
	return w.function(n, body, func() {
		csharpTypeParameters(w, n)
		parameters := cmp.Or(n.Field("parameters"), n.Child("parameter_list"))
		if parameters.Is("implicit_parameter") {
			w.parameter(parameters.Text(), unknown, required)
		}
		csharpParameters(w, parameters, func(name string, written path, need need) { w.parameter(name, written, need) })
		if csharpHas(parameters.Child("parameter"), "this") && len(w.routine.Parameters) > 0 {
			w.routine.Members = []string{access.Extends, w.routine.Parameters[0]}
		}
		if count := len(parts(n.Child("type_parameter_list"))); count > 0 {
			w.routine.Parameters = append(w.routine.Parameters, access.Arity+strconv.Itoa(count))
		}
		w.routine.Static = csharpHas(n, "static")
		w.routine.Unnamed = w.routine.Unnamed || n.Child("explicit_interface_specifier").Exists()
		w.result(w.typeOf(cmp.Or(n.Field("returns"), n.Field("type"))))
		for part := range n.Children() {
			if part.Is("attribute_list", "constructor_initializer") {
				w.value(part)
			}
		}
		w.value(body)
	})
}

func csharpProperty(w *walker, n node) path {
	written := w.typeOf(n.Field("type"))
	if len(w.current) > 0 {
		w.current[0].learn(written, true)
	}
	w.current = nil
	w.bind("value", written)
	csharpParameters(w, n.Field("parameters"), func(name string, written path, _ need) { w.bind(name, written) })
	w.childrenBut(n, "name", "type", "parameters")
	return unknown
}

// csharpBlock first binds the local functions, which can be called before they are written.
func csharpBlock(w *walker, n node) path {
	defer w.closeScope(w.openScope())
	for statement := range n.Children() {
		if statement.Is("local_function_statement") && w.defined[statement] != nil {
			w.bindMethod(w.defined[statement][0])
		}
	}
	return w.children(n)
}

func csharpVariables(w *walker, n node) path {
	written := w.typeOf(n.Field("type"))
	for declarator := range n.Children() {
		if declarator.Is("variable_declarator") {
			w.declare(declarator.Field("name").Text(), written, w.initializer(after(declarator, "=")))
			w.bindAll(declarator.Child("tuple_pattern"), "identifier")
		}
	}
	return unknown
}

// csharpDesignation is a type that may be followed by a new variable.
func csharpDesignation(w *walker, n node) path {
	w.childrenBut(n, "name", "type")
	return w.bind(n.Field("name").Text(), w.typeOf(n.Field("type"))).value
}

func csharpLoop(w *walker, n node) path {
	element := w.value(n.Field("right")).Then(access.Each)
	if left := n.Field("left"); left.Is("identifier") {
		w.declare(left.Text(), w.typeOf(n.Field("type")), element)
	} else {
		w.value(left)
	}
	return w.value(n.Field("body"))
}

func csharpQuery(w *walker, n node) path {
	for clause := range n.Children() {
		switch clause.Kind() {
		case "from_clause":
			w.declare(clause.Field("name").Text(), w.typeOf(clause.Field("type")), w.value(clause.LastNamed()).Then(access.Each))
		case "let_clause":
			w.bind(clause.FirstNamed().Text(), w.value(clause.LastNamed()))
		case "join_clause":
			w.bind(clause.Child("in").Previous().Text(), unknown)
			w.bindAll(clause.Child("join_into_clause"), "identifier")
			w.children(clause)
		case "identifier": // after "into"
			w.bind(clause.Text(), unknown)
		default:
			w.value(clause)
		}
	}
	return unknown
}

// csharpAttribute refers to the class, whose name usually has a suffix that its uses leave out.
func csharpAttribute(w *walker, n node) path {
	name := n.Field("name")
	w.refer(name, access.Dotted(strings.TrimSuffix(name.Text(), "Attribute")+"Attribute", ".").Then(access.New))
	w.childrenBut(n, "name")
	return unknown
}
