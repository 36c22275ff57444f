package uses

import (
	"cmp"

	"neuralmind/nm-graph/internal/access"
)

var _ = register(phpUses, "php")

// In PHP a variable keeps its "$", so it hides no other name, and a qualified name is one name with its backslashes.

func phpUses() language {
	return language{
		values: rules{
			"variable_name":                     phpVariable,
			"name qualified_name":               phpName,
			"relative_scope":                    phpName,
			"function_call_expression":          phpFunctionCall,
			"scoped_call_expression":            phpMethodCall("scope"),
			"scoped_property_access_expression": phpStaticProperty,
			"class_constant_access_expression":  phpConstant,
			"object_creation_expression":        phpNew,
			"subscript_expression":              phpSubscript,
			"array_creation_expression":         literal,
			"argument":                          func(w *walker, n node) path { return w.value(n.LastNamed()) },
			"binary_expression":                 phpBinary,
			"assignment_expression":             phpAssignment,
			"foreach_statement":                 phpLoop,
			"catch_clause":                      phpCatch,
			"return_statement":                  returned,
			"comment":                           phpComment,
			"property_declaration":              phpProperties,
			"const_element":                     func(w *walker, n node) path { return w.value(after(n, "=")) },
			"enum_case":                         phpCase,
			"namespace_definition":              only("body"),
			"null":                              is(nothing),

			"member_access_expression nullsafe_member_access_expression":                                       phpProperty,
			"member_call_expression nullsafe_member_call_expression":                                           phpMethodCall("object"),
			"parenthesized_expression clone_expression":                                                        inner,
			"if_statement else_if_clause conditional_expression":                                               phpBranch,
			"string integer float boolean nowdoc":                                                              is(outside),
			"encapsed_string heredoc cast_expression":                                                          literal,
			"class_declaration interface_declaration trait_declaration enum_declaration":                       class(phpClass),
			"namespace_use_declaration use_declaration declare_directive named_label_statement goto_statement": skip,

			"function_definition method_declaration anonymous_function_creation_expression arrow_function": phpFunction,
		},
		types: rules{
			"named_type":     func(w *walker, n node) path { return phpClassType(w, n.FirstNamed()) },
			"primitive_type": func(_ *walker, n node) path { return cmp.Or(phpKeywordType(n.Text()), unknown) },
			"optional_type":  innerType,

			"union_type intersection_type disjunctive_normal_form_type type_list": union,
		},
		spreads: []string{"variadic_placeholder"},
	}
}

func phpVariable(w *walker, n node) path {
	if n.Text() == "$this" {
		return this(w, n)
	}
	if l := w.local(n.Text()); l != nil {
		w.settled = len(w.sites)
		return l.value
	}
	return unknown
}

func phpName(w *walker, n node) path {
	switch n.Text() {
	case "self", "static":
		if receiver := this(w, n); receiver != access.This {
			return access.Type.Of(receiver)
		}
		return access.Self
	case "parent":
		return super(w, n)
	}
	return w.refer(n, access.Name(n.Text()))
}

func phpClassType(w *walker, n node) path {
	if n.Text() == "static" {
		return this(w, n)
	}
	return w.instance(phpName(w, n))
}

// phpMember visits a member, whose name may be computed.
func phpMember(w *walker, object path, name node) path {
	if !name.Is("name") {
		w.value(name)
		return unknown
	}
	return w.member(object, name)
}

func phpProperty(w *walker, n node) path {
	return phpMember(w, w.value(n.Field("object")), n.Field("name"))
}

func phpStaticProperty(w *walker, n node) path {
	return phpMember(w, phpReceiver(w, n.Field("scope")), n.Field("name").FirstNamed())
}

// phpReceiver visits what is before "->" or "::". A string there names a class, so it says nothing.
func phpReceiver(w *walker, n node) path {
	if receiver := w.value(n); receiver != outside {
		return receiver
	}
	return unknown
}

func phpConstant(w *walker, n node) path {
	class := w.value(n.FirstNamed())
	if n.LastNamed().Text() == "class" {
		return class
	}
	return phpMember(w, class, n.LastNamed())
}

func phpMethodCall(receiver string) rule {
	return func(w *walker, n node) path {
		return w.call(n, phpMember(w, phpReceiver(w, n.Field(receiver)), n.Field("name")), n.Field("arguments"))
	}
}

