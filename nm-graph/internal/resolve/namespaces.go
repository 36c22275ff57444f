package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/record"
)

// In these languages a file declares its package or namespace, and an import
// names a symbol whatever file holds it. Names are compared with dots between parts.

func dotted(parts ...string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Trim(strings.ReplaceAll(strings.Join(parts, "."), `\`, "."), ".")
}

func splitLast(name string) (container, last string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

// placeOf returns the namespace that holds a definition, and its name there.
// The name is empty for a namespace's own block, which many files may have.
func placeOf(outline *facts.Outline, definition *facts.Definition) (namespace, name string) {
	full := dotted(definition.Scope, definition.Name)
	isBlock := outline.Language == "csharp" || outline.Language == "php"
	if own := dotted(outline.Package); !isBlock || !strings.HasPrefix(full+".", own+".") || definition.Scope == "" {
		full = dotted(own, full)
	}
	if namespace, name = splitLast(full); isBlock && definition.Kind == record.KindModule {
		return namespace, ""
	}
	return namespace, name
}

// namespaceKey finds the files that define a name in a namespace, or any name
// when it is empty. The languages of the JVM see each other.
func namespaceKey(language, namespace, name string) facts.Key {
	if language == "kotlin" || language == "scala" {
		language = "java"
	}
	return facts.KeyOf("namespace", language, namespace, name)
}

func namespaceKeys(outline *facts.Outline) (keys []facts.Key) {
	for i := range outline.Definitions {
		if namespace, name := placeOf(outline, &outline.Definitions[i]); name != "" {
			keys = append(keys, namespaceKey(outline.Language, namespace, ""), namespaceKey(outline.Language, namespace, name))
		}
	}
	return keys
}

// namespaces is the project's namespaces as one file sees them.
type namespaces struct {
	*Resolver
	s *scope
	// own is the namespaces that the file is in, and outer those around them
	// whose names it also sees, innermost first.
	own, outer []string
}

func fillNamespaces(r *Resolver, s *scope) {
	n := namespaces{Resolver: r, s: s}
	n.locate()
	if s.file.Language == "scala" { // naming a package is not a use of its package object
		s.reserve(strings.Split(s.file.Package, ".")...)
		for _, one := range s.file.Imports {
			s.reserve(strings.Split(one.Module, ".")...)
		}
	}
	for _, namespace := range n.own {
		s.open(source{position: noImport, rank: rankPackage, evidence: byPackage, find: n.implicit(namespace)})
	}
	if len(n.outer) > 0 {
		s.open(source{position: noImport, rank: n.outerRank(), evidence: byPackage, find: n.inOuter})
	}
	for position, one := range s.file.Imports {
		if s.file.Language == "php" && strings.HasSuffix(one.Module, ".php") {
			s.dependOn(position, target{file: r.file(r.manifests.Join(s.file.dir, one.Module))})
		} else {
			n.addImport(position, one)
		}
	}
}

func (n *namespaces) locate() {
	f := n.s.file
	n.own = []string{dotted(f.Package)}
	for i := range f.Definitions {
		if namespace, name := placeOf(&f.Outline, &f.Definitions[i]); name != "" && f.Language == "csharp" && !slices.Contains(n.own, namespace) {
			n.own = append(n.own, namespace)
		}
	}
	for _, namespace := range n.own {
		for namespace != "" && (f.Language == "csharp" || f.Language == "scala") {
			if namespace, _ = splitLast(namespace); namespace != "" && !slices.Contains(n.outer, namespace) {
				n.outer = append(n.outer, namespace)
			}
		}
	}
}

// outerRank puts C#'s enclosing namespaces before its usings, and Scala's after its imports.
func (n namespaces) outerRank() rank {
	if n.s.file.Language == "csharp" {
		return rankEnclosing
	}
	return rankOuter
}

func (n namespaces) inOuter(name string) []target {
	for _, namespace := range n.outer {
		if found := n.contents(namespace)[name]; found != nil {
			return found
		}
	}
	return nil
}

// implicit looks in a namespace that the file is in. Having no namespace is no
// bond between files, so then only the same folder counts. Elixir's modules are
// global, and mentioned by their whole names.
func (n namespaces) implicit(namespace string) lookup {
	if n.s.file.Language == "elixir" {
		return n.elixirModule
	}
	members := n.contents(namespace)
	if namespace != "" {
		return inMap(members)
	}
	return func(name string) []target {
		return slices.DeleteFunc(slices.Clone(members[name]), func(t target) bool { return t.file.dir != n.s.file.dir })
	}
}

func (n namespaces) elixirModule(name string) []target {
	if first, rest, nested := strings.Cut(name, "."); nested {
		if alias := n.s.named[first].target; alias.definition != nil {
			name = dotted(alias.definition.Qualified(), rest)
		}
	}
	namespace, last := splitLast(name)
	return slices.DeleteFunc(slices.Clone(n.narrowed(namespace, last)[last]), func(t target) bool { return !t.isModule() })
}

func (n namespaces) contents(namespace string) map[string][]target { return n.narrowed(namespace, "") }

// narrowed is like contents, but reads, and so depends on, only the files that define a name.
func (n namespaces) narrowed(namespace, wanted string) map[string][]target {
	return n.members(namespaceKey(n.s.file.Language, namespace, wanted), func(f *file, definition *facts.Definition) string {
		if container, name := placeOf(&f.Outline, definition); container == namespace {
			return name
		}
		return ""
	})
}

func (n namespaces) addImport(position int, one facts.Import) {
	module := dotted(strings.TrimPrefix(strings.TrimPrefix(one.Module, "_root_."), "global::"))
	for _, name := range one.Names {
		n.importName(position, dotted(module, name.Name), name.Alias)
	}
	switch {
	case one.All && one.Alias == "":
		n.importSymbol(position, module)
		n.openNamespace(position, module, rankWildcard, byWildcard)
	case len(one.Names) == 0:
		n.importName(position, module, one.Alias)
	}
}

// importName binds a symbol, or else a namespace whose members are then written after it.
func (n namespaces) importName(position int, full, alias string) {
	_, last := splitLast(full)
	t := n.importSymbol(position, full)
	n.s.bind(position, cmp.Or(alias, last), t)
	if t.file == nil || t.isModule() {
		n.openNamespace(position, full, rankModule, byModule)
	}
}

// importSymbol depends on the symbol with a full name. For a static member or a
// nested class, that is the top-level type which holds it.
func (n namespaces) importSymbol(position int, full string) target {
	for _, name := range n.readings(full) {
		for exact := true; name != ""; exact = false {
			container, last := splitLast(name)
			if candidates := n.narrowed(container, last)[last]; candidates != nil && (exact || n.holdsMembers(candidates[0], container)) {
				t := choose(n.closest(candidates))
				n.s.dependOn(position, target{file: t.file})
				n.s.dependOn(position, t)
				return t
			}
			name = container
		}
	}
	return target{}
}

func (n namespaces) holdsMembers(t target, namespace string) bool {
	return t.isType() && namespace != "" && n.s.file.Language != "php" && n.s.file.Language != "elixir"
}

// closest picks, from copies of one name in several subprojects, the ones in the importer's.
func (n namespaces) closest(candidates []target) []target {
	if choose(candidates).file != nil {
		return candidates
	}
	for dir := range upward(n.s.file.dir) {
		if !n.isSubproject(dir) {
			continue
		}
		return slices.DeleteFunc(slices.Clone(candidates), func(t target) bool { return dir != "." && !strings.HasPrefix(t.file.Path, dir+"/") })
	}
	return candidates
}

func (n namespaces) isSubproject(dir string) bool {
	return slices.ContainsFunc([]string{"pom.xml", "build.gradle", "build.gradle.kts", "composer.json", "mix.exs"}, func(name string) bool {
		return n.file(path.Join(dir, name)) != nil
	})
}

func (n namespaces) openNamespace(position int, full string, rank rank, why evidence) {
	for _, namespace := range n.readings(full) {
		if members := n.contents(namespace); len(members) > 0 {
			n.s.open(source{position: position, rank: rank, evidence: why, find: inMap(members), spansFiles: true})
			return
		}
	}
}

// readings lists what an imported name may stand for: itself, and in C# and
// Scala the same inside each enclosing namespace.
func (n namespaces) readings(name string) []string {
	readings := []string{name}
	if language := n.s.file.Language; language == "csharp" || language == "scala" {
		for _, namespace := range slices.Concat(n.own, n.outer) {
			readings = append(readings, dotted(namespace, name))
		}
	}
	return readings
}
