package routes

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/syntax"
)

// load follows a file's top level, once.
func (p *program) load(f *file) {
	if f.scope != nil {
		return
	}
	outer, depth := p.test, p.depth
	defer func() { p.test, p.depth = outer, depth }()
	if p.test, p.depth = nil, 0; f.isTest {
		p.test = &test{file: f}
	}
	if f.family == golang {
		p.loadPackage(path.Dir(f.path), f.isTest)
		return
	}
	f.scope = &scope{names: map[string]*value{}, file: f}
	if f.family == javascript {
		module := object()
		module.fields["exports"] = object()
		f.scope.names["module"], f.scope.names["exports"] = module, module.fields["exports"]
	}
	p.bounded(f, func() { p.evaluate(p.parse(f), f.scope) })
}

// loadPackage reads a Go package, or its tests, whose files share their names but not their imports.
func (p *program) loadPackage(dir string, tests bool) *scope {
	key := goPackage{dir, tests}
	if shared := p.packages[key]; shared != nil {
		return shared
	}
	shared := &scope{names: map[string]*value{}}
	if p.packages[key] = shared; tests {
		shared.outer = p.loadPackage(dir, false)
	}
	roots := make([]syntax.Node, len(p.goFiles[key]))
	for i, f := range p.goFiles[key] {
		f.scope, roots[i] = &scope{names: map[string]*value{}, outer: shared, file: f}, p.parse(f)
		for n := range roots[i].Children() {
			switch name := n.Field("name").Text(); n.Kind() {
			case "import_declaration":
				p.evaluate(n, f.scope)
			case "function_declaration":
				shared.names[name] = p.define(n, f.scope)
			case "method_declaration":
				p.declareMethod(n, f.scope)
			}
		}
	}
	for _, kind := range []string{"const_declaration", "var_declaration"} {
		for i, f := range p.goFiles[key] {
			for n := range roots[i].Children() {
				if n.Is(kind) {
					p.evaluate(n, &scope{names: shared.names, outer: f.scope, file: f})
				}
			}
		}
	}
	return shared
}

// declareMethod also files a method under its bare name, unless two have it: types are not followed.
func (p *program) declareMethod(n syntax.Node, s *scope) {
	name, method := n.Field("name").Text(), p.define(n, s)
	p.instance(n.Field("receiver").FirstNamed().Field("type"), s).fields[name] = method
	if _, taken := p.methods[name]; taken || methodOf(name) != "" {
		method = nil
	}
	p.methods[name] = method
}

// external notes an import from outside the project.
func (p *program) external(from *file, module string) *value {
	from.usesDatabase = from.usesDatabase || within(module, databases)
	from.fakesDatabase = from.fakesDatabase || within(module, inMemory)
	return &value{origin: module}
}

// internal notes an import of one of the project's files.
func (p *program) internal(from, f *file) {
	if !slices.Contains(from.imports, f) {
		from.imports = append(from.imports, f)
	}
	p.load(f)
}

func (p *program) javascriptFile(from *file, spec string) *file {
	dir := path.Dir(from.path)
	bases := []string{path.Join(dir, spec)}
	if !strings.HasPrefix(spec, ".") {
		bases = p.manifests.Aliases(dir, spec, func(string) (string, string, bool) { return "", "", false })
	}
	for _, base := range bases {
		for _, stem := range []string{base, strings.TrimSuffix(base, ".js"), path.Join(base, "index")} {
			for _, extension := range []string{"", ".js", ".ts", ".mjs", ".cjs", ".mts", ".jsx", ".tsx"} {
				if f := p.byPath[stem+extension]; f != nil && f.family == javascript {
					return f
				}
			}
		}
	}
	return nil
}

func (p *program) javascriptModule(from *file, spec string) *value {
	if f := p.javascriptFile(from, spec); f != nil {
		p.internal(from, f)
		return f.exports()
	}
	// An alias that only the test runner knows, such as "@/db".
	from.usesDatabase = from.usesDatabase || within(spec, []string{"@", "~"}) && isStore(spec)
	return p.external(from, spec)
}

func (f *file) exports() *value { return f.scope.names["module"].known().fields["exports"] }

