package uses

import (
	"cmp"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

var _ = register(swiftUses, "swift")

// Swift tells overloads apart by their labels, so those stand in the place of the types of parameters and arguments.

func swiftUses() language {
	return language{
		values: rules{
			"simple_identifier":      swiftName,
			"self_expression":        this,
			"super_expression":       super,
			"navigation_expression":  swiftNavigation,
			"call_expression":        swiftCall,
			"constructor_expression": swiftNew,
			"prefix_expression":      swiftPrefix,
			"postfix_expression":     only("target"),
			"value_argument":         only("value"),
			"as_expression":          func(w *walker, n node) path { w.value(n.FirstNamed()); return w.typeOf(n.LastNamed()) },
			"lambda_literal":         swiftLambda,
			"for_statement":          scoped(swiftLoop),
			"guard_statement":        swiftConditions,
			"pattern":                swiftPattern,
			"tuple_expression":       swiftTuple,
			"type_parameter":         boundedParameter,
			"enum_entry":             func(w *walker, n node) path { w.typesIn(n.Child("enum_type_parameters")); return unknown },
			"line_string_literal":    literal,
			"typealias_declaration":  scoped(swiftAlias),

			"try_expression await_expression":                    inner,
			"if_statement while_statement":                       scoped(swiftConditions),
			"statements switch_entry catch_block":                block,
			"property_declaration protocol_property_declaration": swiftProperty,
			"class_declaration protocol_declaration":             class(swiftClass),

			"import_declaration attribute key_path_expression associatedtype_declaration availability_condition": skip,
			"function_declaration protocol_function_declaration init_declaration subscript_declaration":          swiftFunction,
		},
		types: rules{
			"user_type":       swiftType,
			"array_type":      shaped(access.List),
			"dictionary_type": shaped(access.Map),
			"tuple_type_item": innerType,

			"protocol_composition_type":                                  union,
			"optional_type type_annotation opaque_type existential_type": innerType,
		},
		keepsParameters: true,
	}
}

func swiftName(w *walker, n node) path {
	switch name := n.Text(); {
	case name == "Self":
		return access.Self
	case strings.HasPrefix(name, "$"), name == "newValue", name == "oldValue":
		return unknown
	}
	return w.name(n)
}

func swiftType(w *walker, n node) path {
	if n.Text() == "Self" {
		return access.This
	}
	return dottedType(w, n)
}

func swiftClass(w *walker, n node) path {
	if n.Field("declaration_kind").Is("extension") {
		w.typeOf(n.Field("name"))
	}
	w.value(n.Child("type_parameters"))
	for part := range n.Children() {
		if part.Is("inheritance_specifier") {
			w.base(part.FirstNamed())
		}
	}
	return w.value(n.Field("body"))
}

func swiftAlias(w *walker, n node) path {
	w.value(n.Child("type_parameters"))
	w.declare(n.Field("name").Text(), w.typeOf(after(n, "=")), unknown)
	return unknown
}

func swiftFunction(w *walker, n node) path {
	body := cmp.Or(n.Field("body"), n.Child("computed_property"))
	return w.function(n, body, func() {
		w.value(n.Child("type_parameters"))
		for part := range n.Children() {
			if part.FieldName() == "default_value" {
				w.value(part)
			} else if part.Is("parameter") {
				swiftParameter(w, part)
			}
		}
		if n.Is("init_declaration") {
			w.result(access.This)
		} else {
			w.result(w.typeOf(after(n, "->")))
		}
		w.value(body)
	})
}

func swiftParameter(w *walker, n node) {
	written, need := w.typeOf(n.LastNamed()), required
	label := access.Name(n.FirstNamed().Text())
	if n.Child("...").Exists() {
		written, need = access.List.Of(written), variadic
	} else if n.Next().Is("=") {
		need = optional
	}
	w.parameter("", label, need)
	w.bind(n.Field("name").Text(), written)
}

func swiftLambda(w *walker, n node) path {
	defer w.closeScope(w.openScope())
	for capture := range n.Field("captures").Children() {
		if value := capture.Field("value"); value.Exists() {
			w.bind(capture.Field("name").Text(), w.value(value))
		}
	}
	for parameter := range n.Field("type").Child("lambda_function_type_parameters").Children() {
		w.bind(parameter.Field("name").Text(), w.typeOf(after(parameter, ":")))
	}
	w.value(n.Child("statements"))
	return unknown
}

func swiftProperty(w *walker, n node) path {
	for pattern := range n.Fields("name") {
		written, value, next := unknown, unknown, pattern.Next()
		if next.Is("type_annotation") {
			written, next = w.typeOf(next), next.Next()
		}
		if next.Is("=") {
			value = w.initializer(next.Next())
		}
		if name := pattern.Field("bound_identifier"); name.Exists() {
			w.declare(name.Text(), written, value)
		} else {
			w.bindAll(pattern, "simple_identifier")
		}
	}
	w.initializer(n.Child("computed_property", "willset_didset_block"))
	return unknown
}

// swiftPattern binds its names, but not that of an enum's case.
func swiftPattern(w *walker, pattern node) path {
	for n := range pattern.Walk() {
		if n.Is("simple_identifier") && !n.Previous().Is(".") && !isCapitalised(n) {
			w.bind(n.Text(), unknown)
		}
	}
	return unknown
}

func swiftLoop(w *walker, n node) path {
	element := w.value(n.Field("collection")).Then(access.Each)
	if name := n.Field("item").Field("bound_identifier"); name.Exists() {
		w.bind(name.Text(), element)
	} else {
		swiftPattern(w, n.Field("item"))
	}
	w.childrenBut(n, "item", "collection")
	return unknown
}

// swiftConditions binds each name once its value, which may mention an outer one, has been visited.
func swiftConditions(w *walker, n node) path {
	var pending node
	for part := range n.Children() {
		switch {
		case part.FieldName() == "bound_identifier" && part.Next().Is("=", "type_annotation"):
			pending = part
		case part.FieldName() == "bound_identifier" && part.Previous().Is("value_binding_pattern") && !part.Next().Is(")"):
			w.bind(part.Text(), w.name(part))
		case part.FieldName() == "bound_identifier":
			w.bind(part.Text(), unknown)
		case part.Previous().Is("."): // the case of an enum
		case pending.Exists() && part.Previous().Is("="):
			w.bind(pending.Text(), w.value(part))
			pending = node{}
		default:
			w.value(part)
		}
	}
	return unknown
}

func swiftTuple(w *walker, n node) path {
	if n.FirstNamed() == n.LastNamed() {
		return inner(w, n)
	}
	return except("name")(w, n)
}

// swiftPrefix leaves ".name" alone, since its type is whichever is expected there.
func swiftPrefix(w *walker, n node) path {
	if target := n.Field("target"); n.First().Is(".") && target.Is("simple_identifier") {
		return w.member(unknown, target)
	}
	return w.value(n.Field("target"))
}

// swiftOperand visits what a suffix applies to. The grammar reads "a + b.c" as "(a + b).c".
func swiftOperand(w *walker, n node) path {
	for n.Field("rhs").Exists() {
		w.childrenBut(n, "rhs")
		n = n.Field("rhs")
	}
	return w.value(n)
}

func swiftNavigation(w *walker, n node) path {
	return w.member(swiftOperand(w, n.Field("target")), n.Field("suffix").Field("suffix"))
}

func swiftCall(w *walker, n node) path {
	target, suffix := n.FirstNamed(), n.Child("call_suffix")
	if list := suffix.Child("value_arguments"); list.First().Is("[") {
		defer w.value(suffix)
		return swiftOperand(w, target).Then(access.Index)
	}
	return swiftInvoke(w, n, swiftOperand(w, target), suffix)
}

func swiftNew(w *walker, n node) path {
	return w.construct(n.FirstNamed(), func(class path) { swiftInvoke(w, n, class, n.LastNamed()) })
}

func swiftInvoke(w *walker, n node, callee path, suffix node) path {
	arguments := parts(suffix.Child("value_arguments"))
	for part := range suffix.Children() {
		if part.Is("lambda_literal") {
			arguments = append(arguments, part)
		}
	}
	return w.invoke(n, callee, arguments, func(w *walker, argument node) path {
		if w.value(argument); argument.Is("lambda_literal") { // a trailing one has no label
			return unknown
		}
		return access.Name(cmp.Or(argument.Field("name").Text(), "_"))
	})
}
