package language

import (
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	// The grammar that ships with the binding keeps its scanner's state in
	// globals, so it cannot parse two files at once.
	lua "github.com/tree-sitter-grammars/tree-sitter-lua/bindings/go"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

func luaLanguage() *Language {
	return &Language{
		grammar: func() *sitter.Language { return sitter.NewLanguage(lua.Language()) },
		hooks: hooks{
			"function_declaration": func(r *reader, n syntax.Node) { luaDefine(r, n, n.Field("name"), n) },
			"assignment_statement": luaAssignment,
			"field":                luaField,
			"function_call":        luaRequire,
		},
		wrappers:      []string{"variable_declaration"},
		closures:      []string{"function_definition", "for_statement", "while_statement", "if_statement"},
		alwaysDefined: true,
	}
}

func luaDefine(r *reader, n, target, value syntax.Node) {
	if !target.Is("identifier", "dot_index_expression", "method_index_expression") || strings.ContainsAny(target.Text(), "[(") {
		return
	}
	owner, name := outline.SplitLast(strings.ReplaceAll(target.Text(), ":", "."), ".")
	if !value.Is("function_declaration", "function_definition") {
		r.define(n, variable, name).Receiver = owner
		return
	}
	d := r.define(n, function, name)
	d.Receiver, d.Signature = owner, r.signature(r.withWrappers(n), value.Field("parameters").Next(), function)
	if target.Is("method_index_expression") {
		d.Kind = method
	}
}

func luaAssignment(r *reader, n syntax.Node) {
	value := n.Child("expression_list").FirstNamed()
	for target := range n.Child("variable_list").Fields("name") {
		if luaRequired(value) == "" {
			luaDefine(r, n, target, value)
		}
		value = value.Next().Next()
	}
}

// luaField takes the functions of a table that is returned or held by a definition.
func luaField(r *reader, n syntax.Node) {
	if owner := r.scope().owner; n.Field("value").Is("function_definition") && !n.First().Is("[") &&
		(!r.scope().local || owner != nil && isValue(owner.Kind) && !r.scope().node.Is("function_definition")) {
		luaDefine(r, n, n.Field("name"), n.Field("value"))
	}
}

func luaRequired(call syntax.Node) string {
	if path := call.Field("arguments").FirstNamed(); call.Field("name").Text() == "require" && path.Is("string") {
		return path.Field("content").Text()
	}
	return ""
}

func luaRequire(r *reader, n syntax.Node) {
	imported := record.Import{Module: luaRequired(n)}
	if use := n.Parent(); use.Is("dot_index_expression") {
		imported.Names = []record.ImportedName{{Name: use.Field("field").Text()}}
	} else if local := use.Parent().Child("variable_list").FirstNamed(); local.Is("identifier") && use.FirstNamed() == n {
		imported.Alias = local.Text()
	}
	r.addImport(n, imported)
}
