package uses

import (
	"strings"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/outline"
)

var _ = register(pythonUses, "python")

func pythonUses() language {
	return language{
		values: rules{
			"identifier":               identifier,
			"attribute":                member("object", "attribute"),
			"call":                     pythonCall,
			"keyword_argument":         only("value"),
			"subscript":                pythonSubscript,
			"parenthesized_expression": inner,
			"await":                    then(inner, access.Await),
			"boolean_operator":         either("left", "right"),
			"conditional_expression":   pythonConditional,
			"assignment":               pythonAssignment,
			"named_expression":         func(w *walker, n node) path { return pythonBind(w, n.Field("name"), w.value(n.Field("value"))) },
			"as_pattern":               pythonAs,
			"for_statement":            pythonFor,
			"if_statement elif_clause": pythonIf,
			"assert_statement":         func(w *walker, n node) path { w.children(n); pythonNarrow(w, n.FirstNamed()); return unknown },
			"return_statement":         returned,
			"yield":                    pythonYield,
			"decorated_definition":     pythonDecorated,
			"class_definition":         scoped(pythonClass),
			"case_pattern":             pythonPattern,
			"global_statement":         pythonGlobal,
			"list set":                 list,
			"tuple expression_list":    tuple,
			"dictionary":               pythonDictionary,
			"none":                     is(nothing),

			"function_definition lambda":                                  pythonFunction,
			"import_statement import_from_statement":                      skip,
			"future_import_statement nonlocal_statement":                  skip,
			"integer float true false ellipsis":                           is(outside),
			"string concatenated_string comparison_operator not_operator": literal,

			"list_comprehension set_comprehension generator_expression dictionary_comprehension": scoped(pythonComprehension),
		},
		types: rules{
			"type parenthesized_expression": innerType,
			"generic_type":                  pythonGenericType,
			"subscript":                     pythonGeneric,
			"union_type":                    union,
			"member_type":                   pythonMemberType,
			"identifier attribute":          pythonTypeName,
			"binary_operator":               union,
			"string":                        pythonQuotedType,
			"list":                          shaped(access.Tuple),
		},
		generics: map[string]path{
			"Optional ClassVar Final Annotated Required NotRequired Mapped": transparent,
			"Union":                 access.Either,
			"tuple Tuple":           access.Tuple,
			"type Type":             access.Type,
			"Awaitable Future Task": access.Box,
			"ContextManager AbstractContextManager AsyncContextManager":                     access.Box,
			"dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict ChainMap": access.Map,
			"list List set Set frozenset FrozenSet deque Deque Sequence MutableSequence Collection " +
				"Iterable Iterator Generator AsyncIterable AsyncIterator AsyncGenerator": access.List,
		},
		spreads:        []string{"list_splat", "dictionary_splat"},
		functionScoped: true,
	}
}

func pythonCall(w *walker, n node) path {
	callee, arguments := n.Field("function"), n.Field("arguments")
	first := arguments.FirstNamed()
	if arguments.Is("generator_expression") {
		first = arguments
	}
	if _, name := outline.SplitLast(callee.Text(), "."); w.local(name) == nil && (callee.Is("identifier") || name == "cast" || name == "TypeVar") {
		if value, isBuiltin := pythonBuiltin(w, name, first, arguments); isBuiltin {
			return value
		}
	}
	if callee.Field("attribute").Text() == "__class__" {
		return w.call(n, access.Type.Of(w.value(callee.Field("object"))), arguments)
	}
	if first == arguments {
		result := w.callWith(n, w.value(callee), 1)
		w.value(arguments)
		return result
	}
	return w.call(n, w.value(callee), arguments)
}

// pythonBuiltin knows the functions whose result follows from their arguments.
func pythonBuiltin(w *walker, name string, first, arguments node) (path, bool) {
	values := func() []path {
		if first == arguments {
			return []path{w.value(first)}
		}
		return append(w.valuesIn(arguments), unknown)
	}
	switch name {
	case "super":
		values()
		return access.Super, true
	case "cast":
		w.value(arguments.LastNamed())
		return w.typeOf(first), true
	case "TypeVar":
		for argument := range arguments.Children() {
			if argument.Field("name").Text() == "bound" {
				return access.Type.Of(w.typeOf(argument.Field("value"))), true
			}
		}
	case "type":
		return access.Type.Of(values()[0]), true
	case "list", "tuple", "set", "sorted", "reversed", "iter":
		return access.List.Of(values()[0].Then(access.Each)), true
	case "next":
		return values()[0].Then(access.Each), true
	case "enumerate":
		return access.List.Of(access.Tuple.Of(outside, values()[0].Then(access.Each))), true
	case "zip":
		parts := values()
		for i := range parts {
			parts[i] = parts[i].Then(access.Each)
		}
		return access.List.Of(access.Tuple.Of(parts...)), true
	case "str", "int", "len", "repr", "open", "range", "bytes", "float":
		w.call(arguments, w.name(arguments.Previous()), arguments)
		return outside, true
	}
	return unknown, false
}

func pythonSubscript(w *walker, n node) path {
	switch value := w.value(n.Field("value")); {
	case n.Field("subscript").Is("slice"), n.Parent().Is("call") && n.FieldName() == "function" && isCapitalised(n.Field("value")):
		w.childrenBut(n, "value")
		return value
	case n.Field("subscript").Is("integer") && len(n.Field("subscript").Text()) == 1:
		return value.Part(int(n.Field("subscript").Text()[0] - '0'))
	default:
		w.childrenBut(n, "value")
		return value.Then(access.Index)
	}
}

// isCapitalised reports whether a name is spelled as that of a class.
func isCapitalised(n node) bool {
	_, name := outline.SplitLast(n.Text(), ".")
	return name != "" && 'A' <= name[0] && name[0] <= 'Z' && name != strings.ToUpper(name)
}

func pythonConditional(w *walker, n node) path {
	values := w.valuesIn(n)
	return access.OneOf(values[0], last(values))
}

func pythonDictionary(w *walker, n node) path {
	value := nothing
	for entry := range n.Children() {
		w.childrenBut(entry, "value")
		value = access.OneOf(value, w.value(entry.Field("value")))
	}
	return access.Map.Of(unknown, value)
}

func pythonComprehension(w *walker, n node) path {
	for clause := range n.Children() {
		if clause.Is("for_in_clause") {
			element := w.value(clause.Field("right")).Then(access.Each)
			for name := range clause.Field("left").Walk() {
				if name.Is("identifier") {
					w.bind(name.Text(), nothing)
				}
			}
			pythonBind(w, clause.Field("left"), element)
		} else if clause.Is("if_clause") {
			w.children(clause)
			pythonNarrow(w, clause.FirstNamed())
		}
	}
	if body := n.Field("body"); body.Is("pair") {
		return access.Map.Of(w.value(body.Field("key")), w.value(body.Field("value")))
	}
	return access.List.Of(w.value(n.Field("body")))
}

func pythonYield(w *walker, n node) path {
	value := inner(w, n)
	if n.Child("from").Exists() {
		value = value.Then(access.Each)
	}
	w.returns(access.List.Of(value))
	return unknown
}
