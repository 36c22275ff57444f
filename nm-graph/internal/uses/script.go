package uses

import (
	"strings"

	"neuralmind/nm-graph/internal/access"
)

var _ = register(scriptUses, "javascript", "typescript", "tsx")

func scriptUses() language {
	return language{
		values: rules{
			"identifier shorthand_property_identifier": identifier,

			"this":                  this,
			"super":                 is(access.Super),
			"member_expression":     scriptMember,
			"call_expression":       scriptCall,
			"new_expression":        scriptNew,
			"subscript_expression":  index("object"),
			"await_expression":      then(inner, access.Await),
			"ternary_expression":    either("consequence", "alternative"),
			"binary_expression":     scriptBinary,
			"as_expression":         scriptAs,
			"satisfies_expression":  func(w *walker, n node) path { return w.valuesIn(n)[0] },
			"array":                 list,
			"object":                scriptObject,
			"variable_declarator":   scriptVariable,
			"assignment_expression": scriptAssignment,
			"for_in_statement":      scoped(scriptLoop),
			"catch_clause":          scoped(scriptCatch),
			"if_statement":          scriptIf,
			"return_statement":      returned,
			"export_statement":      scriptExport,
			"import_statement":      skip,
			"null undefined":        is(nothing),
			"nested_identifier":     func(w *walker, n node) path { return w.refer(n, access.Dotted(n.Text(), ".")) },

			"parenthesized_expression non_null_expression sequence_expression": inner,
			"statement_block for_statement switch_body":                        scriptBlock,
			"string number regex true false":                                   is(outside),
			"template_string unary_expression":                                 literal,
			"jsx_opening_element jsx_self_closing_element":                     scriptElement,
			"jsx_closing_element":                                              skip,

			"function_declaration generator_function_declaration function_expression generator_function arrow_function " +
				"method_definition function_signature method_signature abstract_method_signature": scriptFunction,
			"required_parameter optional_parameter":                                    scriptParameter,
			"class class_declaration abstract_class_declaration interface_declaration": scoped(scriptClass),
			"public_field_definition field_definition property_signature":              scriptField,
			"type_alias_declaration":                                                   scoped(scriptAlias),
			"enum_declaration internal_module module":                                  only("body"),
			"enum_assignment": only("value"),
		},
		types: rules{
			"type_identifier":        typeName,
			"nested_type_identifier": func(w *walker, n node) path { return w.instance(member("module", "name")(w, n)) },
			"generic_type":           generic,
			"array_type":             shaped(access.List),
			"tuple_type":             shaped(access.Tuple),
			"object_type":            scriptObjectType,
			"this_type":              is(access.This),
			"type_query":             inner,
			"lookup_type":            scriptLookupType,
			"predefined_type":        scriptPredefined,
			"literal_type":           inner,
			"infer_type":             func(w *walker, n node) path { return w.bind(n.FirstNamed().Text(), unknown).value },
			"mapped_type_clause": func(w *walker, n node) path {
				w.bind(n.Field("name").Text(), unknown)
				return w.typeOf(n.Field("type"))
			},
			"type_predicate": func(w *walker, n node) path { w.typeOf(n.Field("type")); return outside },

			"union_type intersection_type":                                              union,
			"function_type constructor_type call_signature construct_signature":         scriptFunction,
			"type_annotation parenthesized_type readonly_type constraint optional_type": innerType,
		},
		generics: map[string]path{
			"Readonly Partial Required NonNullable Omit Pick Awaited NoInfer":                                      transparent,
			"Array ReadonlyArray Set ReadonlySet Iterable IterableIterator AsyncIterable Generator AsyncGenerator": access.List,
			"Map ReadonlyMap WeakMap Record": access.Map,
			"Promise PromiseLike":            access.Box,
		},
		spreads:         []string{"spread_element"},
		keepsParameters: true,
	}
}

// scriptBlock first binds the functions of a block, which can be called before they are written.
func scriptBlock(w *walker, n node) path {
	defer w.closeScope(w.openScope())
	for statement := range n.Children() {
		if w.routine != nil && statement.Is("function_declaration") && w.defined[statement] != nil {
			s := w.defined[statement][0]
			w.bind(s.Name, s.exactly())
		} else if w.routine != nil && w.defined[statement] == nil && statement.Is("function_declaration", "generator_function_declaration", "class_declaration") {
			w.bind(statement.Field("name").Text(), unknown) // a callback's local is no symbol, yet hides one
		}
	}
	return w.children(n)
}

func scriptMember(w *walker, n node) path {
	object := w.value(n.Field("object"))
	switch n.Field("property").Text() {
	case "prototype":
		return w.instance(object)
	case "constructor":
		return access.Type.Of(object)
	}
	return w.member(object, n.Field("property"))
}

func scriptCall(w *walker, n node) path {
	callee, arguments := n.Field("function"), n.Field("arguments")
	w.typesIn(n.Field("type_arguments"))
	switch method := callee.Field("property").Text(); {
	case (method == "call" || method == "apply") && arguments.FirstNamed().Is("this", "null", "undefined"):
		result := w.callWith(n, w.value(callee.Field("object")), access.AnyCount)
		w.children(arguments)
		return result
	case method == "bind" && arguments.FirstNamed().Is("this", "null"):
		w.children(arguments)
		return w.value(callee.Field("object"))
	case callee.Text() == "Object.values":
		return access.List.Of(inner(w, arguments).Then(access.Index))
	}
	return w.call(n, w.value(callee), arguments)
}

func scriptNew(w *walker, n node) path {
	arguments := w.typesIn(n.Field("type_arguments"))
	class := w.value(n.Field("constructor"))
	result := w.call(n, class, n.Field("arguments"))
	if shape := w.shapes[string(class)]; shape != "" {
		return shape.Of(arguments...)
	}
	return result.Of(arguments...)
}

// scriptElement takes the use of a component for a call.
func scriptElement(w *walker, n node) path {
	if name := n.Field("name"); name.Is("member_expression", "nested_identifier") || name.Exists() && name.Text()[:1] != strings.ToLower(name.Text()[:1]) {
		w.callWith(name, w.value(name), 1)
	}
	w.childrenBut(n, "name")
	return outside
}

func scriptBinary(w *walker, n node) path {
	left, right := w.value(n.Field("left")), w.value(n.Field("right"))
	switch n.Field("operator").Kind() {
	case "||", "??":
		return access.OneOf(left, right)
	case "&&":
		return right
	}
	return outside
}

func scriptAs(w *walker, n node) path {
	value := w.value(n.FirstNamed())
	if n.LastNamed() == n.FirstNamed() { // "as const"
		return value
	}
	return w.typeOf(n.LastNamed())
}

func scriptIf(w *walker, n node) path {
	condition := n.Field("condition").FirstNamed()
	w.value(condition)
	for condition.Field("operator").Is("&&") {
		condition = condition.Field("left")
	}
	undo := func() {}
	if condition.Field("operator").Is("instanceof") {
		undo = w.narrow(condition.Field("left").Text(), w.typeOf(condition.Field("right")))
	}
	w.value(n.Field("consequence"))
	undo()
	return w.value(n.Field("alternative"))
}
