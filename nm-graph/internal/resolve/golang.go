package resolve

import (
	"cmp"
	"go/token"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/facts"
)

var _ = register(goFamily, "go")

func goFamily() *family {
	return &family{
		realm: "go", keys: goKeys, imported: goImported, lookup: lookupGo, inside: insideGo,
		variants: true, structural: true, converts: true,
	}
}

// goKeys puts a file's names in its package and, unless it is a test or a program,
// among those that importing its folder means.
func goKeys(f *file) []facts.Key {
	keys := append(requiredKeys(f), topLevelKeys(f, goPackageKey(f))...)
	if f.Package != "main" && !strings.HasSuffix(f.Path, "_test.go") {
		keys = append(keys, goImportKey(f.dir))
	}
	return keys
}

func goPackageKey(f *file) facts.Key { return facts.KeyOf("go package", f.dir, f.Package) }

func goImportKey(dir string) facts.Key { return facts.KeyOf("go import", dir) }

func goImported(r *Resolver, f *file, one *facts.Import) (needed []*symbol) {
	first := r.findGo(f.dir, one.Module)
	if first == nil || one.Alias != "_" {
		return []*symbol{first.root()}
	}
	for _, path := range r.group(goImportKey(first.dir)) { // imported for its effects, so every file counts
		needed = append(needed, r.load(path).root())
	}
	return needed
}

func lookupGo(r *Resolver, module *symbol, name string) value {
	f := module.file
	if own := r.inGoPackage(f, f, name); own.exists() {
		return own
	}
	for position, one := range f.Imports {
		switch first := r.findGo(f.dir, one.Module); {
		case first == nil:
		case one.All:
			if v := r.inGoPackage(f, first, name); v.exists() && token.IsExported(name) {
				return v.because(byWildcard).via(position)
			}
		case cmp.Or(one.Alias, first.Package) == name:
			return value{sort: namespace, symbol: first.root(), evidence: byImport}.via(position)
		}
	}
	return value{}
}

func insideGo(r *Resolver, from *file, container value, name string) value {
	if container.symbol == nil {
		return value{}
	}
	return r.inGoPackage(from, container.symbol.file, name)
}

// inGoPackage finds a name in the package of a file. Only tests see what the tests of their folder define.
func (r *Resolver) inGoPackage(from, member *file, name string) value {
	seesTests := strings.HasSuffix(from.Path, "_test.go") && from.dir == member.dir
	candidates := r.search(goPackageKey(member).With(name), name, func(s *symbol) bool {
		return isTopLevel(s) && (seesTests || !strings.HasSuffix(s.file.Path, "_test.go"))
	})
	return found(byPackage, candidates...)
}

// findGo returns the file that stands for an imported package: the one named
// after it, or else its first.
func (r *Resolver) findGo(dir, spec string) *file {
	return r.modules.get(r, importSite{"go", dir, spec}, func() *file {
		folder, found := r.goFolder(dir, spec)
		if !found {
			return nil
		}
		paths := r.group(goImportKey(folder))
		if len(paths) == 0 {
			return nil
		}
		named := slices.Index(paths, path.Join(folder, r.load(paths[0]).Package+".go"))
		return r.load(paths[max(named, 0)])
	})
}

// goFolder places an import path in the module with the longest matching path, or else in vendor.
func (r *Resolver) goFolder(dir, spec string) (folder string, found bool) {
	modules := r.manifests.GoModules(dir)
	if len(modules) == 0 {
		return "", false
	}
	folder, longest := r.manifests.Join(modules[0].Dir, "vendor", spec), 0
	for _, module := range modules {
		if rest, ok := strings.CutPrefix(spec+"/", module.Path+"/"); ok && len(module.Path) > longest {
			folder, longest = r.manifests.Join(module.Dir, rest), len(module.Path)
		}
	}
	return folder, true
}
