package uses

import (
	"strings"

	"neuralmind/nm-graph/internal/access"
)

var _ = register(javaUses, "java")

func javaUses() language {
	return language{
		values: rules{
			"identifier":                      identifier,
			"this":                            this,
			"super":                           super,
			"field_access":                    javaField,
			"method_invocation":               javaCall,
			"method_reference":                javaMethodReference,
			"object_creation_expression":      javaNew,
			"explicit_constructor_invocation": javaDelegation,
			"array_access":                    index("array"),
			"array_creation_expression":       func(w *walker, n node) path { return access.List.Of(cast("type")(w, n)) },
			"cast_expression":                 cast("type"),
			"parenthesized_expression":        inner,
			"binary_expression":               operation(builtin("String")),
			"ternary_expression":              either("consequence", "alternative"),
			"instanceof_expression":           javaInstanceOf,
			"lambda_expression":               javaLambda,
			"enhanced_for_statement":          scoped(javaLoop),
			"enum_constant":                   javaEnumConstant,
			"spread_parameter":                javaVariadic,
			"formal_parameter":                javaParameter,
			"type_parameter":                  javaTypeParameter,
			"catch_formal_parameter":          javaCaught,
			"resource":                        javaResource,
			"element_value_pair":              only("value"),
			"labeled_statement":               func(w *walker, n node) path { return w.value(n.LastNamed()) },
			"class_literal":                   func(w *walker, n node) path { w.typesIn(n); return builtin("Class") },
			"scoped_identifier":               member("scope", "name"),
			"switch_label":                    javaLabel,
			"superclass":                      bases,
			"null_literal":                    is(nothing),
			"string_literal":                  is(builtin("String")),
			"character_literal":               is(builtin("char")),
			"true false":                      is(builtin("boolean")),
			"decimal_integer_literal":         number("int"),
			"decimal_floating_point_literal":  number("double"),

			"annotation marker_annotation":                                      javaAnnotation,
			"super_interfaces extends_interfaces":                               func(w *walker, n node) path { return bases(w, n.LastNamed()) },
			"type_pattern record_pattern_component":                             javaPattern,
			"local_variable_declaration field_declaration constant_declaration": javaVariables,

			"class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration":         class(except("name")),
			"method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration":  javaMethod,
			"block constructor_body for_statement try_with_resources_statement catch_clause switch_block switch_rule":         block,
			"package_declaration import_declaration module_declaration break_statement continue_statement receiver_parameter": skip,
		},
		types: rules{
			"type_identifier":        javaTypeName,
			"scoped_type_identifier": func(w *walker, n node) path { return w.instance(javaQualified(w, n)) },
			"generic_type":           generic,
			"array_type":             func(w *walker, n node) path { return javaArray(w.typeOf(n.Field("element")), n) },
			"void_type":              is(nothing),
			"annotated_type":         innerType,
			"wildcard":               javaWildcard,
			"catch_type type_bound":  union,

			"integral_type floating_point_type boolean_type": builtinType,
		},
		generics: map[string]path{
			"List ArrayList LinkedList Set HashSet LinkedHashSet TreeSet SortedSet EnumSet Collection Iterable Iterator Queue Deque ArrayDeque Stream": access.List,

			"Map HashMap LinkedHashMap TreeMap SortedMap EnumMap IdentityHashMap ConcurrentMap ConcurrentHashMap": access.Map,
			"Optional Supplier Future CompletableFuture ThreadLocal AtomicReference WeakReference":                access.Box,
		},
		keepsParameters: true,
	}
}

func javaTypeName(w *walker, n node) path {
	if n.Text() == "var" {
		return unknown
	}
	return typeOrParameter(w, n)
}

func javaQualified(w *walker, n node) path {
	switch n.Kind() {
	case "scoped_type_identifier":
		return w.member(javaQualified(w, n.FirstNamed()), n.LastNamed())
	case "type_identifier":
		return w.refer(n, access.Name(n.Text()))
	}
	return w.typeOf(n)
}

func javaArray(element path, n node) path {
	for range strings.Count(n.Field("dimensions").Text(), "[") {
		element = access.List.Of(element)
	}
	return element
}

func javaWildcard(w *walker, n node) path {
	if bound := innerType(w, n); n.Child("extends").Exists() {
		return bound
	}
	return unknown
}

func javaTypeParameter(w *walker, n node) path {
	name := n.Child("type_identifier").Text()
	w.bind(name, unknown).typeParameter = true // its bound may mention it
	w.typeParameter(name, w.typeOf(n.Child("type_bound")))
	return unknown
}

func javaAnnotation(w *walker, n node) path {
	w.typeOf(n.Field("name"))
	return w.value(n.Field("arguments"))
}

func javaMethod(w *walker, n node) path {
	return w.function(n, n.Field("body"), func() {
		w.routine.Static = n.Child("modifiers").Child("static").Exists()
		w.childrenBut(n, "name", "type", "body")
		w.result(w.typeOf(n.Field("type")))
		w.value(n.Field("body"))
	})
}

