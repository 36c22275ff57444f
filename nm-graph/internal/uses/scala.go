package uses

import (
	"cmp"

	"neuralmind/nm-graph/internal/access"
)

var _ = register(scalaUses, "scala")

func scalaUses() language {
	return language{
		values: rules{
			"identifier operator_identifier":      scalaName,
			"field_expression":                    member("value", "field"),
			"call_expression":                     scalaCall,
			"generic_function":                    scalaGeneric,
			"infix_expression":                    scalaInfix,
			"postfix_expression":                  func(w *walker, n node) path { return w.member(w.value(n.FirstNamed()), n.LastNamed()) },
			"instance_expression":                 scalaNew,
			"lambda_expression":                   scalaLambda,
			"parenthesized_expression":            inner,
			"ascription_expression":               func(w *walker, n node) path { w.value(n.FirstNamed()); return w.typeOf(n.LastNamed()) },
			"case_clause":                         scoped(scalaCase),
			"enumerator":                          scalaEnumerator,
			"type_parameters":                     scalaTypeParameters,
			"parameters class_parameters":         scalaParameters,
			"self_type":                           scalaSelf,
			"type_definition":                     scoped(except("name")),
			"package_clause package_object":       only("body"),
			"string integer_literal":              is(outside),
			"block indented_block":                scalaBlock,
			"for_expression extension_definition": block,
			"import_declaration export_declaration simple_enum_case access_modifier": skip,
			"function_definition function_declaration":                               scalaFunction,
			"val_definition var_definition val_declaration var_declaration":          scalaValue,

			"class_definition object_definition trait_definition enum_definition full_enum_case": class(scalaClass),
			"given_definition": scoped(except("name")),
		},
		types: rules{
			"type_identifier":        typeOrParameter,
			"generic_type":           generic,
			"stable_type_identifier": func(w *walker, n node) path { return w.instance(scalaStable(w, n)) },
			"stable_identifier":      scalaStable,
			"projected_type":         func(w *walker, n node) path { w.typeOf(n.FirstNamed()); return unknown },
			"lazy_parameter_type":    innerType,
			"compound_type":          union,
		},
	}
}

func scalaName(w *walker, n node) path {
	switch n.Text() {
	case "this":
		return this(w, n)
	case "super":
		return super(w, n)
	}
	return w.callable(n)
}

func scalaStable(w *walker, n node) path { return w.member(w.value(n.FirstNamed()), n.LastNamed()) }

func scalaClass(w *walker, n node) path {
	if n.Is("object_definition") && w.defined[n] != nil {
		w.owner.Static = true
	}
	w.childrenBut(n, "name", "extend", "body")
	for part := range n.Field("extend").Children() {
		switch part.Kind() {
		case "arguments":
			w.value(part)
		case "compound_type":
			bases(w, part)
		default:
			w.base(part)
		}
	}
	return w.value(n.Field("body"))
}

// scalaSelf binds another name for the receiver.
func scalaSelf(w *walker, n node) path {
	w.typeOf(after(n, ":"))
	return w.bind(n.FirstNamed().Text(), this(w, n)).value
}

func scalaTypeParameters(w *walker, n node) path {
	for part := range n.Children() {
		if part.Is("covariant_type_parameter", "contravariant_type_parameter") {
			part = part.Field("name")
		}
		if part.FieldName() == "name" {
			w.typeParameter(part.Text(), unknown)
		} else if !part.Is("type_parameters") {
			w.typesIn(part)
		}
	}
	return unknown
}

// scalaParameters counts only a function's first list, which is the one that its call shows.
func scalaParameters(w *walker, n node) path {
	counted := w.routine != nil && n.Parent().Is("function_definition", "function_declaration") && n.Parent().Child("parameters") == n
	for _, parameter := range parts(n) {
		w.within(parameter, func(w *walker, n node) path {
			name, written, need := n.Field("name").Text(), w.typeOf(n.Field("type")), required
			if n.Field("type").Is("repeated_parameter_type") {
				need = variadic
			} else if fallback := n.Field("default_value"); fallback.Exists() {
				w.initializer(fallback)
				need = optional
			}
			if counted {
				return w.parameter(name, written, need)
			}
			w.declare(name, written, unknown)
			return unknown
		})
	}
	return unknown
}

