package uses

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

var _ = register(kotlinUses, "kotlin")

// This grammar names no fields, so the parts of a node are found by kind.

func kotlinUses() language {
	return language{
		values: rules{
			"simple_identifier":    identifier,
			"this_expression":      kotlinThis,
			"super_expression":     super,
			"call_expression":      kotlinCall,
			"indexing_expression":  func(w *walker, n node) path { return w.valuesIn(n)[0].Then(access.Index) },
			"as_expression":        func(w *walker, n node) path { w.value(n.FirstNamed()); return w.typeOf(n.LastNamed()) },
			"elvis_expression":     func(w *walker, n node) path { return access.OneOf(w.valuesIn(n)...) },
			"value_argument":       func(w *walker, n node) path { return w.value(n.LastNamed()) },
			"infix_expression":     kotlinInfix,
			"lambda_literal":       kotlinLambda,
			"object_literal":       kotlinObject,
			"property_declaration": kotlinProperty,
			"for_statement":        scoped(kotlinLoop),
			"catch_block":          scoped(kotlinCatch),
			"when_subject":         kotlinProperty,
			"enum_entry":           kotlinEntry,
			"type_parameter":       boundedParameter,
			"string_literal":       literal,
			"navigation_expression directly_assignable_expression": kotlinNavigation,
			"parenthesized_expression postfix_expression":          inner,
			"statements when_expression":                           block,
			"class_declaration object_declaration":                 class(kotlinClass),

			"package_header import_list import_header label callable_reference type_alias": skip,
			"function_declaration secondary_constructor anonymous_function getter setter":  kotlinFunction,
		},
		types: rules{
			"user_type": dottedType,

			"nullable_type parenthesized_type type_projection": innerType,
		},
		generics: map[string]path{"List MutableList Set MutableSet Collection Iterable Sequence Array": access.List},
	}
}

// dottedType is a row of names, each of which may have type arguments.
func dottedType(w *walker, n node) path {
	if first := n.FirstNamed(); first == n.LastNamed() {
		return typeOrParameter(w, first)
	}
	var p path
	for part := range n.Children() {
		switch {
		case part.Is("type_arguments") && part == n.LastNamed():
			return w.generic(w.instance(p), w.typesIn(part))
		case !part.Is("type_identifier"):
			w.typesIn(part)
		case p == "":
			p = w.name(part)
		default:
			p = w.member(p, part)
		}
	}
	return w.instance(p)
}

// boundedParameter is a type parameter, which a bound may follow.
func boundedParameter(w *walker, n node) path {
	name := n.Find("type_identifier").Text()
	w.bind(name, unknown).typeParameter = true
	w.typeParameter(name, w.typeOf(after(n, ":")))
	return unknown
}

func kotlinThis(w *walker, n node) path {
	if label := n.Child("type_identifier"); label.Exists() || strings.Contains(n.Text(), "@") {
		return unknown
	}
	return this(w, n)
}

func kotlinClass(w *walker, n node) path {
	if n.Is("object_declaration") && w.defined[n] != nil {
		w.owner.Static = true
	}
	w.value(n.Child("modifiers"))
	w.value(n.Child("type_parameters"))
	for parameter := range n.Child("primary_constructor").Children() {
		if parameter.Is("class_parameter") {
			w.within(parameter, func(w *walker, n node) path {
				w.declare(n.Child("simple_identifier").Text(), w.typeOf(after(n, ":")), w.initializer(after(n, "=")))
				return unknown
			})
		}
	}
	for specifier := range n.Children() {
		if specifier.Is("delegation_specifier") {
			w.base(specifier.Find("user_type"))
			w.value(specifier.Find("value_arguments"))
		}
	}
	return w.value(n.Child("class_body", "enum_class_body"))
}

func kotlinObject(w *walker, n node) path {
	base := w.typeOf(n.Child("delegation_specifier").Find("user_type"))
	w.value(n.Child("delegation_specifier").Find("value_arguments"))
	w.anonymousClass(base, n.Child("class_body"))
	return base
}

func kotlinEntry(w *walker, n node) path {
	own := access.Self.Then(access.New)
	w.declare(n.Child("simple_identifier").Text(), own, w.initializer(n.Child("value_arguments")))
	w.anonymousClass(own, n.Child("class_body"))
	return unknown
}

