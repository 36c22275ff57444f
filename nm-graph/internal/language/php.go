package language

import (
	"strings"

	"github.com/smacker/go-tree-sitter/php"

	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

func phpLanguage() *Language {
	return &Language{
		grammar: php.GetLanguage,
		definitions: kinds{
			"class_declaration":     class,
			"interface_declaration": contract,
			"trait_declaration":     contract,
			"enum_declaration":      enum,
			"enum_case":             field,
			"function_definition":   function,
			"method_declaration":    function,
		},
		hooks: hooks{
			"namespace_definition":         namespace,
			"namespace_use_declaration":    phpUse,
			"require_expression":           phpInclude,
			"require_once_expression":      phpInclude,
			"include_expression":           phpInclude,
			"include_once_expression":      phpInclude,
			"const_declaration":            phpElements(constant, "const_element"),
			"property_declaration":         phpElements(field, "property_element"),
			"property_promotion_parameter": func(r *reader, n syntax.Node) { r.declareMember(n, n.Field("name").Find("name").Text()) },
		},
		attributes: []string{"attribute_list"},
		closures:   []string{"anonymous_function_creation_expression", "object_creation_expression"},
		memberOf:   "<?php class Outer {",
		preamble:   "<?php",
	}
}

func phpElements(kind record.SymbolKind, element string) func(*reader, syntax.Node) {
	return func(r *reader, n syntax.Node) {
		for child := range n.Children() {
			if child.Is(element) {
				r.declare(n, kind, child.Find("name").Text())
			}
		}
	}
}

func phpUse(r *reader, n syntax.Node) {
	prefix, clauses := "", n
	if group := n.Child("namespace_use_group"); group.Exists() {
		prefix, clauses = n.Child("namespace_name").Text()+`\`, group
	}
	for clause := range clauses.Children() {
		if clause.Is("namespace_use_clause", "namespace_use_group_clause") {
			path := strings.TrimPrefix(prefix+clause.FirstNamed().Text(), `\`)
			r.addImport(clause, importOf(path, `\`, clause.Child("namespace_aliasing_clause").FirstNamed().Text()))
		}
	}
}

// phpInclude reads a plain path, or one that follows __DIR__.
func phpInclude(r *reader, n syntax.Node) {
	prefix, path := "", n.FirstNamed()
	if path.Is("parenthesized_expression") {
		path = path.FirstNamed()
	}
	if path.Field("left").Text() == "__DIR__" {
		prefix, path = ".", path.Field("right")
	}
	if path.Is("string", "encapsed_string") && !strings.Contains(path.Text(), "$") {
		r.addImport(n, record.Import{Module: prefix + unquote(path), All: true})
	}
}
