package language

import (
	"cmp"
	"strings"

	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/cpp"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

var cTypes = kinds{"struct_specifier": structure, "union_specifier": structure, "class_specifier": class, "enum_specifier": enum}

// cppLanguage also describes C, whose node kinds are a subset.
func cppLanguage() *Language {
	return &Language{
		grammar: cpp.GetLanguage,
		definitions: kinds{
			"enumerator":           constant,
			"alias_declaration":    alias,
			"concept_definition":   contract,
			"preproc_function_def": macro,
		},
		hooks: hooks{
			"struct_specifier":    cType,
			"union_specifier":     cType,
			"class_specifier":     cType,
			"enum_specifier":      cType,
			"type_definition":     cTypedef,
			"function_definition": cFunction,
			"declaration":         cDeclaration,
			"field_declaration":   cDeclaration,
			"preproc_def":         cDefine,
			"preproc_include": func(r *reader, n syntax.Node) {
				r.addImport(n, record.Import{Module: unquote(n.Field("path")), All: true})
			},
			"namespace_definition": cppNamespace,
			"using_declaration":    cppUsing,
		},
		wrappers:   []string{"template_declaration"},
		attributes: []string{"attribute_declaration", "attribute_specifier"},
		closures:   []string{"compound_statement", "parameter_list"},
		bodies:     []string{"default_method_clause", "delete_method_clause", "try_statement"},
		prepare:    func(text string) string { return blankMacros(flattenConditionals(text, true)) },
		memberOf:   "struct Outer {",
	}
}

func cLanguage() *Language {
	l := cppLanguage()
	l.grammar = c.GetLanguage
	return l
}

// cDefine leaves out an include guard.
func cDefine(r *reader, n syntax.Node) {
	name := n.Field("name").Text()
	before := strings.TrimSpace(r.written[:n.Start()])
	if n.Field("value").Exists() || !strings.HasSuffix(before, "ifndef "+name) {
		r.declare(n, constant, name)
	}
}

// cType takes the name of a type that has no tag from its typedef.
func cType(r *reader, n syntax.Node) {
	if !n.Field("body").Exists() {
		return
	}
	receiver, name := cName(n.Field("name"))
	if typedef := n.Parent(); name == "" && typedef.Is("type_definition") {
		_, name = cName(cDeclared(typedef.Field("declarator")).name)
	}
	d := r.define(n, cTypes[n.Kind()], name)
	d.Receiver = receiver
	if !n.Field("name").Exists() {
		d.Signature = "typedef " + d.Signature + " {…} " + name
	}
}

func cTypedef(r *reader, n syntax.Node) {
	shape := n.Field("type")
	body, tag := shape.Field("body"), shape.Field("name").Text()
	for declarator := range n.Fields("declarator") {
		name := cDeclared(declarator).name.Text()
		if !body.Exists() {
			r.declare(n, alias, name)
		} else if name != tag && (tag != "" || declarator != n.Field("declarator")) {
			d := r.declare(n, alias, name)
			d.Signature = r.signature(n, body, alias) + " {…} " + declarator.Text()
		}
	}
}

// declared is what a declarator declares.
type declared struct {
	name syntax.Node
	// parameters exist for a function, and not for a pointer to one.
	parameters syntax.Node
}

func cDeclared(n syntax.Node) (d declared) {
	for strings.HasSuffix(n.Kind(), "declarator") {
		if n.Is("function_declarator") {
			d.parameters = n.Field("parameters")
		} else if n.Is("pointer_declarator") {
			d.parameters = syntax.Node{}
		}
		n = cmp.Or(n.Field("declarator"), n.LastNamed())
	}
	if d.name = n; !d.parameters.Exists() {
		d.parameters = n.Find("operator_cast").Find("parameter_list")
	}
	return d
}

// cName splits "a::B<T>::c" into "a.B" and "c".
func cName(n syntax.Node) (receiver, name string) {
	for ; n.Is("qualified_identifier"); n = n.Field("name") {
		owner := n.Field("scope")
		receiver += "." + cmp.Or(owner.Field("name"), owner).Text()
	}
	switch n.Kind() {
	case "template_type", "template_function", "template_method":
		name = n.Field("name").Text()
	case "operator_cast":
		name, _, _ = strings.Cut(n.Text(), "(")
	default:
		name = n.Text()
	}
	return strings.Trim(receiver, "."), outline.OneLine(name, longestName)
}

func cFunction(r *reader, n syntax.Node) {
	declarator := n.Field("declarator")
	what := cDeclared(declarator)
	receiver, name := cName(what.name)
	switch {
	case r.scope().local, !what.parameters.Exists() && !declarator.Is("parenthesized_declarator"):
		return // a macro that takes a block
	case n.HasError() && n.Field("type").Field("body").Exists():
		return // a class that an error closed early, and one of its methods
	case isUpperCase(name) && !n.Field("type").Exists() && (r.scope().owner == nil || r.scope().owner.Name != name) && receiver == "":
		receiver, name = cNamedByMacro(name, what.parameters)
	}
	d := r.define(n, function, name)
	if d.Receiver = receiver; receiver != "" {
		d.Kind = method
	}
	if initializers := n.Child("field_initializer_list"); initializers.Exists() {
		d.Signature = r.signature(r.withWrappers(n), initializers, function)
	}
}

// cNamedByMacro reads "TEST(Suite, Case) {" as the function Suite.Case.
func cNamedByMacro(macroName string, arguments syntax.Node) (receiver, name string) {
	var names []string
	for argument := range arguments.Children() {
		if argument.First().Is("type_identifier", "identifier") && !argument.First().Next().Exists() || argument.Is("identifier") {
			names = append(names, argument.Text())
		}
	}
	switch len(names) {
	case 0:
		return "", macroName
	case 2:
		return names[0], names[1]
	}
	return "", names[0]
}

func cDeclaration(r *reader, n syntax.Node) {
	if r.scope().local || n.Parent().Is("friend_declaration") {
		return
	}
	for declarator := range n.Fields("declarator") {
		what := cDeclared(declarator)
		receiver, name := cName(what.name)
		if what.parameters.Exists() {
			if n.Field("type").Exists() || !isUpperCase(name) || r.scope().owner != nil && r.scope().owner.Name == name {
				r.declare(n, function, name).Receiver = receiver
			}
			continue
		}
		kind, qualifier := variable, n.Child("type_qualifier").Text()
		if qualifier == "constexpr" || qualifier == "const" && declarator.Is("init_declarator") {
			kind = constant
		}
		d := r.declare(n, kind, name)
		d.Receiver, d.Declaration = receiver, n.Child("storage_class_specifier").Text() == "extern"
	}
}

// cppNamespace joins namespaces that are opened one directly inside another.
func cppNamespace(r *reader, n syntax.Node) {
	if r.Package != "" {
		return
	}
	var names []string
	for ; n.Is("namespace_definition") && n.Field("name").Exists(); n = soleChild(n.Field("body")) {
		names = append(names, n.Field("name").Text())
	}
	r.Package = strings.Join(names, "::")
}

func soleChild(n syntax.Node) (sole syntax.Node) {
	for child := range n.Children() {
		if child.Is("comment") {
			continue
		}
		if sole.Exists() {
			return syntax.Node{}
		}
		sole = child
	}
	return sole
}

func cppUsing(r *reader, n syntax.Node) {
	if path := n.LastNamed().Text(); n.Child("namespace").Exists() {
		r.addImport(n, record.Import{Module: path, All: true})
	} else if r.scope().owner == nil {
		r.addImport(n, importOf(strings.TrimPrefix(path, "::"), "::", ""))
	}
}
