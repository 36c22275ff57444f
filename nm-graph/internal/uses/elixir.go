package uses

import (
	"strconv"
	"strings"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/schema/record"
)

var _ = register(elixirUses, "elixir")

// Variables need no scopes here: a call by name is never to one.
func elixirUses() language {
	return language{values: rules{
		"alias":           func(w *walker, n node) path { return w.refer(n, access.Dotted(n.Text(), ".")) },
		"identifier":      elixirIdentifier,
		"atom":            is(outside),
		"call":            func(w *walker, n node) path { return elixirCall(w, n, 0) },
		"binary_operator": elixirOperator,
		"unary_operator":  elixirAttribute,
		"do_block":        elixirBlock,
	}}
}

func elixirIdentifier(_ *walker, n node) path {
	if n.Text() == "__MODULE__" {
		return access.Self
	}
	return unknown
}

// elixirBlock gives the later clauses of a function to the symbol of its first.
func elixirBlock(w *walker, n node) path {
	var latest *symbol
	outer := w.owner
	for child := range n.Children() {
		line := w.text.LineAt(child.Start())
		if defined := w.defined[child]; defined != nil {
			latest = defined[0]
		} else if latest != nil && latest.Kind.IsCallable() && latest.Lines.Contains(record.Span{line, line}) {
			w.owner = latest
		}
		w.value(child)
		w.owner = outer
	}
	return unknown
}

// elixirCall is given the number of arguments that are not written in it.
func elixirCall(w *walker, n node, count int) path {
	target, arguments := n.Field("target"), n.Child("arguments")
	switch name := target.Text(); {
	case name == "alias" || name == "import" || name == "require" || name == "use" || name == "quote":
		return unknown
	case strings.HasPrefix(name, "def") && (w.defined[n] != nil || w.owner.Kind.IsCallable() && n.Parent().Parent().Field("target").Text() == "defmodule"):
		return elixirDefinition(w, n, arguments)
	}
	for argument := range arguments.Children() {
		if !isComment(argument) {
			count++
		}
	}
	if n.Child("do_block").Exists() && !arguments.Child("keywords").Exists() {
		count++
	}
	if target.Is("identifier") {
		w.callWith(n, w.refer(target, access.Name(target.Text())), count)
	} else if module := w.value(target.Field("left")); target.Field("right").Exists() && (arguments.Exists() || module != unknown) {
		w.callWith(n, w.member(module, target.Field("right")), count)
	}
	w.childrenBut(n, "target")
	return unknown
}

func elixirDefinition(w *walker, n, arguments node) path {
	head := arguments.FirstNamed()
	for rest := head.Next(); rest.Exists(); rest = rest.Next() {
		w.value(rest)
	}
	for ; head.Field("operator").Is("when"); head = head.Field("left") {
		w.value(head.Field("right"))
	}
	for parameter := range head.Child("arguments").Children() {
		if w.value(parameter); w.defined[n] != nil && !isComment(parameter) {
			w.owner.Takes++
			if parameter.Field("operator").Is(`\\`) {
				w.owner.Optional++
			}
		}
	}
	return w.value(n.Child("do_block"))
}

// elixirOperator reads "value |> name()" and "&name/2" as calls.
func elixirOperator(w *walker, n node) path {
	callee, count := n.Field("right"), 1
	switch operator := n.Field("operator"); {
	case operator.Is("|>"):
		w.value(n.Field("left"))
	case operator.Is("/") && n.Previous().Is("&"):
		count, _ = strconv.Atoi(callee.Text())
		callee = n.Field("left")
	default:
		return w.children(n)
	}
	if callee.Is("identifier") {
		return w.callWith(n, w.refer(callee, access.Name(callee.Text())), count)
	}
	if callee.Is("call") {
		return elixirCall(w, callee, count)
	}
	return w.value(callee)
}

// elixirAttribute keeps attributes and types out of the names that functions have.
func elixirAttribute(w *walker, n node) path {
	if !n.First().Is("@") {
		return w.children(n)
	}
	attribute := n.Field("operand")
	switch name := attribute.Field("target").Text(); name {
	case "behaviour":
		return w.base(attribute.Child("arguments").FirstNamed())
	case "spec", "callback", "macrocallback", "type", "typep", "opaque":
	default:
		w.value(attribute.Child("arguments"))
	}
	if w.defined[n] != nil {
		w.owner.Unnamed = true
	}
	return unknown
}
