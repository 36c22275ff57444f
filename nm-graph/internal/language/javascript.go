package language

import (
	"cmp"
	"strings"

	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

var jsFunctions = []string{"arrow_function", "function_expression", "generator_function"}

// typescriptLanguage also describes JavaScript, whose node kinds are nearly a subset.
func typescriptLanguage() *Language {
	return &Language{
		grammar: typescript.GetLanguage,
		definitions: kinds{
			"class_declaration":              class,
			"abstract_class_declaration":     class,
			"interface_declaration":          contract,
			"enum_declaration":               enum,
			"enum_assignment":                field,
			"function_declaration":           function,
			"generator_function_declaration": function,
			"function_signature":             function,
			"abstract_method_signature":      function,
		},
		hooks: hooks{
			"type_alias_declaration":  tsTypeAlias,
			"internal_module":         tsModule,
			"module":                  tsModule,
			"enum_body":               tsEnumMembers,
			"property_signature":      tsMember(field),
			"method_signature":        tsMember(function),
			"required_parameter":      tsParameterProperty,
			"optional_parameter":      tsParameterProperty,
			"method_definition":       jsMethod,
			"field_definition":        jsField,
			"public_field_definition": jsField,
			"variable_declarator":     jsVariable,
			"assignment_expression":   jsAssignment,
			"pair":                    jsProperty,
			"export_statement":        jsExport,
			"import_statement":        jsImport,
			"call_expression":         jsCall,
		},
		wrappers:   []string{"export_statement", "lexical_declaration", "variable_declaration", "ambient_declaration"},
		attributes: []string{"decorator"},
		closures:   append([]string{"method_definition", "for_statement", "for_in_statement", "if_statement", "try_statement", "class_static_block"}, jsFunctions...),
		isCallback: jsIsCallback,
		memberOf:   "class Outer {",
	}
}

func tsxLanguage() *Language {
	l := typescriptLanguage()
	l.grammar = tsx.GetLanguage
	return l
}

func javascriptLanguage() *Language {
	l := typescriptLanguage()
	l.grammar = javascript.GetLanguage
	return l
}

func tsTypeAlias(r *reader, n syntax.Node) {
	d := r.define(n, alias, n.Field("name").Text())
	if value := n.Field("value"); value.Is("object_type") {
		d.Signature = r.signature(r.withWrappers(n), value, alias)
	}
}

func tsModule(r *reader, n syntax.Node) { r.define(n, module, unquote(n.Field("name"))) }

func tsEnumMembers(r *reader, n syntax.Node) {
	for name := range n.Fields("name") {
		r.declare(name, field, unquote(name))
	}
}

// tsMember takes the members of a named type, and not those of a type written in passing.
func tsMember(kind record.SymbolKind) func(*reader, syntax.Node) {
	return func(r *reader, n syntax.Node) {
		holder := n.Parent().Parent()
		for holder.Is("intersection_type") {
			holder = holder.Parent()
		}
		if holder == r.scope().node && r.scope().owner != nil && r.scope().owner.Kind.IsType() {
			r.define(n, kind, unquote(n.Field("name")))
		}
	}
}

func tsParameterProperty(r *reader, n syntax.Node) {
	if n.Child("accessibility_modifier", "readonly").Exists() {
		r.declareMember(n, n.Field("pattern").Text())
	}
}

func jsMethod(r *reader, n syntax.Node) {
	if n.Parent().Is("class_body") || jsInNamedObject(r, n) {
		r.define(n, function, unquote(n.Field("name")))
	}
}

func jsProperty(r *reader, n syntax.Node) {
	if !jsInNamedObject(r, n) {
		return
	}
	if value := n.Field("value"); jsFunction(value).Exists() {
		jsDefine(r, n, unquote(n.Field("key")), value, field)
	} else if value.Is("object") && (value.Child("method_definition").Exists() || value.Find(jsFunctions...).Exists()) {
		r.define(n, field, unquote(n.Field("key")))
	}
}

// jsInNamedObject reports whether a member's object is exported, returned or held by a definition.
// The callbacks in an object that is passed to a call inside a function are not worth naming.
func jsInNamedObject(r *reader, member syntax.Node) bool {
	owner := r.scope().owner
	if owner.isTestBlock() {
		return false
	}
	return owner == nil && !r.scope().local || owner != nil && !owner.Kind.IsCallable() && !r.scope().node.Is(jsFunctions...) ||
		member.Parent().Parent().Is("return_statement", "variable_declarator") && owner != nil
}

func jsField(r *reader, n syntax.Node) {
	name := cmp.Or(n.Field("name"), n.Field("property"))
	jsDefine(r, n, unquote(name), n.Field("value"), field)
}

func jsVariable(r *reader, n syntax.Node) {
	name, value := n.Field("name"), n.Field("value")
	kind := variable
	if n.Parent().First().Is("const") {
		kind = constant
	}
	switch {
	case jsRequired(value) != "" || jsRequired(value.Field("object")) != "":
	case name.Is("identifier"):
		jsDefine(r, n, name.Text(), value, kind)
	default:
		for part := range name.Children() {
			if bound := cmp.Or(part.Field("value"), part); bound.Is("identifier", "shorthand_property_identifier_pattern") {
				r.declare(n, kind, bound.Text())
			}
		}
	}
}

// jsDefine defines a name as a function or a class if its value is one.
func jsDefine(r *reader, n syntax.Node, name string, value syntax.Node, otherwise record.SymbolKind) *definition {
	kind, code := function, jsFunction(value)
	if value.Is("class") {
		kind, code = class, value
	}
	if !code.Exists() {
		return r.define(n, otherwise, name)
	}
	d := r.define(n, kind, name)
	d.Declaration, d.Signature = false, r.signature(r.withWrappers(n), code.Field("body"), kind)
	return d
}

// jsFunction finds the function that a value is, through casts and the wrappers of UI libraries.
func jsFunction(value syntax.Node) syntax.Node {
	for {
		_, callee := outline.SplitLast(value.Field("function").Text(), ".")
		switch {
		case value.Is(jsFunctions...):
			return value
		case value.Is("parenthesized_expression", "as_expression", "satisfies_expression"):
			value = value.FirstNamed()
		case value.Is("assignment_expression"):
			value = value.Field("right")
		case oneOf(callee, "memo", "forwardRef", "useCallback", "observer", "debounce", "throttle", "memoize"):
			value = value.Field("arguments").FirstNamed()
		default:
			return syntax.Node{}
		}
	}
}

// jsAssignment handles "exports.a = ...", "A.prototype.b = function" and "a.b = function".
func jsAssignment(r *reader, n syntax.Node) {
	target, value := n.Field("left"), n.Field("right")
	if !target.Is("member_expression") || !n.Parent().Is("expression_statement", "assignment_expression") {
		return
	}
	owner, name := target.Field("object").Text(), target.Field("property").Text()
	isFunction := jsFunction(value).Exists()
	switch {
	case strings.ContainsAny(owner, "([ \n"), r.scope().owner.isTestBlock():
	case target.Text() == "module.exports":
		jsDefault(r, n, value)
	case owner == "exports" || owner == "module.exports":
		if !value.Is("identifier") && jsRequired(value) == "" {
			jsDefine(r, n, name, value, constant)
		}
	case owner == "this" && isFunction:
		jsDefine(r, n, name, value, field)
	case owner == "this":
		if r.scope().owner != nil && r.scope().owner.Name == "constructor" {
			r.declareMember(n, name)
		}
	case name == "prototype" && value.Is("object"):
		r.define(n, extension, owner)
	case isFunction:
		if d := jsDefine(r, n, name, value, field); d.Kind == function {
			d.Kind, d.Receiver = method, strings.TrimSuffix(strings.TrimPrefix(owner, "this."), ".prototype")
		}
	}
}

// jsDefault names the function or class that a module exports as a whole.
func jsDefault(r *reader, n, value syntax.Node) {
	if value.Is("class") || value.Is(jsFunctions...) {
		jsDefine(r, n, cmp.Or(value.Field("name").Text(), "default"), value, constant)
	}
}
