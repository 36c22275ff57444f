package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/facts"
)

const pythonInit = "__init__.py"

var _ = register(pythonFamily, "python")

func pythonFamily() *family {
	modules := moduleSystem{find: findPython, submodule: pythonSubmodule, wildcardsPassOn: true}
	f := modules.family("python")
	f.keys, f.classScope, f.constructors = pythonKeys, true, []string{"__init__", "__new__"}
	f.lookup = func(r *Resolver, module *symbol, name string) value {
		return pythonTopPackage(r, module, name).or(modules.brought(r, module, name, true))
	}
	f.inside = func(r *Resolver, from *file, container value, name string) value {
		if container.sort == namespace {
			return pythonModule(r, cmp.Or(container.symbol, from.root()), dotted(container.name, name))
		}
		module := container.candidates[0]
		if v := modules.member(r, module, name); v.exists() || !strings.HasPrefix(path.Base(module.file.Path), "__init__.") {
			return v
		}
		return found(byImport, findPython(r, module, "."+name))
	}
	return f
}

// pythonTopPackage finds the "a" that "import a.b" binds.
func pythonTopPackage(r *Resolver, module *symbol, name string) value {
	for _, one := range module.file.Imports {
		if top, _, _ := strings.Cut(one.Module, "."); top == name && one.Alias == "" && one.Names == nil && !one.All {
			if findPython(r, module, one.Module) == nil {
				return outsideValue
			}
			return pythonModule(r, module, name)
		}
	}
	return value{}
}

// pythonModule takes a package without an "__init__.py" for a namespace.
func pythonModule(r *Resolver, from *symbol, spec string) value {
	return found(byImport, findPython(r, from, spec)).or(value{sort: namespace, symbol: from, name: spec, evidence: byImport})
}

func pythonSubmodule(spec, name string) string {
	if spec == "" || strings.HasSuffix(spec, ".") {
		return spec + name
	}
	return spec + "." + name
}

func pythonKeys(f *file) []facts.Key {
	if path.Base(f.Path) != pythonInit {
		return nil
	}
	return []facts.Key{pythonPackageKey(path.Base(path.Dir(f.Path)))}
}

func pythonPackageKey(name string) facts.Key { return facts.KeyOf("python", name) }

func findPython(r *Resolver, from *symbol, spec string) *symbol {
	dir := from.file.dir
	return r.modules.get(r, importSite{"python", dir, spec}, func() *file {
		dotted := strings.TrimLeft(spec, ".")
		relative := strings.ReplaceAll(dotted, ".", "/")
		if dots := len(spec) - len(dotted); dots > 0 {
			return r.pythonFile(r.manifests.Join(dir, strings.Repeat("../", dots-1)), relative)
		}
		for _, root := range r.pythonRoots(dir) {
			if f := r.pythonFile(root, relative); f != nil {
				return f
			}
		}
		return r.pythonDistribution(relative)
	}).root()
}

func (r *Resolver) pythonFile(root, relative string) *file {
	stem := r.manifests.Join(root, relative)
	init := path.Join(stem, pythonInit)
	if relative == "" {
		return r.file(init, init+"i")
	}
	return r.file(init, stem+".py", init+"i", stem+".pyi")
}

// pythonRoots lists the folders that absolute imports in dir may start from:
// each one above it that is not itself a package, and their src folders. Above
// the project, only the folder that holds its package counts.
func (r *Resolver) pythonRoots(dir string) (roots []string) {
	for at := range r.manifests.Upward(dir) {
		isPackage := r.manifests.Exists(path.Join(at, pythonInit))
		if !isPackage || at == "." && r.isPythonProject(at) {
			roots = append(roots, at, path.Join(at, "src"))
		}
		if !isPackage && (at == "." || strings.HasPrefix(at, "..")) {
			return roots
		}
	}
	return append(roots, "..") // the repository's top is itself a package
}

func (r *Resolver) isPythonProject(dir string) bool {
	return slices.ContainsFunc([]string{"pyproject.toml", "setup.py", "setup.cfg", "manage.py"}, func(name string) bool {
		return r.manifests.Exists(path.Join(dir, name))
	})
}

// pythonDistribution finds a module in the one installable project, anywhere in
// the tree, that has a top-level package of its name.
func (r *Resolver) pythonDistribution(relative string) *file {
	top, _, _ := strings.Cut(relative, "/")
	var roots []string
	for _, init := range r.group(pythonPackageKey(top)) {
		root := path.Dir(path.Dir(init))
		if r.file(init).Test || r.manifests.Exists(path.Join(root, pythonInit)) {
			continue
		}
		if r.isPythonProject(root) || slices.Contains([]string{"src", "lib", "python"}, path.Base(root)) && r.isPythonProject(path.Dir(root)) {
			roots = append(roots, root)
		}
	}
	if len(roots) != 1 {
		return nil
	}
	return r.pythonFile(roots[0], relative)
}
