package uses

import (
	"cmp"
	"strconv"

	"neuralmind/nm-graph/internal/access"
)

var _ = register(csharpUses, "csharp")

func csharpUses() language {
	return language{
		values: rules{
			"identifier":                           identifier,
			"this":                                 this,
			"base":                                 super,
			"generic_name":                         func(w *walker, n node) path { return csharpMember(w, "", n) },
			"member_access_expression":             func(w *walker, n node) path { return csharpMember(w, w.value(n.First()), n.Field("name")) },
			"conditional_access_expression":        csharpConditional,
			"invocation_expression":                csharpCall,
			"object_creation_expression":           csharpNew,
			"implicit_object_creation_expression":  csharpImplicitNew,
			"anonymous_object_creation_expression": csharpAnonymous,
			"constructor_initializer":              csharpDelegation,
			"initializer_expression":               func(w *walker, n node) path { return csharpInitializer(w, unknown, n) },
			"with_initializer":                     func(w *walker, n node) path { return w.value(n.LastNamed()) },
			"element_access_expression":            index("expression"),
			"await_expression":                     then(inner, access.Await),
			"conditional_expression":               either("consequence", "alternative"),
			"as_expression is_expression":          csharpAs,
			"binary_expression":                    operation(builtin("string")),
			"typeof_expression":                    func(w *walker, n node) path { w.typesIn(n); return builtin("Type") },
			"attribute":                            csharpAttribute,
			"variable_declaration":                 csharpVariables,
			"foreach_statement":                    scoped(csharpLoop),
			"query_expression":                     scoped(csharpQuery),
			"block":                                csharpBlock,
			"enum_member_declaration":              only("value"),
			"null_literal":                         is(nothing),
			"boolean_literal":                      is(builtin("bool")),
			"character_literal":                    is(builtin("char")),
			"integer_literal":                      number("int"),
			"real_literal":                         number("double"),
			"interpolated_string_expression":       func(w *walker, n node) path { w.children(n); return builtin("string") },

			"string_literal verbatim_string_literal raw_string_literal":                                       is(builtin("string")),
			"parenthesized_expression postfix_unary_expression arrow_expression_clause":                       inner,
			"argument attribute_argument subpattern labeled_statement":                                        func(w *walker, n node) path { return w.value(csharpLast(n)) },
			"cast_expression array_creation_expression default_expression":                                    cast("type"),
			"declaration_expression declaration_pattern catch_declaration recursive_pattern":                  csharpDesignation,
			"var_pattern tuple_pattern parenthesized_variable_designation":                                    func(w *walker, n node) path { w.bindAll(n, "identifier"); return unknown },
			"property_declaration indexer_declaration event_declaration":                                      scoped(csharpProperty),
			"namespace_declaration file_scoped_namespace_declaration":                                         except("name"),
			"for_statement using_statement fixed_statement catch_clause switch_section switch_expression_arm": block,
			"using_directive extern_alias_directive goto_statement explicit_interface_specifier":              skip,

			"class_declaration struct_declaration interface_declaration record_declaration enum_declaration": class(csharpClass),
			"method_declaration constructor_declaration destructor_declaration operator_declaration conversion_operator_declaration " +
				"local_function_statement delegate_declaration lambda_expression anonymous_method_expression": csharpFunction,
		},
		types: rules{
			"identifier generic_name qualified_name alias_qualified_name": csharpType,

			"predefined_type":                     builtinType,
			"implicit_type":                       skip,
			"array_type":                          func(w *walker, n node) path { return access.List.Of(cast("type")(w, n)) },
			"nullable_type ref_type pointer_type": innerType,
			"tuple_type":                          func(w *walker, n node) path { w.typesIn(n); return unknown },
			"tuple_element":                       func(w *walker, n node) path { return w.typeOf(n.Field("type")) },
		},
		generics: map[string]path{
			"List IList IReadOnlyList IEnumerable IAsyncEnumerable ICollection IReadOnlyCollection IQueryable HashSet ISet Span ReadOnlySpan ImmutableArray": access.List,

			"Dictionary IDictionary IReadOnlyDictionary ConcurrentDictionary SortedDictionary": access.Map,
			"Task ValueTask Lazy Nullable": access.Box,
		},
		keepsParameters: true,
	}
}

// csharpLast is the last child. This grammar leaves "this" and "base" unnamed.
func csharpLast(n node) node { return cmp.Or(n.Child("this"), n.LastNamed()) }

