package uses

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"neuralmind/nm-graph/internal/access"
)

var _ = register(rustUses, "rust")

func rustUses() language {
	return language{
		values: rules{
			"identifier":         rustName,
			"self":               this,
			"scoped_identifier":  rustPath,
			"field_expression":   member("value", "field"),
			"generic_function":   rustTurbofish,
			"call_expression":    rustCall,
			"struct_expression":  rustStruct,
			"macro_invocation":   rustMacro,
			"closure_expression": rustFunction,
			"try_expression":     then(inner, access.Await),
			"index_expression":   rustIndex,
			"tuple_expression":   tuple,
			"array_expression":   rustArray,
			"return_expression":  returned,
			"block":              scoped(inner),
			"if_expression":      scoped(rustIf),
			"match_expression":   rustMatch,
			"for_expression":     scoped(rustFor),
			"while_expression":   block,
			"impl_item":          scoped(rustImpl),
			"enum_variant":       rustVariant,

			"let_declaration let_condition":               rustLet,
			"function_item function_signature_item":       rustFunction,
			"struct_item union_item enum_item trait_item": scoped(rustType),
			"type_item associated_type":                   scoped(rustAlias),
			"field_declaration const_item static_item":    variable("name", "type", "value"),
			"type_cast_expression":                        cast("type"),
			"mod_item":                                    only("body"),

			"parenthesized_expression reference_expression unary_expression await_expression else_clause unsafe_block": inner,

			"string_literal raw_string_literal char_literal integer_literal float_literal boolean_literal unit_expression range_expression": literal,

			"use_declaration extern_crate_declaration attribute_item inner_attribute_item macro_definition visibility_modifier label lifetime": skip,
		},
		types: rules{
			"type_identifier":        func(w *walker, n node) path { return w.instance(rustName(w, n)) },
			"scoped_type_identifier": func(w *walker, n node) path { return w.instance(rustPath(w, n)) },
			"tuple_type":             shaped(access.Tuple),
			"array_type":             func(w *walker, n node) path { return access.List.Of(append(w.typesIn(n), unknown)[0]) },
			"function_type":          rustFunctionType,
			"type_binding":           func(w *walker, n node) path { return w.typeOf(n.Field("type")) },

			"generic_type generic_type_with_turbofish": rustGeneric,
			"bounded_type trait_bounds":                func(w *walker, n node) path { return rustAll(rustTypes(w, n)) },
			"primitive_type unit_type never_type":      is(outside),

			"reference_type pointer_type dynamic_type abstract_type bracketed_type qualified_type higher_ranked_trait_bound": innerType,
		},
		generics: map[string]path{
			"Box Rc Arc Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard LazyLock Lazy":     transparent,
			"Option Result Mutex RwLock RefCell OnceLock OnceCell Weak":                                   access.Box,
			"Vec VecDeque HashSet BTreeSet BinaryHeap Iterator IntoIterator DoubleEndedIterator IndexSet": access.List,
			"HashMap BTreeMap IndexMap FxHashMap":                                                         access.Map,
		},
	}
}

// startsUpper tells types, variants and constants from variables and modules.
func startsUpper(n node) bool {
	first, _ := utf8.DecodeRuneInString(n.Text())
	return unicode.IsUpper(first)
}

func rustName(w *walker, n node) path {
	switch name := n.Text(); {
	case name == "Self":
		return access.Self
	case name == "None":
		return nothing
	case strings.HasPrefix(name, "r#") && w.local(name) == nil:
		return w.refer(n, access.Name(name[2:]))
	}
	return w.name(n)
}

// rustPath is "a::b". The modules and types on the way are no variables, whatever their names.
func rustPath(w *walker, n node) path {
	if associated := w.local(n.Text()); associated != nil {
		return w.refer(n, associated.value)
	}
	switch before := n.Field("path"); {
	case !before.Exists():
		return access.Name(n.Field("name").Text())
	case before.Is("self", "super", "crate") || before.Is("identifier") && !startsUpper(before):
		return w.member(access.Name(before.Text()), n.Field("name"))
	default:
		return w.member(w.value(before), n.Field("name"))
	}
}

func rustTurbofish(w *walker, n node) path {
	w.typesIn(n.Field("type_arguments"))
	return w.value(n.Field("function"))
}

