package language

import (
	"cmp"
	"strings"

	"github.com/smacker/go-tree-sitter/rust"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

// deepestMacro bounds how often the same text is parsed again for nested macros.
const deepestMacro = 3

func rustLanguage() *Language {
	return &Language{
		grammar: rust.GetLanguage,
		hooks: hooks{
			"function_item":           rustItem(function),
			"function_signature_item": rustItem(function),
			"struct_item":             rustItem(structure),
			"union_item":              rustItem(structure),
			"enum_item":               rustItem(enum),
			"trait_item":              rustItem(contract),
			"type_item":               rustItem(alias),
			"associated_type":         rustItem(alias),
			"const_item":              rustItem(constant),
			"static_item":             rustItem(variable),
			"macro_definition":        rustItem(macro),
			"impl_item":               rustImpl,
			"mod_item":                rustModule,
			"macro_invocation":        rustItemsInMacro,
			"use_declaration":         rustUse,
			"extern_crate_declaration": func(r *reader, n syntax.Node) {
				r.addImport(n, record.Import{Module: n.Field("name").Text(), Alias: n.Field("alias").Text()})
			},
		},
		definitions: kinds{"field_declaration": field, "enum_variant": field},
		attributes:  []string{"attribute_item"},
		bodies:      []string{"{"},
	}
}

func rustItem(kind record.SymbolKind) func(*reader, syntax.Node) {
	return func(r *reader, n syntax.Node) {
		r.define(n, kind, strings.TrimPrefix(n.Field("name").Text(), "r#")).Test = rustIsTest(r, n)
	}
}

func rustIsTest(r *reader, n syntax.Node) bool {
	for item := range r.attributesBefore(n) {
		attribute := strings.ReplaceAll(item.FirstNamed().Text(), " ", "")
		_, name := outline.SplitLast(item.FirstNamed().First().Text(), "::")
		if oneOf(name, "test", "bench", "rstest", "test_case") || attribute == "cfg(test)" || strings.HasPrefix(attribute, "cfg(all(test,") {
			return true
		}
	}
	return false
}

func rustImpl(r *reader, n syntax.Node) {
	target := n.Field("type")
	for target.Field("type").Exists() {
		target = target.Field("type")
	}
	name := cmp.Or(target.Field("name"), target.Field("trait").Find("type_identifier"), target)
	r.define(n, extension, name.Text()).Test = rustIsTest(r, n)
}

// rustModule reads "mod a;" as an import, since it brings in another file.
func rustModule(r *reader, n syntax.Node) {
	if name := n.Field("name").Text(); n.Field("body").Exists() {
		rustItem(module)(r, n)
	} else {
		r.addImport(n, record.Import{Module: "self", Names: []record.ImportedName{{Name: name}}})
	}
}

// rustItemsInMacro finds the items in a macro that wraps plain Rust, such as a feature gate.
func rustItemsInMacro(r *reader, n syntax.Node) {
	tokens := n.Child("token_tree")
	if r.scope().local || r.nesting >= deepestMacro || !tokens.First().Is("{") || !strings.HasSuffix(tokens.Text(), "}") {
		return
	}
	part, sound := r.readPart(strings.TrimSuffix(tokens.Text()[1:], "}")+"\n", r.lines(tokens).First())
	if !sound {
		return
	}
	for _, d := range part.definitions {
		d.parent = cmp.Or(d.parent, r.scope().owner)
	}
	r.definitions = append(r.definitions, part.definitions...)
	r.Imports = append(r.Imports, part.Imports...)
}

func rustUse(r *reader, n syntax.Node) {
	var visit func(prefix string, tree syntax.Node)
	add := func(path, localName string) {
		imported := importOf(strings.TrimSuffix(strings.TrimPrefix(path, "::"), "::self"), "::", localName)
		imported.Reexport = n.Child("visibility_modifier").Exists()
		r.addImport(n, imported)
	}
	visit = func(prefix string, tree syntax.Node) {
		switch tree.Kind() {
		case "scoped_use_list":
			visit(prefix+tree.Field("path").Text()+"::", tree.Field("list"))
		case "use_list":
			for branch := range tree.Children() {
				visit(prefix, branch)
			}
		case "use_as_clause":
			add(prefix+tree.Field("path").Text(), tree.Field("alias").Text())
		case "line_comment", "block_comment":
		default:
			add(prefix+tree.Text(), "")
		}
	}
	visit("", n.Field("argument"))
}