func scalaFunction(w *walker, n node) path {
	return w.function(n, n.Field("body"), func() {
		first := n.Child("parameters")
		w.routine.Property = !first.Exists() || first.Child("implicit", "using").Exists()
		w.childrenBut(n, "name", "return_type", "body")
		written := w.typeOf(n.Field("return_type"))
		if second := first.Next(); second.Is("parameters") && !second.Child("implicit", "using").Exists() {
			w.result(access.Func.Of(written))
		} else if written != unknown {
			w.result(written)
		}
		w.returns(w.value(n.Field("body")))
	})
}

// scalaBlock first binds the functions of a block, and has the value of its last expression.
func scalaBlock(w *walker, n node) path {
	defer w.closeScope(w.openScope())
	for statement := range n.Children() {
		if statement.Is("function_definition") && w.defined[statement] != nil {
			w.bindMethod(w.defined[statement][0])
		}
	}
	return inner(w, n)
}

func scalaValue(w *walker, n node) path {
	pattern, written, value := cmp.Or(n.Field("pattern"), n.Field("name")), w.typeOf(n.Field("type")), w.initializer(n.Field("value"))
	if pattern.Is("identifier") {
		w.declare(pattern.Text(), written, value)
	} else if len(w.current) == 0 {
		scalaPattern(w, pattern)
	}
	return unknown
}

// scalaPattern binds the lower-case names. The others are compared with.
func scalaPattern(w *walker, pattern node) {
	for n := range pattern.Walk() {
		switch parent := n.Parent(); {
		case n.FieldName() == "type" && parent.Is("case_class_pattern"):
			w.typeOf(n)
		case !n.Is("identifier") || parent.Is("stable_identifier", "stable_type_identifier"):
		case isCapitalised(n):
			w.name(n)
		case parent.Is("typed_pattern"):
			w.bind(n.Text(), w.typeOf(parent.Field("type")))
		default:
			w.bind(n.Text(), unknown)
		}
	}
}

func scalaCase(w *walker, n node) path {
	scalaPattern(w, n.Field("pattern"))
	w.childrenBut(n, "pattern")
	return unknown
}

func scalaEnumerator(w *walker, n node) path {
	all := parts(n)
	if len(all) < 2 {
		return w.children(n)
	}
	w.value(all[1])
	scalaPattern(w, all[0])
	for _, guard := range all[2:] {
		w.value(guard)
	}
	return unknown
}

func scalaLambda(w *walker, n node) path {
	defer w.closeScope(w.openScope())
	parameters := n.Field("parameters")
	if parameters.Is("identifier") {
		w.bind(parameters.Text(), unknown)
	}
	for binding := range parameters.Children() {
		w.bind(binding.Field("name").Text(), w.typeOf(binding.Field("type")))
	}
	w.childrenBut(n, "parameters")
	return unknown
}

// scalaGeneric takes "Name[T]" for what the object's "apply" gives.
func scalaGeneric(w *walker, n node) path {
	w.typesIn(n.Field("type_arguments"))
	function := n.Field("function")
	value := w.value(function)
	if isCapitalised(cmp.Or(function.Field("field"), function)) && n.FieldName() != "function" {
		return w.refer(n, value.Member("apply"))
	}
	return value
}

func scalaCall(w *walker, n node) path {
	arguments := []node{n.Field("arguments")}
	if arguments[0].Is("arguments") {
		arguments = parts(arguments[0])
	}
	return w.invoke(n, w.value(n.Field("function")), arguments, scalaArgument)
}

func scalaArgument(w *walker, n node) path {
	if n.Is("assignment_expression") { // a named one
		n = n.Field("right")
	}
	w.value(n)
	return unknown
}

// scalaInfix calls a method of the left operand, or of the right if its name ends in a colon.
func scalaInfix(w *walker, n node) path {
	receiver, name, argument := n.Field("left"), n.Field("operator"), n.Field("right")
	if text := name.Text(); text != "" && text[len(text)-1] == ':' {
		receiver, argument = argument, receiver
	}
	return w.invoke(name, w.member(w.value(receiver), name), []node{argument}, scalaArgument)
}

func scalaNew(w *walker, n node) path {
	written, body := n.FirstNamed(), n.Child("template_body")
	if written == body {
		written = node{}
	}
	instance := w.construct(written, func(class path) { w.invoke(n, class, parts(n.Field("arguments")), scalaArgument) })
	w.anonymousClass(instance, body)
	return instance
}
