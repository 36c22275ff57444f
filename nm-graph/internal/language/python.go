package language

import (
	"strings"

	"github.com/smacker/go-tree-sitter/python"

	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

func pythonLanguage() *Language {
	return &Language{
		grammar:     python.GetLanguage,
		definitions: kinds{"class_definition": class},
		hooks: hooks{
			"function_definition":   pythonFunction,
			"assignment":            pythonAssignment,
			"type_alias_statement":  func(r *reader, n syntax.Node) { r.declare(n, alias, n.Find("identifier").Text()) },
			"expression_statement":  pythonDocstring,
			"if_statement":          pythonMainBlock,
			"import_statement":      pythonImport,
			"import_from_statement": pythonImportFrom,
		},
		wrappers:      []string{"decorated_definition"},
		attributes:    []string{"decorator"},
		closures:      []string{"lambda", "for_statement", "while_statement"},
		indented:      true,
		alwaysDefined: true,
	}
}

func pythonFunction(r *reader, n syntax.Node) {
	d := r.define(n, function, n.Field("name").Text())
	for decorator := range r.attributesBefore(n) {
		d.Declaration = d.Declaration || strings.HasSuffix(decorator.Text(), "overload")
	}
}

func pythonAssignment(r *reader, n syntax.Node) {
	switch target, value := n.Field("left"), n.Field("right"); {
	case target.Is("identifier") && value.Is("lambda") && !r.scope().local:
		r.define(n, function, target.Text())
	case target.Is("identifier"):
		r.declare(n, variable, target.Text())
	case target.Is("pattern_list", "tuple_pattern"):
		for name := range target.Children() {
			if name.Is("identifier") {
				r.declare(n, variable, name.Text())
			}
		}
	case target.Field("object").Text() == "self" && r.scope().owner != nil && r.scope().owner.Name == "__init__":
		r.declareMember(n, target.Field("attribute").Text())
	}
}

// pythonDocstring gives a bare string to the definition that it opens, or the value just before it.
func pythonDocstring(r *reader, n syntax.Node) {
	if !n.First().Is("string") {
		return
	}
	doc := r.docstring(n, n.First().Child("string_content").Text())
	switch d := r.latest(); {
	case d == nil:
	case n.Parent().Parent() == r.scope().node && d == r.scope().owner && n.Parent().FirstNamed() == n,
		isValue(d.Kind) && d.Lines.Last()+1 == r.lines(n).First():
		d.document(doc)
	}
}

// pythonMainBlock treats the variables of a script's main block as local.
func pythonMainBlock(r *reader, n syntax.Node) {
	if n.Field("condition").First().Text() == "__name__" {
		r.enterClosure(n)
	}
}

func pythonImport(r *reader, n syntax.Node) {
	for name := range n.Fields("name") {
		imported := pythonName(name)
		r.addImport(n, record.Import{Module: imported.Name, Alias: imported.Alias})
	}
}

func pythonImportFrom(r *reader, n syntax.Node) {
	imported := record.Import{Module: n.Field("module_name").Text(), All: n.Child("wildcard_import").Exists()}
	for name := range n.Fields("name") {
		imported.Names = append(imported.Names, pythonName(name))
	}
	r.addImport(n, imported)
}

func pythonName(n syntax.Node) record.ImportedName {
	if n.Is("aliased_import") {
		return record.ImportedName{Name: n.Field("name").Text(), Alias: n.Field("alias").Text()}
	}
	return record.ImportedName{Name: n.Text()}
}
