package uses

import (
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

var _ = register(goUses, "go")

func goUses() language {
	return language{
		values: rules{
			"identifier":               identifier,
			"selector_expression":      member("operand", "field"),
			"call_expression":          goCall,
			"index_expression":         index("operand"),
			"slice_expression":         goSlice,
			"parenthesized_expression": inner,
			"unary_expression":         goUnary,
			"binary_expression":        goBinary,
			"composite_literal":        func(w *walker, n node) path { return goLiteral(w, n.Field("body"), w.typeOf(n.Field("type"))) },
			"short_var_declaration":    goDeclare,
			"receive_statement":        goDeclare,
			"var_spec const_spec":      goVariables,
			"range_clause":             goRange,
			"type_switch_statement":    scoped(goTypeSwitch),
			"type_spec type_alias":     goType,
			"nil":                      is(nothing),

			"type_assertion_expression":                                        cast("type"),
			"type_conversion_expression":                                       goConversion,
			"function_declaration method_declaration method_elem func_literal": goFunction,
			"package_clause import_declaration":                                skip,

			"interpreted_string_literal raw_string_literal int_literal float_literal rune_literal true false":              is(outside),
			"block if_statement for_statement expression_switch_statement expression_case default_case communication_case": block,
		},
		types: rules{
			"type_identifier":                 typeName,
			"qualified_type":                  func(w *walker, n node) path { return w.instance(member("package", "name")(w, n)) },
			"package_identifier":              identifier,
			"pointer_type parenthesized_type": innerType,
			"generic_type":                    generic,
			"type_elem":                       union,
			"map_type":                        shaped(access.Map),
			"function_type":                   goFunction,
			"struct_type":                     goAnonymousStruct,

			"slice_type array_type implicit_length_array_type channel_type": func(w *walker, n node) path { return access.List.Of(innerType(w, n)) },
		},
		generics:        map[string]path{"Seq": access.List, "Seq2": access.Map},
		keepsParameters: true,
	}
}

func goCall(w *walker, n node) path {
	callee, arguments := n.Field("function"), n.Field("arguments")
	if callee.Is("index_expression") && callee.Field("operand").Is("identifier", "selector_expression") && w.local(callee.Field("operand").Text()) == nil {
		w.value(callee.Field("index")) // type arguments, or else an element of a table of functions
		callee = callee.Field("operand")
	}
	switch name := callee.Text(); {
	case w.local(name) != nil || w.named[name] > 0:
	case name == "make" || name == "new":
		value := w.typeOf(arguments.FirstNamed())
		for argument := range arguments.Children() {
			if argument != arguments.FirstNamed() {
				w.value(argument)
			}
		}
		return value
	default:
		if result := goResult(name); result != nil {
			return result(append(w.valuesIn(arguments), unknown)[0])
		}
	}
	w.typesIn(n.Field("type_arguments"))
	return w.call(n, w.value(callee), arguments)
}

// goConversion may be the call of a generic function, since "F[T](x)" is spelled the same.
func goConversion(w *walker, n node) path {
	written := n.Field("type")
	if !written.Is("generic_type") {
		return cast("type")(w, n)
	}
	w.typesIn(written.LastNamed())
	callee := written.FirstNamed()
	var function path
	if callee.Is("qualified_type") {
		function = member("package", "name")(w, callee)
	} else {
		function = w.name(callee)
	}
	result := w.callWith(n, function, 1)
	w.value(n.Field("operand"))
	return result
}

// goResult knows the standard generic functions whose result follows from their first argument.
func goResult(function string) func(first path) path {
	switch function {
	case "append", "cmp.Or", "sync.OnceValue", "sync.OnceValues", "maps.Clone", "maps.All",
		"slices.Clone", "slices.Clip", "slices.Collect", "slices.AppendSeq", "slices.Values", "slices.Concat", "slices.Insert",
		"slices.Sorted", "slices.SortedFunc", "slices.Delete", "slices.DeleteFunc", "slices.Compact", "slices.CompactFunc":
		return func(first path) path { return first }
	case "slices.All", "slices.Backward":
		return func(first path) path { return access.Map.Of(outside, first.Then(access.Index)) }
	case "slices.Chunk":
		return func(first path) path { return access.List.Of(first) }
	case "slices.MinFunc", "slices.MaxFunc":
		return func(first path) path { return first.Then(access.Index) }
	case "maps.Keys":
		return func(first path) path { return access.List.Of(first.Then(access.Key)) }
	case "maps.Values":
		return func(first path) path { return access.List.Of(first.Then(access.Index)) }
	}
	return nil
}

func goSlice(w *walker, n node) path {
	w.childrenBut(n, "operand")
	return w.value(n.Field("operand"))
}

func goUnary(w *walker, n node) path {
	value := w.value(n.Field("operand"))
	if n.First().Is("<-") {
		return value.Then(access.Each)
	}
	return value
}

// goBinary has the type of whichever operand is not a constant.
func goBinary(w *walker, n node) path {
	left, right := w.value(n.Field("left")), w.value(n.Field("right"))
	switch {
	case n.Field("operator").Is("==", "!=", "<", ">", "<=", ">=", "&&", "||"):
		return outside
	case left == outside:
		return right
	}
	return left
}

// goLiteral visits the braces of a value, inside which types may be left out.
func goLiteral(w *walker, body node, value path) path {
	isStruct := !strings.HasPrefix(string(value), string(access.Map)) && !strings.HasPrefix(string(value), string(access.List))
	for element := range body.Children() {
		if element.Is("keyed_element") {
			if key := element.FirstNamed().FirstNamed(); isStruct && key.Is("identifier") {
				w.member(value, key)
			} else {
				w.value(key)
			}
			element = element.LastNamed()
		}
		if inner := element.FirstNamed(); inner.Is("literal_value") {
			w.within(inner, func(w *walker, inner node) path { return goLiteral(w, inner, value.Then(access.Index)) })
		} else {
			w.value(element)
		}
	}
	return value
}

func goDeclare(w *walker, n node) path {
	right := n.Field("right")
	if !n.Child(":=").Exists() {
		return w.children(n)
	}
	goBind(w, slices.Collect(n.Field("left").Children()), unknown, right)
	return unknown
}

func goVariables(w *walker, n node) path {
	goBind(w, slices.Collect(n.Fields("name")), w.typeOf(n.Field("type")), n.Field("value"))
	return unknown
}

func goBind(w *walker, names []node, written path, right node) {
	var values []path
	if right.Is("expression_list") {
		values, right = w.valuesIn(right), right.FirstNamed()
	} else {
		values = []path{w.value(right)}
	}
	for i, name := range names {
		value := outside // the "ok" of an assertion, a look-up or a receive
		switch {
		case len(values) < len(names) && right.Is("call_expression"):
			value = values[0].Part(i)
		case i < len(values):
			value = values[i]
		}
		// ":=" reuses a variable of the same scope, whose type may be an interface.
		if len(names) > 1 && w.isInInnermostScope(name.Text()) {
			continue
		}
		w.declare(name.Text(), written, value)
	}
}

func goRange(w *walker, n node) path {
	if !n.Child(":=").Exists() {
		return w.children(n)
	}
	over, names := w.value(n.Field("right")), slices.Collect(n.Field("left").Children())
	for i, name := range names {
		w.bind(name.Text(), over.Then([]string{access.Key, access.Index}[min(i, 1)]))
	}
	return unknown
}

func goTypeSwitch(w *walker, n node) path {
	w.value(n.Field("initializer"))
	alias, value := n.Field("alias").Text(), w.value(n.Field("value"))
	for clause := range n.Children() {
		if !clause.Is("type_case", "default_case") {
			continue
		}
		mark := w.openScope()
		var types []path
		for written := range clause.Fields("type") {
			types = append(types, w.typeOf(written))
		}
		if len(types) != 1 {
			types = []path{value}
		}
		w.bind(alias, types[0])
		w.childrenBut(clause, "type")
		w.closeScope(mark)
	}
	return unknown
}
