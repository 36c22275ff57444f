package language

import (
	"github.com/smacker/go-tree-sitter/java"

	"neuralmind/nm-graph/internal/syntax"
)

func javaLanguage() *Language {
	return &Language{
		grammar: java.GetLanguage,
		definitions: kinds{
			"class_declaration":                   class,
			"record_declaration":                  class,
			"interface_declaration":               contract,
			"annotation_type_declaration":         contract,
			"enum_declaration":                    enum,
			"enum_constant":                       field,
			"method_declaration":                  function,
			"annotation_type_element_declaration": function,
			"constructor_declaration":             method,
			"compact_constructor_declaration":     method,
		},
		hooks: hooks{
			"package_declaration":  func(r *reader, n syntax.Node) { r.Package = n.Child("scoped_identifier", "identifier").Text() },
			"import_declaration":   javaImport,
			"field_declaration":    javaFields,
			"constant_declaration": javaFields,
			"formal_parameter":     recordComponent,
		},
		attributes: []string{"annotation", "marker_annotation"},
		closures:   []string{"lambda_expression", "static_initializer", "object_creation_expression"},
		memberOf:   "class Outer {",
	}
}

func javaImport(r *reader, n syntax.Node) {
	path := n.Child("scoped_identifier", "identifier").Text()
	if n.Child("asterisk").Exists() {
		path += ".*"
	}
	r.addImport(n, importOf(path, ".", ""))
}

func javaFields(r *reader, n syntax.Node) {
	kind, modifiers := field, n.Child("modifiers")
	if n.Is("constant_declaration") || modifiers.Child("static").Exists() && modifiers.Child("final").Exists() {
		kind = constant
	}
	for declarator := range n.Fields("declarator") {
		r.define(n, kind, declarator.Field("name").Text())
	}
}

// recordComponent makes fields of the parameters of a Java or C# record.
func recordComponent(r *reader, n syntax.Node) {
	if n.Parent().Parent().Is("record_declaration") {
		r.declare(n, field, n.Field("name").Text())
	}
}
