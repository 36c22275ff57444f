package language

import (
	"github.com/smacker/go-tree-sitter/golang"

	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

func goLanguage() *Language {
	return &Language{
		grammar:     golang.GetLanguage,
		prepare:     blankNewOfValue,
		definitions: kinds{"function_declaration": function},
		hooks: hooks{
			"package_clause":     func(r *reader, n syntax.Node) { r.Package = n.FirstNamed().Text() },
			"import_spec":        goImport,
			"method_declaration": goMethod,
			"method_elem":        goMember(function),
			"field_declaration":  goMember(field),
			"type_spec":          goType,
			"type_alias":         goType,
			"const_spec":         goValues(constant, "const "),
			"var_spec":           goValues(variable, "var "),
		},
		closures: []string{"func_literal"},
	}
}

func goImport(r *reader, n syntax.Node) {
	imported := record.Import{Module: unquote(n.Field("path")), Alias: n.Field("name").Text()}
	if imported.Alias == "." {
		imported.Alias, imported.All = "", true
	}
	r.addImport(n, imported)
}

func goMethod(r *reader, n syntax.Node) {
	d := r.define(n, method, n.Field("name").Text())
	d.Receiver, d.FileScoped = n.Field("receiver").Find("type_identifier").Text(), true
}

// goMember leaves out the members of types that have no name.
func goMember(kind record.SymbolKind) func(*reader, syntax.Node) {
	return func(r *reader, n syntax.Node) {
		if r.scope().owner == nil || r.scope().local {
			return
		}
		for name := range n.Fields("name") {
			r.define(n, kind, name.Text())
		}
	}
}

func goType(r *reader, n syntax.Node) {
	shape := n.Field("type")
	kind, body := alias, shape.Child("field_declaration_list", "{")
	if shape.Is("struct_type") {
		kind = structure
	} else if shape.Is("interface_type") {
		kind = contract
	}
	r.define(n, kind, n.Field("name").Text()).Signature = "type " + r.signature(n, body, kind)
}

func goValues(kind record.SymbolKind, keyword string) func(*reader, syntax.Node) {
	return func(r *reader, n syntax.Node) {
		for name := range n.Fields("name") {
			d := r.define(n, kind, name.Text())
			d.Signature = keyword + d.Signature
		}
	}
}