func rustCall(w *walker, n node) path {
	callee, arguments := n.Field("function"), n.Field("arguments")
	switch callee.Text() {
	case "Some", "Ok", "Mutex::new", "RwLock::new", "RefCell::new":
		return access.Box.Of(inner(w, arguments))
	case "Box::new", "Box::pin", "Rc::new", "Arc::new", "Rc::clone", "Arc::clone":
		return inner(w, arguments)
	case "Err":
		w.children(arguments)
		return nothing
	}
	switch callee.Field("field").Text() { // their closures are not given the content
	case "map_err", "or_else", "unwrap_or_else", "map_or_else", "inspect_err", "is_err_and", "try_fold", "scan":
		defer w.children(arguments)
		return w.callWith(n, w.value(callee), access.AnyCount)
	}
	return w.call(n, w.value(callee), arguments)
}

func rustStruct(w *walker, n node) path {
	name := n.Field("name")
	if name.Is("generic_type_with_turbofish") {
		name = name.Field("type")
	}
	class := w.within(name, rustNameOrPath)
	value := w.callWith(n, class, access.AnyCount)
	for field := range n.Field("body").Children() {
		if field.Is("field_initializer") {
			w.member(class, field.Field("field"))
		} else if field.Is("shorthand_field_initializer") {
			w.member(class, field.LastNamed())
		}
		w.childrenBut(field, "field")
	}
	return value
}

func rustNameOrPath(w *walker, n node) path {
	if n.Leaf() {
		return rustName(w, n)
	}
	return rustPath(w, n)
}

func rustIndex(w *walker, n node) path {
	whole, position := w.value(n.FirstNamed()), n.LastNamed()
	if w.value(position); position.Is("range_expression") {
		return whole
	}
	return whole.Then(access.Index)
}

func rustArray(w *walker, n node) path {
	return access.List.Of(append(w.valuesIn(n), unknown)[0])
}

// rustIf keeps what its condition binds out of the "else".
func rustIf(w *walker, n node) path {
	mark := w.openScope()
	w.value(n.Field("condition"))
	value := w.value(n.Field("consequence"))
	w.closeScope(mark)
	return access.OneOf(value, w.value(n.Field("alternative")))
}

func rustFunction(w *walker, n node) path {
	return w.function(n, n.Field("body"), func() {
		rustTypeParameters(w, n, nil)
		for one := range n.Field("parameters").Children() {
			switch {
			case one.Is("parameter"):
				rustBind(w, one.Field("pattern"), w.parameter("", w.typeOf(one.Field("type")), required))
			case n.Is("closure_expression") && !isComment(one):
				rustBind(w, one, w.parameter("", unknown, required))
			}
		}
		if written := n.Field("return_type"); written.Exists() {
			w.result(w.typeOf(written))
		} else if !n.Is("closure_expression") {
			w.result(outside)
		}
		w.returns(w.value(n.Field("body")))
	})
}

// rustTypes visits a list of types, and leaves out its lifetimes.
func rustTypes(w *walker, n node) (types []path) {
	for child := range n.Children() {
		if !child.Is("lifetime", "removed_trait_bound") && !isComment(child) {
			types = append(types, w.typeOf(child))
		}
	}
	return types
}

// rustAll returns a type that meets all the bounds.
func rustAll(bounds []path) path {
	bounds = slices.DeleteFunc(bounds, func(p path) bool {
		return p == "Send/new" || p == "Sync/new" || p == "Sized/new" || p == unknown
	})
	if len(bounds) == 0 {
		return unknown
	}
	return access.OneOf(bounds...)
}

func rustGeneric(w *walker, n node) path {
	name := w.typeOf(n.Field("type"))
	arguments := rustTypes(w, n.Field("type_arguments"))
	if strings.HasSuffix(string(name), "Result"+access.New) && len(arguments) > 1 {
		arguments = arguments[:1] // a box holds one thing
	}
	return w.generic(name, arguments)
}

func rustFunctionType(w *walker, n node) path {
	parameters := rustTypes(w, n.Field("parameters"))
	return access.Func.Of(append([]path{w.typeOf(n.Field("return_type"))}, parameters...)...)
}
