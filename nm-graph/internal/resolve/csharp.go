package resolve

import (
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/record"
)

var _ = register(csharpFamily, "csharp")

func csharpFamily() *family {
	f := namespaceFamily("csharp")
	f.implicitThis, f.overloads, f.reopens, f.constructs, f.loopsOverPairs = true, true, true, true, true
	f.among, f.overload, f.overrides = amongArities, byArgumentTypes, sameParameters
	f.keys, f.missing, f.provesOverloads = csharpKeys, extensionMethod, true
	own := f.lookup
	f.lookup = func(r *Resolver, module *symbol, name string) value {
		if v := own(r, module, name); v.exists() {
			return v
		}
		return throughGlobalUsings(r, module.file, name)
	}
	return f
}

func extensionKey(name string) facts.Key { return facts.KeyOf("extension method", name) }

// globalUsingsKey finds the files whose usings hold throughout a folder.
func globalUsingsKey(dir string) facts.Key { return facts.KeyOf("global usings", dir) }

func csharpKeys(f *file) []facts.Key {
	keys := namespaceKeys(f)
	for _, s := range f.named[access.Extends] {
		keys = append(keys, extensionKey(s.parent.Name))
	}
	if slices.ContainsFunc(f.Imports, func(one facts.Import) bool { return one.Reexport }) {
		dir := f.dir
		if path.Base(dir) == "Properties" {
			dir = path.Dir(dir)
		}
		keys = append(keys, globalUsingsKey(dir))
	}
	return keys
}

func globalUsings(r *Resolver, f *file) (usings []facts.Import) {
	for dir := range upward(f.dir) {
		for _, holder := range r.group(globalUsingsKey(dir)) {
			for _, one := range r.imports(r.load(holder)) {
				if one.Reexport {
					usings = append(usings, one)
				}
			}
		}
	}
	return usings
}

func throughGlobalUsings(r *Resolver, f *file, name string) (v value) {
	n := namespaces{r, f}
	for _, one := range globalUsings(r, f) {
		if one.All {
			v = better(v, n.within(n.absolute("", one.Module), name).because(byWildcard))
		} else {
			v = better(v, n.byName("", &one, name).because(byImport))
		}
	}
	return v
}

// amongArities tells types and methods of one name apart by how many type parameters they have.
func amongArities(candidates []*symbol, _ want, arity int) []*symbol {
	return without(candidates, func(s *symbol) bool {
		if !isCallable(s) || len(s.Parameters) == 0 {
			return isType(s) && s.Takes != arity && s.Kind != record.KindType || isCallable(s) && arity > 0
		}
		own, _ := access.Step(s.Parameters[len(s.Parameters)-1]).Number(access.Arity)
		mayInfer := slices.ContainsFunc(s.Parameters, func(p access.Path) bool { return strings.Contains(string(p), string(access.Unknown)) })
		return own != arity && (arity > 0 || !mayInfer)
	})
}

// extensionMethod finds those in scope that extend the receiver's type. How a
// library's types descend from each other is not known, so there the names must be the same.
func extensionMethod(r *Resolver, at *symbol, receiver value, name string) value {
	if !r.exists(extensionKey(name)) {
		return value{}
	}
	n := namespaces{r, at.file}
	open := n.around(at.file.Package)
	for _, one := range append(globalUsings(r, at.file), at.file.Imports...) {
		if one.All {
			open = append(open, one.Module)
		}
	}
	methods := r.search(extensionKey(name), name, func(s *symbol) bool {
		return len(r.child(s, access.Extends)) > 0 && len(s.Parameters) > 0 &&
			(s.file.Package == "" || slices.Contains(open, s.file.Package) || slices.Contains(open, fullName(s.parent)))
	})
	if methods == nil {
		return value{}
	}
	v := found(byType, without(methods, func(s *symbol) bool {
		extended := r.typeNamed(place{symbol: s}, s.Parameters[0])
		return isContainer(extended) || r.fit(receiver, extended) < fitsAsSubtype
	})...)
	v.bound = true
	return v.or(unknownValue)
}
