package language

import (
	"cmp"

	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

func jsImport(r *reader, n syntax.Node) {
	if required := n.Child("import_require_clause"); required.Exists() {
		r.addImport(n, record.Import{Module: unquote(required.Field("source")), Alias: required.FirstNamed().Text()})
		return
	}
	imported := record.Import{Module: unquote(n.Field("source"))}
	for part := range n.Child("import_clause").Children() {
		switch part.Kind() {
		case "identifier":
			imported.Names = append(imported.Names, record.ImportedName{Name: "default", Alias: part.Text()})
		case "namespace_import":
			imported.Alias = part.FirstNamed().Text()
		case "named_imports":
			imported.Names = append(imported.Names, jsSpecifiers(part)...)
		}
	}
	r.addImport(n, imported)
}

func jsExport(r *reader, n syntax.Node) {
	jsDefault(r, n, n.Field("value"))
	r.addImport(n, record.Import{
		Module:   unquote(n.Field("source")),
		Alias:    n.Child("namespace_export").FirstNamed().Text(),
		Names:    jsSpecifiers(n.Child("export_clause")),
		All:      n.Child("*").Exists(),
		Reexport: true,
	})
}

func jsSpecifiers(list syntax.Node) (names []record.ImportedName) {
	for specifier := range list.Children() {
		if name := specifier.Field("name"); name.Exists() {
			names = append(names, record.ImportedName{Name: unquote(name), Alias: specifier.Field("alias").Text()})
		}
	}
	return names
}

// jsRequired returns the module of "require(...)" or "import(...)".
func jsRequired(call syntax.Node) string {
	if call.Is("await_expression") {
		call = call.FirstNamed()
	}
	if !oneOf(call.Field("function").Text(), "require", "import") {
		return ""
	}
	if path := call.Field("arguments").FirstNamed(); path.Is("string") {
		return unquote(path)
	}
	return ""
}

func jsRequire(r *reader, n syntax.Node) {
	imported := record.Import{Module: jsRequired(n)}
	if imported.Module == "" {
		return
	}
	use := n.Parent()
	if use.Is("await_expression") {
		use = use.Parent()
	}
	switch bound := use.Field("name"); {
	case use.Is("member_expression"):
		imported.Names = []record.ImportedName{{Name: use.Field("property").Text()}}
		if local := use.Parent().Field("name"); local.Is("identifier") && local.Text() != imported.Names[0].Name {
			imported.Names[0].Alias = local.Text()
		}
	case use.Field("left").Text() == "module.exports":
		imported.All, imported.Reexport = true, true
	case bound.Is("identifier"):
		imported.Alias = bound.Text()
	case bound.Is("object_pattern"):
		for part := range bound.Children() {
			if name := cmp.Or(part.Field("key"), part.Field("left"), part); name.Leaf() && !name.Is("comment") {
				imported.Names = append(imported.Names, record.ImportedName{Name: name.Text(), Alias: part.Field("value").Text()})
			}
		}
	}
	r.addImport(n, imported)
}