func phpFunctionCall(w *walker, n node) path {
	if callee := n.Field("function"); !callee.Is("name", "qualified_name") {
		w.children(n)
		return unknown
	}
	return w.call(n, w.value(n.Field("function")), n.Field("arguments"))
}

func phpNew(w *walker, n node) path {
	name, arguments := n.FirstNamed(), n.Child("arguments")
	if body := n.Child("declaration_list"); body.Exists() {
		w.value(arguments)
		types := append(w.typesIn(n.Child("base_clause")), w.typesIn(n.Child("class_interface_clause"))...)
		w.anonymousClass(append(types, unknown)[0], body)
		return unknown
	}
	if !name.Is("name", "qualified_name") {
		return w.children(n)
	}
	class := phpName(w, name)
	w.call(n, w.instance(class), arguments)
	if class == access.Self {
		w.note(n, access.Called, class.Then(access.New).Call(access.AnyCount))
	}
	return class.Then(access.New)
}

func phpSubscript(w *walker, n node) path {
	if values := w.valuesIn(n); len(values) > 0 && values[0] != outside {
		return values[0].Then(access.Index)
	}
	return unknown
}

func phpBinary(w *walker, n node) path {
	left := w.value(n.Field("left"))
	if n.Field("operator").Is("&&") {
		defer phpNarrow(w, n.Field("left"))()
	}
	if right := w.value(n.Field("right")); n.Field("operator").Is("??") {
		return access.OneOf(left, right)
	}
	return outside
}

// phpBranch is an "if" or a conditional expression.
func phpBranch(w *walker, n node) path {
	value := w.value(n.Field("condition"))
	undo := phpNarrow(w, n.Field("condition"))
	if body := n.Field("body"); body.Exists() {
		value = w.value(body)
	}
	undo()
	for alternative := range n.Fields("alternative") {
		value = access.OneOf(value, w.value(alternative))
	}
	return value
}

// phpNarrow applies the last "instanceof" of a condition that holds.
func phpNarrow(w *walker, condition node) (undo func()) {
	if condition.Is("parenthesized_expression") {
		condition = condition.FirstNamed()
	}
	for condition.Field("operator").Is("&&") {
		if right := condition.Field("right"); right.Field("operator").Is("instanceof") {
			condition = right
		} else {
			condition = condition.Field("left")
		}
	}
	if class := condition.Field("right"); condition.Field("operator").Is("instanceof") && class.Is("name", "qualified_name") {
		return w.narrow(condition.Field("left").Text(), phpClassType(w, class))
	}
	return func() {}
}

func phpAssignment(w *walker, n node) path {
	left, value := n.Field("left"), w.value(n.Field("right"))
	if name := left.Field("name"); left.Field("object").Text() == "$this" && name.Is("name") && this(w, n) == access.This {
		w.assignField(name.Text(), unknown, value)
	}
	phpAssign(w, left, value)
	return value
}

// phpAssign gives a value to a variable, whose declared type holds only until then.
func phpAssign(w *walker, target node, value path) {
	switch target.Kind() {
	case "variable_name":
	case "list_literal", "by_ref":
		for part := range target.Children() {
			phpAssign(w, part, unknown)
		}
		return
	default:
		w.value(target)
		return
	}
	if isHopeless(value) {
		value = unknown
	}
	switch l := w.local(target.Text()); {
	case l == nil || w.routine != nil && w.latest[l.name] <= w.routine.mark:
		w.bind(target.Text(), value)
	case l.typed: // by the comment just above
		l.typed = false
	case w.isStraight(target) || !target.Parent().Is("assignment_expression") || value == unknown:
		l.value = value
	default:
		l.value = access.OneOf(l.value, value)
	}
}

func phpLoop(w *walker, n node) path {
	over, target := w.value(n.FirstNamed()), after(n, "as")
	if target.Is("pair") {
		phpAssign(w, target.FirstNamed(), unknown)
		target = target.LastNamed()
	}
	if over == outside {
		over = unknown
	}
	phpAssign(w, target, over.Then(access.Index))
	return w.value(n.Field("body"))
}

func phpCatch(w *walker, n node) path {
	phpAssign(w, n.Field("name"), w.typeOf(n.Field("type")))
	return w.value(n.Field("body"))
}