func javaParameter(w *walker, n node) path {
	w.value(n.Child("modifiers"))
	name, written := n.Field("name").Text(), javaArray(w.typeOf(n.Field("type")), n)
	if component := w.symbolNamed(name); component != nil { // of a record, so also a method
		component.Property = true
		component.learn(written, true)
		return written
	}
	return w.parameter(name, written, required)
}

func javaVariadic(w *walker, n node) path {
	written := n.FirstNamed()
	if written.Is("modifiers") {
		written = written.Next()
	}
	return w.parameter(n.LastNamed().Field("name").Text(), access.List.Of(w.typeOf(written)), variadic)
}

func javaLambda(w *walker, n node) path {
	return w.function(n, n.Field("body"), func() {
		switch parameters := n.Field("parameters"); parameters.Kind() {
		case "identifier":
			w.parameter(parameters.Text(), unknown, required)
		case "inferred_parameters":
			for _, name := range parts(parameters) {
				w.parameter(name.Text(), unknown, required)
			}
		default:
			w.value(parameters)
		}
		w.value(n.Field("body"))
	})
}

func javaVariables(w *walker, n node) path {
	w.value(n.Child("modifiers"))
	written := w.typeOf(n.Field("type"))
	for declarator := range n.Fields("declarator") {
		name := declarator.Field("name").Text()
		w.declare(name, javaArray(written, declarator), w.initializer(declarator.Field("value")))
	}
	return unknown
}

func javaResource(w *walker, n node) path {
	if !n.Field("name").Exists() {
		return w.children(n)
	}
	return variable("name", "type", "value")(w, n)
}

func javaCaught(w *walker, n node) path {
	return w.bind(n.Field("name").Text(), w.typeOf(n.Child("catch_type"))).value
}

func javaLoop(w *walker, n node) path {
	w.declare(n.Field("name").Text(), w.typeOf(n.Field("type")), w.value(n.Field("value")).Then(access.Each))
	return w.value(n.Field("body"))
}

func javaInstanceOf(w *walker, n node) path {
	w.childrenBut(n, "right", "name")
	if written := w.typeOf(n.Field("right")); n.Field("name").Exists() {
		w.bind(n.Field("name").Text(), written)
	}
	return builtin("boolean")
}

func javaPattern(w *walker, n node) path {
	return w.bind(n.LastNamed().Text(), w.typeOf(n.FirstNamed())).value
}

// javaLabel leaves out a plain name, which may be a constant of any enum.
func javaLabel(w *walker, n node) path {
	for label := range n.Children() {
		if !label.Is("identifier") {
			w.value(label)
		}
	}
	return unknown
}

func javaEnumConstant(w *walker, n node) path {
	own := access.Self.Then(access.New)
	w.declare(n.Field("name").Text(), own, unknown)
	w.childrenBut(n, "name", "arguments", "body")
	if arguments := n.Field("arguments"); arguments.Exists() {
		w.invoke(n, access.This, parts(arguments), (*walker).initializer)
	}
	w.anonymousClass(own, n.Field("body"))
	return unknown
}

func javaField(w *walker, n node) path {
	if n.Field("field").Is("this") { // of an outer class
		return w.typeOf(n.Field("object"))
	}
	return w.member(w.value(n.Field("object")), n.Field("field"))
}

func javaCall(w *walker, n node) path {
	w.typesIn(n.Field("type_arguments"))
	var callee path
	if object := n.Field("object"); object.Exists() {
		callee = w.member(w.value(object), n.Field("name"))
	} else {
		callee = w.method(n.Field("name"))
	}
	return w.invoke(n, callee, parts(n.Field("arguments")), (*walker).value)
}

// javaMethodReference takes "Item::price" and "Item::new" for the calls that they stand for.
func javaMethodReference(w *walker, n node) path {
	if n.Child("new").Exists() {
		w.construct(n.FirstNamed(), func(class path) { w.callWith(n, class, access.AnyCount) })
	} else {
		w.callWith(n, w.member(w.value(n.FirstNamed()), n.LastNamed()), access.AnyCount)
	}
	return unknown
}

func javaDelegation(w *walker, n node) path {
	w.value(n.Field("object"))
	return w.invoke(n, w.value(n.Field("constructor")), parts(n.Field("arguments")), (*walker).value)
}

func javaNew(w *walker, n node) path {
	if outer := n.First(); outer.Named() { // "outer.new Inner()"
		w.value(outer)
		w.value(n.Field("arguments"))
		return unknown
	}
	instance := w.construct(n.Field("type"), func(class path) {
		w.invoke(n, class, parts(n.Field("arguments")), (*walker).value)
	})
	if body := n.Child("class_body"); body.Exists() {
		w.anonymousClass(instance, body)
	}
	return instance
}
