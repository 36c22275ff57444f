package language

import (
	"cmp"
	"strings"

	"github.com/smacker/go-tree-sitter/kotlin"

	"neuralmind/nm-graph/internal/syntax"
)

func kotlinLanguage() *Language {
	return &Language{
		grammar: kotlin.GetLanguage,
		hooks: hooks{
			"package_header":        func(r *reader, n syntax.Node) { r.Package = n.Child("identifier").Text() },
			"import_header":         kotlinImport,
			"class_declaration":     kotlinClass,
			"object_declaration":    kotlinClass,
			"type_alias":            func(r *reader, n syntax.Node) { r.declare(n, alias, n.Child("type_identifier").Text()) },
			"function_declaration":  kotlinFunction,
			"secondary_constructor": fixedName(method, "constructor"),
			"property_declaration":  kotlinProperty,
			"class_parameter":       kotlinProperty,
			"enum_entry":            func(r *reader, n syntax.Node) { r.define(n, field, unquote(n.Child("simple_identifier"))) },
		},
		attributes: []string{"annotation"},
		closures:   []string{"lambda_literal", "anonymous_initializer", "anonymous_function", "getter", "setter", "object_literal"},
		bodies:     []string{"class_body", "enum_class_body", "function_body", "{"},
		prepare:    withoutDeepTemplates,
		memberOf:   "class Outer {",
	}
}

// withoutDeepTemplates blanks the rest of a file from where strings nest absurdly,
// because the grammar's scanner aborts the process at 512 levels.
func withoutDeepTemplates(text string) string {
	const deepestTemplate = 100
	depth := 0
	for i := range len(text) {
		if text[i] == '}' {
			depth = max(0, depth-1)
		} else if text[i] == '{' && (depth > 0 || i > 0 && text[i-1] == '$') {
			depth++
		}
		if depth > deepestTemplate {
			code := []byte(text)
			blank(code[i:])
			return string(code)
		}
	}
	return text
}

func kotlinImport(r *reader, n syntax.Node) {
	path := n.Child("identifier").Text()
	if n.Child("wildcard_import", ".*").Exists() {
		path += ".*"
	}
	r.addImport(n, importOf(path, ".", n.Child("import_alias").FirstNamed().Text()))
}

func kotlinClass(r *reader, n syntax.Node) {
	kind := class
	if n.Child("interface").Exists() {
		kind = contract
	} else if n.Child("enum").Exists() {
		kind = enum
	}
	r.define(n, kind, unquote(n.Child("type_identifier")))
}

func kotlinFunction(r *reader, n syntax.Node) {
	name := n.Child("simple_identifier")
	d := r.define(n, function, unquote(name))
	if dot := name.Previous(); dot.Is(".") && d.parent == nil {
		d.Kind, d.Receiver = method, dot.Previous().Find("type_identifier").Text()
	}
}

func kotlinProperty(r *reader, n syntax.Node) {
	if !n.Child("binding_pattern_kind", "val", "var").Exists() {
		return
	}
	kind := variable
	if strings.Contains(n.Child("modifiers").Text(), "const") {
		kind = constant
	}
	r.define(n, kind, unquote(cmp.Or(n.Child("variable_declaration"), n).Child("simple_identifier")))
}
