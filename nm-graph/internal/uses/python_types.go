package uses

import (
	"strings"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/outline"
)

func pythonTypeName(w *walker, n node) path {
	switch _, name := outline.SplitLast(n.Text(), "."); name {
	case "Self":
		return access.This
	case "Any", "object":
		return unknown
	}
	return w.instance(w.valueRules[n.KindID()](w, n))
}

func pythonMemberType(w *walker, n node) path {
	return w.instance(w.refer(n, access.Dotted(n.Text(), ".")))
}

func pythonGeneric(w *walker, n node) path {
	name := w.typeOf(n.Field("value"))
	var arguments []path
	if _, last := outline.SplitLast(n.Field("value").Text(), "."); last == "Literal" {
		return outside
	}
	for argument := range n.Fields("subscript") {
		arguments = append(arguments, w.typeOf(argument))
	}
	return pythonApply(w, n.Field("value").Text(), name, arguments)
}

// pythonGenericType is a subscript, as the grammar spells it in some annotations.
func pythonGenericType(w *walker, n node) path {
	if n.FirstNamed().Text() == "Literal" {
		return outside
	}
	return pythonApply(w, n.FirstNamed().Text(), w.typeOf(n.FirstNamed()), w.typesIn(n.LastNamed()))
}

func pythonApply(w *walker, written string, name path, arguments []path) path {
	_, short := outline.SplitLast(written, ".")
	switch {
	case len(arguments) == 0:
	case short == "Callable":
		_, parameters := arguments[0].Split()
		return access.Func.Of(append([]path{last(arguments)}, parameters.Arguments()...)...)
	case short == "Coroutine":
		return access.Box.Of(last(arguments))
	case w.shapes[short] == access.List, w.shapes[short] == access.Tuple && len(arguments) == 2 && arguments[1] == outside:
		return access.List.Of(arguments[0])
	}
	return w.generic(name, arguments)
}

// pythonQuotedType reads a forward reference such as "Optional[Cart]", which the parser left as text.
func pythonQuotedType(w *walker, n node) path {
	text := quotedType{w, n, n.Child("string_content").Text()}
	if len(text.rest) > longestQuotedType {
		return unknown
	}
	return text.union()
}

const longestQuotedType = 500

type quotedType struct {
	w    *walker
	at   node
	rest string
}

func (q *quotedType) take(mark string) (found bool) {
	q.rest, found = strings.CutPrefix(strings.TrimSpace(q.rest), mark)
	return found
}

func (q *quotedType) union() path {
	p := q.single()
	for q.take("|") {
		p = access.OneOf(p, q.single())
	}
	return p
}

func (q *quotedType) single() path {
	q.rest = strings.TrimSpace(q.rest)
	end := strings.IndexAny(q.rest+" ", "[],| ")
	name, p := q.rest[:end], unknown
	switch q.rest = q.rest[end:]; {
	case name == "None":
		p = nothing
	case name == "...":
		p = outside
	case name == "Self" || strings.HasSuffix(name, ".Self"):
		p = access.This
	case q.w.local(name) != nil:
		p = q.w.local(name).value.Then(access.New)
	case name != "" && !strings.HasSuffix(name, "Any"):
		p = q.w.refer(q.at, access.Dotted(name, ".").Then(access.New))
	}
	var arguments []path
	for more := q.take("["); more; more = q.take(",") {
		arguments = append(arguments, q.union())
	}
	if arguments != nil && q.take("]") && name == "" {
		return access.Tuple.Of(arguments...)
	}
	return pythonApply(q.w, name, p, arguments)
}
