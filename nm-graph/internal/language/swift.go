package language

import (
	"strings"

	"github.com/smacker/go-tree-sitter/swift"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

var swiftTypes = kinds{"class": class, "actor": class, "struct": structure, "enum": enum, "extension": extension}

func swiftLanguage() *Language {
	return &Language{
		grammar: swift.GetLanguage,
		definitions: kinds{
			"protocol_declaration":          contract,
			"typealias_declaration":         alias,
			"associatedtype_declaration":    alias,
			"function_declaration":          function,
			"protocol_function_declaration": function,
			"init_declaration":              function,
		},
		hooks: hooks{
			"import_declaration":            swiftImport,
			"class_declaration":             swiftType,
			"deinit_declaration":            fixedName(method, "deinit"),
			"subscript_declaration":         fixedName(method, "subscript"),
			"property_declaration":          swiftValues,
			"protocol_property_declaration": swiftValues,
			"enum_entry":                    swiftValues,
		},
		attributes: []string{"attribute"},
		closures:   []string{"lambda_literal", "statements"},
		bodies:     []string{"computed_property", "willset_didset_block"},
		prepare:    func(text string) string { return string(flattenConditionals(text, false)) },
		memberOf:   "class Outer {",
	}
}

func swiftImport(r *reader, n syntax.Node) {
	path := n.Child("identifier").Text()
	if n.Child("struct", "class", "enum", "protocol", "func", "typealias", "var", "let").Exists() {
		r.addImport(n, importOf(path, ".", ""))
		return
	}
	r.addImport(n, record.Import{Module: path, All: true, Reexport: strings.Contains(n.Text(), "@_exported")})
}

func swiftType(r *reader, n syntax.Node) {
	if kind, ok := swiftTypes[n.Field("declaration_kind").Text()]; ok {
		path, _, _ := strings.Cut(n.Field("name").Text(), "<")
		owner, name := outline.SplitLast(path, ".")
		r.define(n, kind, strings.Trim(name, "`")).Receiver = owner
	}
}

func swiftValues(r *reader, n syntax.Node) {
	kind := variable
	if r.scope().owner == nil && n.Child("value_binding_pattern").Text() == "let" {
		kind = constant
	}
	for pattern := range n.Fields("name") {
		r.define(n, kind, unquote(pattern.Find("simple_identifier")))
	}
}
