package uses

import (
	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/outline"
)

func pythonAssignment(w *walker, n node) path {
	left, right, annotation := n.Field("left"), n.Field("right"), n.Field("type")
	if _, name := outline.SplitLast(annotation.Text(), "."); name == "TypeAlias" || w.routine == nil && isTypeExpression(right) {
		return pythonBind(w, left, access.Type.Of(w.typeOf(right)))
	}
	written, value := w.typeOf(annotation), w.value(right)
	switch {
	case written == unknown:
		pythonBind(w, left, value)
	case left.Is("identifier"):
		w.declare(left.Text(), written, value)
	case left.Field("object").Exists() && w.value(left.Field("object")) == access.This:
		w.assignField(left.Field("attribute").Text(), written, value)
	}
	return value
}

// isTypeExpression recognises the value of an alias such as "Optional[Cart]".
func isTypeExpression(n node) bool {
	_, name := outline.SplitLast(n.Field("value").Text(), ".")
	return n.Is("subscript") && (name == "Optional" || name == "Union")
}

// pythonBind assigns to a target, which may be a pattern.
func pythonBind(w *walker, target node, value path) path {
	switch target.Kind() {
	case "identifier":
		if w.routine == nil && w.named[target.Text()] == 0 {
			w.bind(target.Text(), value) // the variable of a loop, or of a script's main block
		} else {
			w.assign(target, value)
		}
	case "pattern_list", "tuple_pattern", "list_pattern", "tuple", "list":
		position := 0
		for part := range target.Children() {
			w.within(part, func(w *walker, part node) path { return pythonBind(w, part, value.Part(position)) })
			position++
		}
	case "as_pattern_target":
		pythonBind(w, target.FirstNamed(), value)
	case "list_splat_pattern":
		pythonBind(w, target.FirstNamed(), outside)
	case "attribute":
		object, name := w.value(target.Field("object")), target.Field("attribute")
		if w.member(object, name); object == access.This {
			w.assignField(name.Text(), unknown, value)
		}
	default:
		w.value(target)
	}
	return value
}

// pythonRebind forgets what the names in a target held, and then assigns to it.
func pythonRebind(w *walker, target node, value path) {
	for name := range target.Walk() {
		if l := w.local(name.Text()); l != nil && name.Is("identifier") && !l.typed && !name.Parent().Is("attribute", "subscript") {
			w.bind(name.Text(), nothing)
		}
	}
	pythonBind(w, target, value)
}

func pythonFor(w *walker, n node) path {
	pythonRebind(w, n.Field("left"), w.value(n.Field("right")).Then(access.Each))
	w.childrenBut(n, "left", "right")
	return unknown
}

func pythonAs(w *walker, n node) path {
	var value path
	switch subject := n.FirstNamed(); {
	case !n.Parent().Is("except_clause"):
		value = w.value(subject).Then(access.Enter)
	case subject.Is("tuple"):
		value = union(w, subject)
	default:
		value = w.typeOf(subject)
	}
	pythonRebind(w, n.Field("alias"), value)
	return value
}

func pythonGlobal(w *walker, n node) path {
	for name := range n.Children() {
		w.bind(name.Text(), access.Name(name.Text())).typed = true
	}
	return unknown
}

// pythonPattern visits the pattern of a "case", in which a lone name captures.
func pythonPattern(w *walker, n node) path {
	for part := range n.Walk() {
		switch name := part.FirstNamed(); {
		case !part.Is("dotted_name"):
		case part.Parent().Is("class_pattern") || name != part.LastNamed():
			w.refer(part, access.Dotted(part.Text(), "."))
		case w.routine != nil:
			w.bind(name.Text(), unknown)
		}
	}
	return unknown
}

func pythonIf(w *walker, n node) path {
	w.value(n.Field("condition"))
	undo := pythonNarrow(w, n.Field("condition"))
	w.value(n.Field("consequence"))
	undo()
	w.childrenBut(n, "condition", "consequence")
	return unknown
}

// pythonNarrow gives a variable the class that "isinstance" has just found it to have.
func pythonNarrow(w *walker, condition node) (undo func()) {
	for condition.Is("boolean_operator") && condition.Field("operator").Is("and") {
		condition = condition.Field("left")
	}
	arguments := condition.Field("arguments")
	if condition.Field("function").Text() != "isinstance" || !arguments.LastNamed().Is("identifier", "attribute") {
		return func() {}
	}
	return w.narrow(arguments.FirstNamed().Text(), w.typeOf(arguments.LastNamed()))
}
