package resolve

import (
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/facts"
)

const pythonInit = "__init__.py"

func pythonModules() moduleSystem {
	return moduleSystem{find: findPython, submodule: pythonSubmodule, wildcardsPassOn: true}
}

func pythonSubmodule(spec, name string) string {
	if spec == "" || strings.HasSuffix(spec, ".") {
		return spec + name
	}
	return spec + "." + name
}

// isFacade reports whether the file imports names in order to offer them.
func (f *file) isFacade() bool { return strings.HasPrefix(path.Base(f.Path), "__init__.") }

func pythonKeys(outline *facts.Outline) []facts.Key {
	if path.Base(outline.Path) != pythonInit {
		return nil
	}
	return []facts.Key{pythonPackageKey(path.Base(path.Dir(outline.Path)))}
}

func pythonPackageKey(name string) facts.Key { return facts.KeyOf("python", name) }

func findPython(r *Resolver, from target, spec string) target {
	dir := from.file.dir
	return r.modules.get(r, importSite{"python", dir, spec}, func() target {
		dotted := strings.TrimLeft(spec, ".")
		relative := strings.ReplaceAll(dotted, ".", "/")
		if dots := len(spec) - len(dotted); dots > 0 {
			return target{file: r.pythonFile(r.manifests.Join(dir, strings.Repeat("../", dots-1)), relative)}
		}
		for _, root := range r.pythonRoots(dir) {
			if f := r.pythonFile(root, relative); f != nil {
				return target{file: f}
			}
		}
		return target{file: r.pythonDistribution(relative)}
	})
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
		if r.load(init).Test || r.manifests.Exists(path.Join(root, pythonInit)) {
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
