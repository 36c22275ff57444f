package language

import (
	"slices"

	"neuralmind/nm-graph/internal/syntax"
)

var (
	jsTestVerbs     = []string{"describe", "fdescribe", "xdescribe", "context", "suite", "it", "fit", "xit", "test", "xtest", "specify"}
	jsTestModifiers = []string{
		"only", "skip", "todo", "each", "for", "concurrent", "sequential", "serial", "parallel", "shuffle",
		"failing", "fails", "fail", "fixme", "skipIf", "runIf", "if", "describe",
	}
)

func jsCall(r *reader, n syntax.Node) {
	jsRequire(r, n)
	title := n.Field("arguments").FirstNamed()
	if !title.Is("string", "template_string") || !jsPassesFunction(n) {
		return
	}
	if verb := jsTestVerb(n.Field("function")); verb != "" {
		r.defineTest(n, verb, title)
	}
}

// jsPassesFunction looks through a wrapper, as in `it("waits", fakeAsync(() => {}))`.
func jsPassesFunction(call syntax.Node) bool {
	for argument := range call.Field("arguments").Children() {
		if jsFunction(argument).Exists() || argument.Field("arguments").Child(jsFunctions...).Exists() {
			return true
		}
	}
	return false
}

// jsTestVerb returns "it.only.each" for "it.only.each(table)", and nothing for a callee that starts no test.
func jsTestVerb(callee syntax.Node) string {
	for modifiers := ""; ; {
		switch property := callee.Field("property").Text(); {
		case slices.Contains(jsTestVerbs, callee.Text()), oneOf(callee.Text(), "Deno.test", "QUnit.test", "QUnit.module", "t.test"):
			return callee.Text() + modifiers
		case callee.Is("call_expression") && callee.Field("function").Is("member_expression"):
			callee = callee.Field("function")
		case slices.Contains(jsTestModifiers, property):
			callee, modifiers = callee.Field("object"), "."+property+modifiers
		default:
			return ""
		}
	}
}

// jsIsCallback reports whether a function is handed to a call, and is not the body of a
// module: one that is given to AMD's define, a UMD wrapper or jQuery's ready.
func jsIsCallback(n syntax.Node) bool {
	if !n.Is("method_definition") && !n.Is(jsFunctions...) {
		return false
	}
	holder := n.Parent()
	for holder.Is("pair", "object", "array", "parenthesized_expression") {
		holder = holder.Parent()
	}
	callee := holder.Parent().Field("function")
	wrapsModule := callee.Is("parenthesized_expression") || callee.Is(jsFunctions...) ||
		oneOf(callee.Text(), "define", "$", "jQuery") || oneOf(callee.Field("property").Text(), "define", "ready")
	return holder.Is("arguments") && !wrapsModule
}
