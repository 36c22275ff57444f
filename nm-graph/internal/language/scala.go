package language

import (
	"cmp"
	"strings"

	"github.com/smacker/go-tree-sitter/scala"

	"neuralmind/nm-graph/internal/syntax"
)

func scalaLanguage() *Language {
	return &Language{
		grammar: scala.GetLanguage,
		definitions: kinds{
			"class_definition":     class,
			"object_definition":    class,
			"package_object":       module,
			"trait_definition":     contract,
			"enum_definition":      enum,
			"simple_enum_case":     field,
			"full_enum_case":       field,
			"type_definition":      alias,
			"function_definition":  function,
			"function_declaration": function,
			"given_definition":     variable,
			"val_declaration":      variable,
			"var_declaration":      variable,
		},
		hooks: hooks{
			"package_clause":     scalaPackage,
			"import_declaration": scalaImport,
			"val_definition":     scalaValue,
			"var_definition":     scalaValue,
			"class_parameter":    scalaParameter,
		},
		indented:   true,
		attributes: []string{"annotation"},
		closures:   []string{"block", "lambda_expression", "instance_expression", "case_block"},
	}
}

// scalaPackage joins chained clauses, each of which is relative to the last.
func scalaPackage(r *reader, n syntax.Node) {
	if r.Package == "" || !n.Field("body").Exists() {
		r.Package = strings.TrimPrefix(r.Package+"."+n.Field("name").Text(), ".")
	}
}

func scalaValue(r *reader, n syntax.Node) {
	pattern := n.Field("pattern")
	if pattern.Leaf() {
		r.define(n, variable, unquote(pattern))
	}
	for name := range pattern.Children() {
		if name.Is("identifier") && name.FieldName() == "" {
			r.declare(n, variable, name.Text())
		}
	}
}

func scalaParameter(r *reader, n syntax.Node) {
	if n.Child("val", "var").Exists() || n.Parent().Parent().Child("case").Exists() {
		r.declare(n, field, n.Field("name").Text())
	}
}

func scalaImport(r *reader, n syntax.Node) {
	path := ""
	add := func(selector syntax.Node) {
		name := cmp.Or(selector.Field("name"), selector).Text()
		if name == "given" {
			name = "*"
		}
		if localName := selector.Field("alias").Text(); localName != "_" && !r.rule(selector).comment {
			r.addImport(n, importOf(path+name, ".", localName))
		}
	}
	for part := n.First().Next(); part.Exists(); part = part.Next() {
		switch {
		case part.Is(","):
			path = ""
		case part.Is("namespace_selectors"):
			for selector := range part.Children() {
				add(selector)
			}
		case part.Named() && !part.Next().Is("."):
			add(part)
		default:
			path += part.Text()
		}
	}
}
