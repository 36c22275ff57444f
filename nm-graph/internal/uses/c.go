package uses

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

var (
	_ = register(cUses, "c")
	_ = register(cppUses, "cpp")
)

// cUses also has the node kinds of C++, which C never meets.
func cUses() language {
	return language{
		values: rules{
			"identifier":                  cIdentifier,
			"this":                        this,
			"field_expression":            cField,
			"call_expression":             cCall,
			"subscript_expression":        cSubscript,
			"pointer_expression":          cPointer,
			"cast_expression":             cast("type"),
			"conditional_expression":      either("consequence", "alternative"),
			"assignment_expression":       cAssignment,
			"new_expression":              func(w *walker, n node) path { return cConstruct(w, n, n.Field("arguments")) },
			"compound_literal_expression": func(w *walker, n node) path { return cConstruct(w, n, n.Field("value")) },
			"initializer_list":            func(w *walker, n node) path { return cInitialize(w, n, unknown) },
			"lambda_expression":           cppLambda,
			"for_range_loop":              scoped(cppRange),
			"return_statement":            returned,
			"function_definition":         cFunction,
			"template_declaration":        scoped(cppTemplate),
			"namespace_definition":        scoped(cppNamespace),
			"using_declaration":           cppUsing,
			"namespace_alias_definition":  cppNamespaceAlias,
			"alias_declaration":           cppAlias,
			"field_initializer":           cppInitializer,
			"enumerator":                  except("name"),
			"translation_unit ERROR":      cFile,
			"null":                        is(nothing),

			"qualified_identifier template_function":                              cppName,
			"declaration field_declaration parameter_declaration type_definition": cDeclaration,
			"preproc_def preproc_function_def":                                    cMacro,
			"parenthesized_expression comma_expression":                           inner,
			"concept_definition":                                                  except("name"),

			"string_literal raw_string_literal char_literal number_literal true false":                    is(outside),
			"compound_statement for_statement if_statement while_statement switch_statement catch_clause": block,
			"preproc_include preproc_call attribute_specifier attribute_declaration ms_declspec_modifier": skip,
		},
		types: rules{
			"type_identifier template_type qualified_identifier": cType,
			"type_descriptor":                     func(w *walker, n node) path { return w.typeOf(n.Field("type")) },
			"dependent_type":                      innerType,
			"primitive_type sized_type_specifier": is(outside),

			"struct_specifier union_specifier class_specifier enum_specifier": cComposite,
		},
		spreads: []string{"parameter_pack_expansion"},
	}
}

func cppUses() language {
	l := cUses()
	l.generics = map[string]path{
		"unique_ptr shared_ptr optional":                       access.Box,
		"vector array list deque set unordered_set span queue": access.List,
		"map unordered_map":                                    access.Map,
	}
	return l
}

// isCpp goes by the library types, which only C++ has.
func isCpp(w *walker) bool { return len(w.shapes) > 0 }

// cIdentifier knows the names that "using" gave within a function.
func cIdentifier(w *walker, n node) path {
	if using := w.local("using " + n.Text()); using != nil {
		return w.refer(n, using.value)
	}
	return w.name(n)
}

// cppName is a name that may have qualifiers and template arguments.
func cppName(w *walker, n node) path {
	var p path
	for ; n.Is("qualified_identifier"); n = n.Field("name") {
		if scope := n.Field("scope"); scope.Exists() {
			p = cppNamePart(w, p, scope)
		} else {
			p = access.Global
		}
	}
	return cppNamePart(w, p, n)
}

func cppNamePart(w *walker, before path, n node) path {
	if n.Is("dependent_name") {
		n = n.FirstNamed()
	}
	w.typesIn(n.Field("arguments"))
	switch name := cmp.Or(n.Field("name"), n); {
	case !name.Leaf():
		return unknown
	case before == "":
		return cIdentifier(w, name)
	default:
		return w.member(before, name)
	}
}

