package language

import (
	"strings"

	"github.com/smacker/go-tree-sitter/ruby"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

func rubyLanguage() *Language {
	return &Language{
		grammar: ruby.GetLanguage,
		hooks: hooks{
			"class":            func(r *reader, n syntax.Node) { rubyConstant(r, n, class, n.Field("name")) },
			"module":           func(r *reader, n syntax.Node) { rubyConstant(r, n, module, n.Field("name")) },
			"method":           rubyMethod,
			"singleton_method": rubyMethod,
			"alias":            rubyMethod,
			"assignment":       rubyAssignment,
			"call":             rubyCall,
		},
		bodies:        []string{"end"},
		alwaysDefined: true,
	}
}

func rubyConstant(r *reader, n syntax.Node, kind record.SymbolKind, path syntax.Node) {
	owner, name := outline.SplitLast(path.Text(), "::")
	r.define(n, kind, name).Receiver = strings.ReplaceAll(strings.TrimPrefix(owner, "::"), "::", ".")
}

func rubyMethod(r *reader, n syntax.Node) {
	d := rubyDefine(r, n, n.Field("name"))
	if owner := n.Field("object"); owner.Is("constant") && (d.parent == nil || d.parent.Name != owner.Text()) {
		d.Kind, d.Receiver = method, owner.Text()
	}
}

func rubyDefine(r *reader, n, name syntax.Node) *definition {
	kind := function
	owner := r.scope().owner
	for owner.isTestBlock() {
		owner = owner.parent
	}
	if owner != nil {
		kind = method
	}
	return r.define(n, kind, strings.TrimPrefix(unquote(name), ":"))
}

func rubyAssignment(r *reader, n syntax.Node) {
	if target := n.Field("left"); target.Is("constant", "scope_resolution") {
		kind, value := constant, n.Field("right")
		if oneOf(value.Field("receiver").Text()+"."+value.Field("method").Text(), "Struct.new", "Class.new", "Data.define") {
			kind = class
		}
		rubyConstant(r, n, kind, target)
		if d := r.scope().owner; kind == class && r.scope().node == n {
			d.Signature = r.signature(n, value.Field("block"), class)
		}
	}
}

// rubyCall reads the calls that define or import.
func rubyCall(r *reader, n syntax.Node) {
	arguments := n.Field("arguments")
	if rubyIsTest(n) {
		r.defineTest(n, n.Field("method").Text(), arguments.FirstNamed())
		return
	}
	if n.Field("receiver").Exists() || !arguments.Exists() {
		return
	}
	switch first := arguments.FirstNamed(); n.Field("method").Text() {
	case "require", "load", "autoload":
		r.addImport(n, record.Import{Module: rubyLiteral(arguments.LastNamed()), All: true})
	case "require_relative":
		path := rubyLiteral(first)
		if path != "" && !strings.HasPrefix(path, ".") {
			path = "./" + path
		}
		r.addImport(n, record.Import{Module: path, All: true})
	case "attr_reader", "attr_writer", "attr_accessor":
		for name := range arguments.Children() {
			if name.Is("simple_symbol") {
				r.declare(n, field, name.Text()[1:])
			}
		}
	case "define_method", "alias_method":
		if first.Is("simple_symbol") {
			rubyDefine(r, n, first).Signature = r.signature(n, n.Field("block"), method)
		}
	}
}

// rubyIsTest recognises the titled blocks of RSpec, Minitest and Rails.
func rubyIsTest(n syntax.Node) bool {
	return n.Field("block").Exists() && oneOf(n.Field("receiver").Text(), "", "RSpec") &&
		oneOf(n.Field("method").Text(), "describe", "context", "feature", "shared_examples", "it", "specify", "scenario", "test") &&
		n.Field("arguments").FirstNamed().Is("string", "constant", "scope_resolution")
}

// rubyLiteral returns the content of a string without interpolation.
func rubyLiteral(n syntax.Node) string {
	if n.Is("string") && !n.Child("interpolation").Exists() {
		return unquote(n)
	}
	return ""
}
