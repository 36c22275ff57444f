package language

import (
	"bytes"
	"slices"
	"strings"

	"github.com/smacker/go-tree-sitter/csharp"

	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

func csharpLanguage() *Language {
	return &Language{
		grammar: csharp.GetLanguage,
		definitions: kinds{
			"class_declaration":        class,
			"record_declaration":       class,
			"struct_declaration":       structure,
			"interface_declaration":    contract,
			"enum_declaration":         enum,
			"delegate_declaration":     alias,
			"enum_member_declaration":  field,
			"property_declaration":     field,
			"event_declaration":        field,
			"method_declaration":       function,
			"local_function_statement": function,
			"constructor_declaration":  method,
		},
		hooks: hooks{
			"namespace_declaration":             namespace,
			"file_scoped_namespace_declaration": namespace,
			"using_directive":                   csharpUsing,
			"field_declaration":                 csharpFields,
			"event_field_declaration":           csharpFields,
			"parameter":                         recordComponent,
			"indexer_declaration":               fixedName(field, "this[]"),
			"destructor_declaration":            prefixedName("~", "name"),
			"operator_declaration":              prefixedName("operator", "operator"),
			"conversion_operator_declaration":   prefixedName("operator ", "type"),
		},
		attributes: []string{"attribute_list"},
		bodies:     []string{"accessor_list", "arrow_expression_clause"},
		prepare:    func(text string) string { return withClassBodies(flattenConditionals(text, true)) },
		memberOf:   "class Outer {",
	}
}

// withClassBodies turns "class A(int x);", which is newer than the grammar, into "class A {}".
func withClassBodies(code []byte) string {
	for line := range bytes.Lines(code) {
		line = bytes.TrimSpace(line)
		head, _, _ := bytes.Cut(line, []byte("("))
		if !bytes.HasSuffix(line, []byte(");")) || bytes.ContainsAny(head, `{"/`) || !slices.Contains(strings.Fields(string(head)), "class") {
			continue
		}
		if open := bytes.LastIndexByte(line, '('); open > 0 && !bytes.Contains(line, []byte(" where ")) && !bytes.Contains(head, []byte("record ")) {
			blank(line[open:])
			copy(line[len(line)-2:], "{}")
		}
	}
	return string(code)
}

// namespace takes a file's first namespace for its package.
func namespace(r *reader, n syntax.Node) {
	if r.Package == "" {
		r.Package = n.Field("name").Text()
	}
}

// fixedName defines something that the language does not let the author name.
func fixedName(kind record.SymbolKind, name string) func(*reader, syntax.Node) {
	return func(r *reader, n syntax.Node) { r.define(n, kind, name) }
}

func prefixedName(prefix, place string) func(*reader, syntax.Node) {
	return func(r *reader, n syntax.Node) { r.define(n, method, prefix+n.Field(place).Text()) }
}

func csharpFields(r *reader, n syntax.Node) {
	kind := field
	for modifier := range n.Children() {
		if modifier.Text() == "const" {
			kind = constant
		}
	}
	for declarator := range n.Child("variable_declaration").Children() {
		if declarator.Is("variable_declarator") {
			r.define(n, kind, declarator.Field("name").Text())
		}
	}
}

func csharpUsing(r *reader, n syntax.Node) {
	path := strings.TrimPrefix(n.LastNamed().Text(), "global::")
	using := record.Import{Module: path, All: true}
	if n.Child("=").Exists() {
		path, _, _ = strings.Cut(path, "<")
		using = importOf(path, ".", n.Field("name").Text())
	}
	using.Reexport = n.Child("global").Exists()
	r.addImport(n, using)
}