func cType(w *walker, n node) path {
	end := n
	for end.Is("qualified_identifier") {
		end = end.Field("name")
	}
	instance := w.instance(cppName(w, n))
	if !end.Is("template_type") || strings.Count(end.Text(), "<") > 6 { // each level is visited twice
		return instance
	}
	arguments := w.typesIn(end.Field("arguments"))
	if shape := w.shapes[end.Field("name").Text()]; shape == access.Map {
		arguments = arguments[:min(2, len(arguments))]
	} else if shape != "" {
		arguments = arguments[:min(1, len(arguments))]
	}
	return w.generic(instance, arguments)
}

func cField(w *walker, n node) path {
	object, field := w.value(n.Field("argument")), n.Field("field")
	if n.Field("operator").Is("->") && isCpp(w) && object != access.This {
		object = object.Then(access.Arrow)
	}
	if field.Is("qualified_identifier") { // p->Base::run()
		return cppName(w, field)
	}
	return cppNamePart(w, object, field)
}

func cPointer(w *walker, n node) path {
	value := w.value(n.Field("argument"))
	if n.First().Is("*") && isCpp(w) && value != access.This {
		return value.Then(access.Arrow)
	}
	return value
}

// cSubscript takes an element of a pointer or an array, which have the path of their elements.
func cSubscript(w *walker, n node) path {
	w.childrenBut(n, "argument")
	whole := w.value(n.Field("argument"))
	if !isCpp(w) {
		return whole
	}
	return whole.Then(access.Index)
}

func cAssignment(w *walker, n node) path {
	w.value(n.Field("right"))
	return w.value(n.Field("left"))
}

func cCall(w *walker, n node) path {
	callee, arguments := n.Field("function"), n.Field("arguments")
	end := callee
	for end.Is("qualified_identifier") {
		end = end.Field("name")
	}
	written := end.Field("arguments").FirstNamed().Field("type")
	switch name := end.Field("name").Text(); {
	case callee.Text() == "std::move":
		return inner(w, arguments)
	case !written.Exists():
	case slices.Contains([]string{"static_cast", "dynamic_cast", "reinterpret_cast", "const_cast"}, name):
		w.children(arguments)
		return w.typeOf(written)
	case name == "make_unique" || name == "make_shared":
		return access.Box.Of(cppConstructed(w, w.typeOf(written), arguments))
	}
	return w.call(n, w.value(callee), arguments)
}

func cConstruct(w *walker, n, arguments node) path {
	written := w.typeOf(n.Field("type"))
	if n.Field("type").Is("type_descriptor") { // (struct point){…}
		return cInitialize(w, arguments, written)
	}
	w.childrenBut(n, "type", arguments.FieldName())
	return cppConstructed(w, written, cmp.Or(arguments, n.Field("type").Next()))
}

// cppConstructed notes that a type is constructed, and visits the arguments.
func cppConstructed(w *walker, instance path, arguments node) path {
	class, step := instance.Split()
	if step.Arguments() != nil {
		class, step = class.Split()
	}
	if step == access.New && arguments.Exists() {
		w.note(arguments, access.Called, class.Call(access.AnyCount))
	}
	return cInitialize(w, arguments, instance)
}

// cInitialize visits a list of values, whose designators are fields of the whole.
func cInitialize(w *walker, list node, whole path) path {
	for element := range list.Children() {
		part := unknown
		if element.Is("initializer_pair") {
			part = whole
			for designator := range element.Fields("designator") {
				if designator.Is("field_designator") {
					part = w.member(part, designator.FirstNamed())
				} else {
					w.children(designator)
				}
			}
			element = element.Field("value")
		}
		if element.Is("initializer_list") {
			w.within(element, func(w *walker, n node) path { return cInitialize(w, n, part) })
		} else {
			w.value(element)
		}
	}
	return whole
}

func cppInitializer(w *walker, n node) path {
	if name := n.FirstNamed(); name.Is("field_identifier") {
		w.member(access.This, name)
	}
	return w.children(n.LastNamed())
}

func cppRange(w *walker, n node) path {
	w.value(n.Field("initializer"))
	element := w.value(n.Field("right")).Then(access.Each)
	cBind(w, cDeclared(n.Field("declarator")).name, w.typeOf(n.Field("type")), element)
	return w.value(n.Field("body"))
}