func csharpType(w *walker, n node) path {
	if n.Text() == "dynamic" {
		return unknown
	}
	if l := w.local(n.Text()); l != nil && l.typeParameter {
		return l.value
	}
	simple := cmp.Or(n.Field("name"), n)
	written := simple.Child("type_argument_list")
	if shape := w.shapes[simple.FirstNamed().Text()]; shape != "" {
		return shape.Of(w.typesIn(written)...)
	}
	return w.instance(csharpTypeName(w, n)).Of(w.typesIn(written)...)
}

func csharpTypeName(w *walker, n node) path {
	p, simple := path(""), cmp.Or(n.Field("name"), n)
	name := cmp.Or(simple.Child("identifier"), simple).Text()
	switch {
	case n.Is("qualified_name"):
		p = csharpTypeName(w, n.Field("qualifier")).Member(name)
	case n.Field("alias").Text() == "global":
		p = access.Global.Member(name)
	case n.Is("alias_qualified_name"):
		p = access.Name(n.Field("alias").Text()).Member(name)
	default:
		p = access.Name(name)
	}
	return w.refer(simple, csharpArity(p, simple))
}

func csharpArity(p path, name node) path {
	if count := len(parts(name.Child("type_argument_list"))); count > 0 && !isHopeless(p) {
		return p.Then(access.Arity + strconv.Itoa(count))
	}
	return p
}

// csharpMember visits a name, which is the object's if there is one, and may have type arguments.
func csharpMember(w *walker, object path, name node) path {
	w.typesIn(name.Child("type_argument_list"))
	plain := cmp.Or(name.Child("identifier"), name)
	switch {
	case object != "":
		return w.refer(name, csharpArity(object.Member(plain.Text()), name))
	case w.local(plain.Text()+"()") != nil:
		return w.callable(plain)
	}
	return w.refer(name, csharpArity(access.Name(plain.Text()), name))
}

func csharpConditional(w *walker, n node) path {
	object, binding := w.value(n.First()), n.LastNamed()
	if binding.Is("member_binding_expression") {
		return csharpMember(w, object, binding.Field("name"))
	}
	return w.children(binding)
}

func csharpCall(w *walker, n node) path {
	callee := n.Field("function")
	if callee.Text() == "nameof" {
		w.children(n.Field("arguments"))
		return builtin("string")
	}
	if callee.Is("identifier") {
		return csharpInvoke(w, n, w.callable(callee))
	}
	if callee.Field("name").Text() == "ConfigureAwait" {
		return w.value(callee.First())
	}
	return csharpInvoke(w, n, w.value(callee))
}

func csharpInvoke(w *walker, n node, callee path) path {
	arguments := parts(n.Child("argument_list"))
	for i, argument := range arguments {
		if !argument.Field("name").Exists() {
			arguments[i] = csharpLast(argument)
		}
	}
	return w.invoke(n, callee, arguments, func(w *walker, argument node) path {
		if value := w.value(argument); !argument.Is("argument") { // a named one may be out of order
			return value
		}
		return unknown
	})
}

func csharpDelegation(w *walker, n node) path {
	return csharpInvoke(w, n, w.value(n.Child("this", "base")))
}

func csharpNew(w *walker, n node) path {
	instance := w.construct(n.Field("type"), func(class path) { csharpInvoke(w, n, class) })
	return csharpInitializer(w, instance, n.Field("initializer"))
}

// csharpImplicitNew takes the type of "new()" from the variable, property or method that it is the value of.
func csharpImplicitNew(w *walker, n node) path {
	holder := n.Parent()
	if holder.Is("variable_declarator", "arrow_expression_clause") {
		holder = holder.Parent()
	}
	var written node
	if holder.Is("variable_declaration", "property_declaration", "method_declaration") {
		written = cmp.Or(holder.Field("type"), holder.Field("returns"))
	}
	first := len(w.sites)
	instance := w.construct(written, func(class path) {
		for i := first; i < len(w.sites); i++ {
			w.sites[i].Line = w.text.LineAt(n.Start())
		}
		csharpInvoke(w, n, class)
	})
	return csharpInitializer(w, instance, n.Child("initializer_expression"))
}

// csharpInitializer visits braces in which an assigned name is a member of the new object.
func csharpInitializer(w *walker, instance path, n node) path {
	for element := range n.Children() {
		if name := element.Field("left"); element.Is("assignment_expression") && name.Is("identifier") {
			w.member(instance, name)
			element = element.Field("right")
		}
		w.value(element)
	}
	return instance
}

func csharpAnonymous(w *walker, n node) path {
	for part := range n.Children() {
		if !part.Next().Is("=") {
			w.value(part)
		}
	}
	return unknown
}

func csharpAs(w *walker, n node) path {
	w.value(n.Field("left"))
	if written := w.typeOf(n.Field("right")); n.Is("as_expression") {
		return written
	}
	return builtin("bool")
}
