package language

import (
	"cmp"
	"strings"

	"github.com/smacker/go-tree-sitter/elixir"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

// In Elixir everything is a call, so the table is one of macros and not of node kinds.
var elixirDefinitions = kinds{
	"defmodule": module, "defprotocol": contract, "defimpl": extension,
	"def": function, "defp": function, "defdelegate": function, "defn": function, "defnp": function,
	"defmacro": macro, "defmacrop": macro, "defguard": macro, "defguardp": macro,
}

func elixirLanguage() *Language {
	return &Language{
		grammar:  elixir.GetLanguage,
		hooks:    hooks{"call": elixirCall},
		bodies:   []string{"do_block"},
		closures: []string{"anonymous_function"},
	}
}

func elixirCall(r *reader, n syntax.Node) {
	name, arguments := n.Field("target").Text(), n.Child("arguments")
	switch kind := elixirDefinitions[name]; {
	case n.Previous().Is("@"):
		elixirAttribute(r, n.Parent(), name, arguments.FirstNamed())
	case kind.IsCallable():
		elixirFunction(r, n, kind)
	case kind != "":
		owner, name := outline.SplitLast(cmp.Or(elixirOption(arguments, "for"), arguments.FirstNamed()).Text(), ".")
		r.define(n, kind, name).Receiver = owner
	case oneOf(name, "describe", "test", "property") && arguments.FirstNamed().Is("string") && n.Child("do_block").Exists():
		r.defineTest(n, name, arguments.FirstNamed())
	case name == "defstruct":
		elixirFields(r, arguments)
	case oneOf(name, "alias", "import", "require", "use"):
		elixirImport(r, n, name)
	}
}

// elixirOption returns the value that follows "key:".
func elixirOption(arguments syntax.Node, key string) syntax.Node {
	for pair := range arguments.Child("keywords").Children() {
		if elixirKey(pair) == key {
			return pair.Field("value")
		}
	}
	return syntax.Node{}
}

func elixirKey(pair syntax.Node) string { return strings.TrimRight(pair.Field("key").Text(), ": \n") }

// elixirHead returns the name and the arity in "name(a, b) when guard" or "name(a) :: type".
func elixirHead(head syntax.Node) (name string, arity int) {
	for oneOf(head.Field("operator").Text(), "when", "::") {
		head = head.Field("left")
	}
	for range head.Child("arguments").Children() {
		arity++
	}
	if target := cmp.Or(head.Field("target"), head.Field("operator"), head); target.Leaf() && target.Text() != "unquote" {
		name = target.Text()
	}
	return name, arity
}

func elixirFunction(r *reader, n syntax.Node, kind record.SymbolKind) {
	head := n.Child("arguments").FirstNamed()
	name, arity := elixirHead(head)
	before := n.Previous()
	for before.Is("comment") {
		before = before.Previous()
	}
	previousName, previousArity := elixirHead(before.Child("arguments").FirstNamed())
	if d := r.latest(); d != nil && d.Name == name && d.Kind == kind && previousName == name && previousArity == arity {
		d.Lines[1] = r.lines(n).Last() // another clause
		r.scopes = append(r.scopes, scope{node: n, owner: d, local: true})
		return
	}
	d := r.define(n, kind, name)
	d.Declaration = d.parent != nil && d.parent.Kind == contract
	d.Signature = r.signature(n, cmp.Or(head.Next(), n.Child("do_block")), function)
	elixirAnnotate(r, d, n)
}

// elixirAnnotate gives a definition the @doc, @spec and @impl above it.
func elixirAnnotate(r *reader, d *definition, n syntax.Node) {
	for above := n.Previous(); above.First().Is("@") && !d.dropped; above = above.Previous() {
		switch attribute := above.Field("operand"); attribute.Field("target").Text() {
		case "doc", "typedoc":
			d.DocLine, d.Doc = r.lines(above).First(), cmp.Or(summary(attribute.Find("quoted_content").Text()), d.Doc)
		case "spec", "impl", "deprecated":
			if d.DocLine == 0 {
				d.Lines[0] = r.lines(above).First()
			}
		default:
			return
		}
	}
}

func elixirAttribute(r *reader, n syntax.Node, name string, value syntax.Node) {
	switch defined, _ := elixirHead(value); name {
	case "moduledoc":
		if doc := r.docstring(n, value.Find("quoted_content").Text()); r.scope().owner != nil {
			r.scope().owner.document(doc)
		}
	case "doc", "typedoc":
		r.docstring(n, value.Find("quoted_content").Text())
	case "type", "typep", "opaque":
		elixirAnnotate(r, r.declare(n, alias, defined), n)
	case "callback", "macrocallback":
		elixirAnnotate(r, r.declare(n, function, defined), n)
	case "spec", "impl", "behaviour", "derive", "enforce_keys", "deprecated", "compile", "dialyzer", "tag", "moduletag", "describetag":
	default:
		r.declare(n, constant, name)
	}
}

func elixirFields(r *reader, arguments syntax.Node) {
	for entry := range cmp.Or(arguments.Child("list"), arguments).Children() {
		if entry.Is("atom") {
			r.declare(entry, field, entry.Text()[1:])
		}
		for pair := range entry.Children() {
			r.declare(pair, field, elixirKey(pair))
		}
	}
}

func elixirImport(r *reader, n syntax.Node, verb string) {
	arguments := n.Child("arguments")
	target := arguments.FirstNamed()
	switch {
	case !target.Is("alias", "dot"):
	case target.Field("right").Is("tuple"):
		for name := range target.Field("right").Children() {
			r.addImport(n, importOf(target.Field("left").Text()+"."+name.Text(), ".", ""))
		}
	case verb == "alias" || verb == "require":
		r.addImport(n, importOf(target.Text(), ".", elixirOption(arguments, "as").Text()))
	default:
		imported := record.Import{Module: target.Text()}
		for pair := range elixirOption(arguments, "only").Child("keywords").Children() {
			imported.Names = append(imported.Names, record.ImportedName{Name: elixirKey(pair)})
		}
		imported.All = imported.Names == nil
		r.addImport(n, imported)
	}
}
