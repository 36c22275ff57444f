package resolve

import (
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/facts"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/schema/record"
)

// In these languages a file declares its package or namespace, and an import
// names a symbol whatever file holds it. Names are compared with dots between parts.

func dotted(parts ...string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Trim(strings.ReplaceAll(strings.Join(parts, "."), `\`, "."), ".")
}

var _ = register(elixirFamily, "elixir")

func elixirFamily() *family {
	f := namespaceFamily("elixir")
	f.overloads = true
	return f
}

func namespaceFamily(realm string) *family {
	return &family{
		realm: realm, keys: namespaceKeys,
		imported: func(r *Resolver, f *file, one *facts.Import) []*symbol { return namespaces{r, f}.dependencies(one) },
		lookup: func(r *Resolver, module *symbol, name string) value {
			return namespaces{r, module.file}.lookup(module, name)
		},
		inside: func(r *Resolver, from *file, container value, name string) value {
			if container.sort == named {
				container.name = fullName(container.candidates[0])
			}
			return namespaces{r, from}.find(container.name, name)
		},
	}
}

// isBlock reports whether a symbol is a namespace's own block, which many files may have.
func isBlock(s *symbol) bool {
	return s.Kind == record.KindModule && (s.file.Language == "csharp" || s.file.Language == "php")
}

// fullName returns the name of a symbol with that of its namespace.
func fullName(s *symbol) string {
	if s.full != "" {
		return s.full
	}
	top := s
	for !top.isFile() && !top.parent.isFile() {
		top = top.parent
	}
	if isBlock(top) {
		s.full = dotted(s.qualified())
	} else {
		s.full = dotted(s.file.Package, s.qualified())
	}
	return s.full
}

// inNamespace reports whether a symbol is inside nothing but modules.
func inNamespace(s *symbol) bool {
	for outer := s.parent; outer != nil; outer = outer.parent {
		if !outer.isModule() && !(outer.isExtension() && s.isModule()) { // as in "defmodule Shop.Tax"
			return false
		}
	}
	return !s.isFile() && !s.isExtension() && !s.Local && !isBlock(s)
}

// definedKey finds the files that define a full name.
func definedKey(f *file, full string) facts.Key { return facts.KeyOf("defined", f.family.realm, full) }

// namespaceKey finds the files that define anything within a namespace, however deep.
func namespaceKey(f *file, full string) facts.Key {
	return facts.KeyOf("namespace", f.family.realm, full)
}

func namespaceKeys(f *file) (keys []facts.Key) {
	for i := range f.symbols {
		if s := &f.symbols[i]; inNamespace(s) {
			full := fullName(s)
			keys = append(keys, definedKey(f, full))
			for full, _ = outline.SplitLast(full, "."); full != ""; full, _ = outline.SplitLast(full, ".") {
				keys = append(keys, namespaceKey(f, full))
			}
		}
	}
	return keys
}

// namespaces is the project's namespaces as one file sees them.
type namespaces struct {
	*Resolver
	from *file
}

// defined returns the symbols of a name in a namespace.
func (n namespaces) defined(container, name string) []*symbol {
	full := dotted(container, name)
	return n.closest(n.search(definedKey(n.from, full), name, func(s *symbol) bool { return inNamespace(s) && fullName(s) == full }))
}

// find returns a symbol in a namespace, or else a namespace within it.
func (n namespaces) find(container, name string) value {
	if symbols := n.defined(container, name); symbols != nil {
		return found(byPackage, symbols...)
	}
	if full := dotted(container, name); n.exists(namespaceKey(n.from, full)) {
		return value{sort: namespace, name: full, evidence: byPackage}
	}
	return value{}
}

// lookup tries the imports by name, the module's own namespace, and then the wildcards.
func (n namespaces) lookup(module *symbol, name string) value {
	own := fullName(module)
	for i := range n.from.Imports {
		if v := n.byName(own, &n.from.Imports[i], name); v.exists() {
			return v.because(byImport)
		}
	}
	for _, container := range n.around(own) {
		if v := n.implicit(container, name); v.exists() {
			return v
		}
	}
	if !module.isFile() {
		return value{}
	}
	var v value
	for position, one := range n.from.Imports {
		if one.All && one.Alias == "" {
			v = better(v, n.within(n.absolute(n.importScope(&one), one.Module), name).because(byWildcard).via(position))
		}
	}
	if top := n.find("", name); !v.exists() && (top.sort == namespace || n.from.family.realm != "jvm") {
		return top
	}
	return v
}

// around lists the namespaces whose names are in scope without an import, innermost first.
func (n namespaces) around(own string) []string {
	all := []string{own}
	for own != "" && (n.from.Language == "csharp" || n.from.Language == "scala") {
		if own, _ = outline.SplitLast(own, "."); own != "" {
			all = append(all, own)
		}
	}
	return all
}

// implicit looks in a namespace that the file is in. Having no namespace is no
// bond between files, so then only the same folder counts.
func (n namespaces) implicit(container, name string) value {
	v := n.find(container, name)
	if v.sort != named {
		if n.from.Language == "java" || n.from.Language == "kotlin" {
			return value{}
		}
		return v
	}
	return found(byPackage, without(v.candidates, func(s *symbol) bool {
		return container == "" && s.file.dir != n.from.dir || s.file.Test && !n.from.Test
	})...)
}

// byName returns what an import binds to a name, if it binds it.
func (n namespaces) byName(own string, one *facts.Import, name string) value {
	for _, imported := range one.Names {
		if localName(imported) == name {
			return n.absolute(own, dotted(one.Module, imported.Name)).or(outsideValue)
		}
	}
	if _, last := outline.SplitLast(dotted(one.Module), "."); len(one.Names) == 0 && (one.Alias == name || one.Alias == "" && !one.All && last == name) {
		return n.absolute(own, one.Module).or(outsideValue)
	}
	return value{}
}

// absolute finds an imported name, which in C# and Scala may also start in an enclosing namespace.
func (n namespaces) absolute(own, written string) value {
	full := dotted(strings.TrimPrefix(strings.TrimPrefix(written, "_root_."), "global::"))
	v := n.qualified(full)
	if n.from.Language == "csharp" || n.from.Language == "scala" {
		for _, container := range n.around(own) {
			if !v.exists() {
				v = n.qualified(dotted(container, full))
			}
		}
	}
	return v
}

func (n namespaces) qualified(full string) value {
	container, name := outline.SplitLast(full, ".")
	if v := n.find(container, name); v.exists() || container == "" {
		return v
	}
	if outer := n.qualified(container); outer.sort == named {
		return n.within(outer, name)
	}
	return value{}
}

// within finds a symbol in a namespace, or a static member of a type.
func (n namespaces) within(container value, name string) value {
	if container.sort == namespace {
		return found(byImport, n.defined(container.name, name)...)
	}
	container.candidates = preferring(container.candidates, isSingleton)
	if v := n.ownMember(n.from.root(), container, name); v.sort == named {
		return v
	}
	return value{}
}

func (n namespaces) importScope(one *facts.Import) string { return fullName(n.from.module(one.Scope)) }

func (n namespaces) dependencies(one *facts.Import) (needed []*symbol) {
	if n.from.Language == "php" && strings.HasSuffix(one.Module, ".php") {
		return []*symbol{n.file(n.manifests.Join(n.from.dir, one.Module)).root()}
	}
	names := one.Names
	if len(names) == 0 || one.All {
		names = append(slices.Clone(names), record.ImportedName{})
	}
	for _, name := range names {
		v := n.absolute(n.importScope(one), dotted(one.Module, name.Name))
		if !v.exists() && name.Name != "" && n.from.family.implicitThis { // a member that is not a symbol
			v = n.absolute(n.importScope(one), one.Module)
		}
		if s := choose(preferring(v.candidates, isType)); s != nil {
			needed = addNew(needed, s.file.root(), s)
		}
	}
	return needed
}

// closest picks, from copies of one name in several subprojects, the ones in the importer's.
func (n namespaces) closest(candidates []*symbol) []*symbol {
	if len(candidates) < 2 || choose(candidates) != nil {
		return candidates
	}
	for dir := range upward(n.from.dir) {
		if n.isSubproject(dir) {
			return preferring(candidates, func(s *symbol) bool { return strings.HasPrefix(s.file.Path, dir+"/") })
		}
	}
	return candidates
}

func (n namespaces) isSubproject(dir string) bool {
	return slices.ContainsFunc([]string{"pom.xml", "build.gradle", "build.gradle.kts", "composer.json", "mix.exs"}, func(name string) bool {
		return n.file(path.Join(dir, name)) != nil
	})
}