func kotlinFunction(w *walker, n node) path {
	body := n.Child("function_body", "statements")
	return w.function(n, body, func() {
		w.value(n.Child("modifiers"))
		w.value(n.Child("type_parameters"))
		if dot := n.Child("."); dot.Exists() {
			w.bind("this", w.typeOf(dot.Previous()))
		}
		w.bind(n.Child("parameter_with_optional_type").FirstNamed().Text(), unknown)
		for part := range n.Child("function_value_parameters").Children() {
			if !part.Is("parameter") {
				w.value(part)
				continue
			}
			written, need := w.typeOf(after(part, ":")), required
			if strings.Contains(part.Previous().Text(), "vararg") {
				written, need = access.List.Of(written), variadic
			} else if part.Next().Is("=") {
				need = optional
			}
			w.parameter(part.FirstNamed().Text(), written, need)
		}
		w.value(n.Child("constructor_delegation_call"))
		if written := after(n, ":"); written.Exists() && !n.Is("secondary_constructor") {
			w.result(w.typeOf(written))
		}
		if expression := after(body, "="); expression.Exists() {
			w.returns(w.value(expression))
		} else {
			w.value(body)
		}
	})
}

func kotlinLambda(w *walker, n node) path {
	return w.function(n, n, func() {
		parameters := n.Child("lambda_parameters")
		if !parameters.Exists() {
			w.parameter("it", unknown, required)
		}
		for parameter := range parameters.Children() {
			if parameter.Is("variable_declaration") {
				w.parameter(parameter.FirstNamed().Text(), w.typeOf(after(parameter, ":")), required)
			} else {
				w.bindAll(parameter, "simple_identifier")
			}
		}
		w.value(n.Child("statements"))
	})
}

func kotlinDeclare(w *walker, n node, value path) {
	declaration := n.Child("variable_declaration")
	w.declare(declaration.Child("simple_identifier").Text(), w.typeOf(after(declaration, ":")), value)
	w.bindAll(n.Child("multi_variable_declaration"), "simple_identifier")
}

func kotlinProperty(w *walker, n node) path {
	if !n.Child("variable_declaration", "multi_variable_declaration").Exists() {
		return w.children(n)
	}
	kotlinDeclare(w, n, w.initializer(after(n, "=")))
	for part := range n.Children() {
		if part.Is("modifiers", "property_delegate", "getter", "setter") {
			w.initializer(part)
		}
	}
	return unknown
}

func kotlinLoop(w *walker, n node) path {
	kotlinDeclare(w, n, w.value(after(n, "in")).Then(access.Each))
	return w.value(n.Child("control_structure_body"))
}

func kotlinCatch(w *walker, n node) path {
	w.bind(n.Child("simple_identifier").Text(), w.typeOf(after(n, ":")))
	return w.value(n.Child("statements"))
}

func kotlinNavigation(w *walker, n node) path {
	value := w.value(n.FirstNamed())
	for _, suffix := range parts(n)[1:] {
		if suffix.Is("navigation_suffix") {
			value = w.member(value, suffix.Child("simple_identifier"))
		} else {
			value = w.value(suffix)
		}
	}
	return value
}

func kotlinInfix(w *walker, n node) path {
	if operands := parts(n); len(operands) == 3 {
		return w.invoke(n, w.member(w.value(operands[0]), operands[1]), operands[2:], (*walker).value)
	}
	return w.children(n)
}

func kotlinCall(w *walker, n node) path {
	target, suffix := n.FirstNamed(), n.Child("call_suffix")
	arguments := parts(suffix.Child("value_arguments"))
	w.typesIn(suffix.Child("type_arguments"))
	if lambda := suffix.Child("annotated_lambda").Child("lambda_literal"); lambda.Exists() {
		if inner := target.Child("call_suffix"); arguments == nil && inner.Exists() { // "f(a) { b }" is one call
			target, arguments = target.FirstNamed(), parts(inner.Child("value_arguments"))
		}
		arguments = append(arguments, lambda)
	}
	var callee path
	switch name := target.Text(); {
	case !target.Is("simple_identifier"):
		callee = w.value(target)
	case w.local("another receiver") != nil && w.local(name) == nil && !isCapitalised(target):
		callee = w.member(unknown, target)
	default:
		callee = w.callable(target)
	}
	defer w.closeScope(w.openScope())
	name := cmp.Or(target.Child("navigation_suffix").LastNamed(), target).Text()
	return w.invoke(n, callee, arguments, func(w *walker, argument node) path {
		if argument.Is("lambda_literal") && slices.Contains([]string{"apply", "run", "with"}, name) {
			w.bind("another receiver", unknown)
			w.bind("this", unknown)
		}
		w.value(argument)
		return unknown
	})
}