// pythonModule looks for a module from each folder above the file that is no package, and then from its own.
func (p *program) pythonModule(from *file, name string) *value {
	if slices.ContainsFunc(frameworks, func(f framework) bool { return f.module == name }) {
		return p.external(from, name) // even in the framework's own repository
	}
	relative := strings.TrimLeft(name, ".")
	below := strings.ReplaceAll(relative, ".", "/")
	var roots []string
	if dots := len(name) - len(relative); dots > 0 {
		roots = []string{path.Join(path.Dir(from.path), strings.Repeat("../", dots-1))}
	}
	for dir := from.path; name == relative && dir != "." && dir != "/"; {
		if dir = path.Dir(dir); dir == "." || p.byPath[dir+"/__init__.py"] == nil {
			roots = append(roots, dir, path.Join(dir, "src"))
		}
	}
	for _, root := range roots {
		base := path.Join(root, below)
		if f := cmp.Or(p.byPath[path.Join(base, "__init__.py")], p.byPath[base+".py"]); f != nil {
			p.internal(from, f)
			return &value{fields: f.scope.names, unit: f}
		}
		if p.pythonFolders[base] {
			return &value{unit: &file{path: base + "/__init__.py"}}
		}
	}
	if name != relative {
		return nil
	}
	return p.external(from, name)
}

func (p *program) importNames(n syntax.Node, s *scope) {
	switch s.file.family {
	case golang:
		p.importGo(n, s)
	case python:
		p.importPython(n, s)
	default:
		p.importJavaScript(n, s)
	}
}

func (p *program) importGo(n syntax.Node, s *scope) {
	module := majorVersion().ReplaceAllString(p.evaluate(n.Field("path"), s).String(), "")
	name := cmp.Or(n.Field("name").Text(), path.Base(module))
	s.names[name] = p.external(s.file, module)
	for _, prefix := range slices.Sorted(maps.Keys(p.goModules)) {
		rest, found := strings.CutPrefix(module+"/", prefix+"/")
		dir := path.Join(p.goModules[prefix], rest)
		if files := p.goFiles[goPackage{dir, false}]; found && len(files) > 0 {
			s.names[name] = &value{fields: p.loadPackage(dir, false).names}
			s.file.imports = append(s.file.imports, files...)
		}
	}
}

func (p *program) importPython(n syntax.Node, s *scope) {
	var module *value
	if n.Is("import_from_statement") {
		module = p.pythonModule(s.file, n.Field("module_name").Text())
	}
	if n.Child("wildcard_import").Exists() {
		maps.Copy(s.names, module.known().fields)
	}
	for imported := range n.Fields("name") {
		name, alias := cmp.Or(imported.Field("name").Text(), imported.Text()), imported.Field("alias").Text()
		if n.Is("import_from_statement") {
			s.names[cmp.Or(alias, name)] = p.member(module, name, s)
			s.file.usesDatabase = s.file.usesDatabase || s.file.isTest && name == "db"
		} else if whole := p.pythonModule(s.file, name); alias != "" {
			s.names[alias] = whole
		} else {
			top, _, _ := strings.Cut(name, ".")
			s.names[top] = p.pythonModule(s.file, top)
		}
	}
}

func (p *program) importJavaScript(n syntax.Node, s *scope) {
	if n.Child("type").Exists() {
		return
	}
	module := p.javascriptModule(s.file, p.evaluate(n.Find("string"), s).String())
	for part := range n.Child("import_clause", "import_require_clause").Walk() {
		switch {
		case part.Is("import_specifier"):
			name := part.Field("name").Text()
			s.names[cmp.Or(part.Field("alias").Text(), name)] = p.member(module, name, s)
		case part.Is("identifier") && part.Parent().Is("import_clause"):
			s.names[part.Text()] = cmp.Or(module.known().fields["default"], module)
		case part.Is("identifier") && !part.Parent().Is("import_specifier"):
			s.names[part.Text()] = module
		}
	}
}

func (p *program) export(n syntax.Node, s *scope) {
	exported, declaration := s.file.exports().known().fields, n.Field("declaration")
	if exported == nil {
		return
	}
	p.evaluate(declaration, s)
	from := &value{fields: s.names}
	if source := n.Field("source"); source.Exists() {
		from = p.javascriptModule(s.file, p.evaluate(source, s).String())
	}
	switch name := declaration.Field("name").Text(); {
	case n.Child("default").Exists():
		exported["default"] = cmp.Or(p.evaluate(n.Field("value"), s), s.names[name])
	case n.Child("*").Exists():
		maps.Copy(exported, from.known().fields)
	case name != "":
		exported[name] = s.names[name]
	}
	for _, part := range slices.AppendSeq(slices.Collect(declaration.Children()), n.Child("export_clause").Children()) {
		if name := part.Field("name").Text(); part.Is("variable_declarator", "export_specifier") {
			exported[cmp.Or(part.Field("alias").Text(), name)] = p.member(from, name, s)
		}
	}
}
