package resolve

import (
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/record"
)

// In C and C++ a name must be declared in the file or in what it includes. A
// prototype or a forward declaration then leads to the definition, as the linker would.

var (
	_ = register(cFamily, "c")
	_ = register(cppFamily, "cpp")
)

func cFamily() *family {
	f := includeFamily("c")
	f.keys, f.lookup, f.outermost, f.definitions = cKeys, nil, cLookup, cDefinitions
	f.inside = func(r *Resolver, from *file, container value, name string) value {
		if container.sort != namespace {
			return value{}
		}
		if v := r.cFind(from, nil, container.name, name, wantValue); v.exists() {
			return v
		}
		return r.unlessDefined(from, name)
	}
	return f
}

func cppFamily() *family {
	f := cFamily()
	f.implicitThis, f.overloads, f.indexesPointers, f.overload = true, true, true, cppOverload
	return f
}

// cppOverload keeps the one function that takes so many arguments, with its
// prototypes. Those that take none differ only by "const", and count as one.
func cppOverload(_ *Resolver, _ place, candidates []*symbol, count int, _ []access.Path) []*symbol {
	if !slices.ContainsFunc(candidates, isCallable) {
		return candidates
	}
	fitting := without(candidates, func(s *symbol) bool { return !isCallable(s) || !s.accepts(count) })
	if choose(fitting) == nil { // one for each platform, to be reached through their prototype
		fitting = preferring(fitting, func(s *symbol) bool { return s.Declaration })
	}
	if len(fitting) < 2 || count == 0 {
		return fitting
	}
	first := fitting[0]
	if !slices.ContainsFunc(fitting, func(s *symbol) bool { return s.Kind != record.KindMacro || s.file != first.file }) {
		return fitting[:1] // the branches of an "#if"
	}
	fitting = without(fitting, func(s *symbol) bool { return !first.parent.isFile() && s.parent.Name != first.parent.Name })
	for i, s := range fitting {
		isRival := func(other *symbol) bool { return other.file == s.file && other.Declaration == s.Declaration }
		if s.Takes != first.Takes || slices.ContainsFunc(fitting[:i], isRival) {
			return nil
		}
	}
	return fitting
}

func cJoin(namespace, name string) string {
	if namespace == "" {
		return name
	}
	return namespace + "::" + name
}

func cSplit(full string) (namespace, name string) {
	if i := strings.LastIndex(full, "::"); i >= 0 {
		return full[:i], full[i+2:]
	}
	return "", full
}

func cNamespaceKey(full string) facts.Key { return facts.KeyOf("c namespace", full) }

// cIsOutOfLine matches "void shop::open() {}", and the methods that look the same.
func cIsOutOfLine(s *symbol) bool { return s.parent.isExtension() && s.parent.parent.isFile() }

func cKeys(f *file) (keys []facts.Key) {
	for i := 1; i < len(f.symbols); i++ {
		s := &f.symbols[i]
		if s.parent.isFile() && !s.isExtension() && !s.Unnamed || cIsOutOfLine(s) {
			_, name := cSplit(s.Name)
			keys = append(keys, globalsKey(f).With(name))
		}
		for full := cNamespaceOf(s); full != "" && (i == 1 || s.Namespace != f.symbols[i-1].Namespace || s.isAlias()); full, _ = cSplit(full) {
			keys = append(keys, cNamespaceKey(full))
		}
	}
	return keys
}

// cNamespaceOf returns the namespace that a top-level symbol is written in.
func cNamespaceOf(s *symbol) string {
	if s.isAlias() {
		namespace, _ := cSplit(s.Name)
		return namespace
	}
	return s.Namespace
}

// cLookup goes outward through the namespaces, and then through those that the file uses.
func cLookup(r *Resolver, at place, top *symbol, name string, want want) value {
	if name == "std" {
		return outsideValue
	}
	around := cNamespaceOf(top)
	if top.isExtension() && top != at.symbol { // the scopes around its type are its own
		if v := r.typeOf(top); v.sort == namespace {
			around = v.name
		}
		for s := r.extended(top); s != nil && !s.isFile(); s = r.parent(s) {
			if v := r.inEnclosingType(s, name, want); v.exists() {
				return v
			}
			around = s.Namespace
		}
	}
	if v := r.cOutward(at, around, name, want); v.exists() {
		return v
	}
	var v value
	for _, one := range r.imports(at.file) {
		if one.All && at.file.family.implicitThis && !strings.ContainsAny(one.Module, "./") && one.Module != "std" {
			if used := r.cNamespace(at, around, one.Module); used.sort == namespace {
				v = better(v, r.cFind(at.file, at.symbol, used.name, name, want))
			}
		}
	}
	if v.exists() {
		return v.because(byWildcard)
	}
	return r.unlessDefined(at.file, name)
}

func (r *Resolver) cOutward(at place, around, name string, want want) value {
	for ; ; around, _ = cSplit(around) {
		if v := r.cFind(at.file, at.symbol, around, name, want); v.exists() || around == "" {
			return v
		}
	}
}

// cNamespace finds what follows "using namespace".
func (r *Resolver) cNamespace(at place, around, written string) (v value) {
	for i, name := range strings.Split(strings.TrimPrefix(written, "::"), "::") {
		if i == 0 {
			v = r.unalias(r.cOutward(at, around, name, wantValue))
		} else if v.sort == namespace {
			v = r.unalias(r.cFind(at.file, at.symbol, v.name, name, wantValue))
		}
	}
	return v
}

// cFind returns what a file sees of a name in one namespace. The asker does not find itself.
func (r *Resolver) cFind(from *file, asker *symbol, around, name string, want want) value {
	full := cJoin(around, name)
	visible := without(r.cVisible(from, around, name), func(s *symbol) bool {
		return s == asker && !isCallable(s) && (s.Kind == record.KindType || !isType(s)) || want == wantType && !isType(s) && !s.isAlias()
	})
	isForward := func(s *symbol) bool { return s.isAlias() && s.Type == access.Type }
	candidates := preferring(without(visible, isForward), func(s *symbol) bool { return !s.isAlias() })
	if len(candidates) == 0 && len(visible) > 0 {
		return found(byInclude, r.cEverywhere(from, around, name, isType)...).or(unknownValue)
	}
	if len(candidates) == 0 && len(r.group(cNamespaceKey(full))) > 0 {
		return value{sort: namespace, name: full, evidence: byInclude}
	}
	if !slices.ContainsFunc(candidates, isCallable) { // "typedef struct cart cart;" says nothing more
		candidates = preferring(candidates, func(s *symbol) bool { return s.Kind != record.KindType })
	}
	if len(candidates) > 0 && !slices.ContainsFunc(candidates, func(s *symbol) bool { return s.file != from }) {
		return found(byScope, candidates...)
	}
	return found(byInclude, candidates...)
}

func (r *Resolver) cVisible(from *file, around, name string) []*symbol {
	full := cJoin(around, name)
	return r.names.get(r, question{from.root(), full}, func() (v value) {
		for _, path := range r.group(globalsKey(from).With(name)) {
			if path != from.Path && !r.includedBy(from).has(path) {
				continue
			}
			f := r.load(path)
			for _, s := range r.child(f.root(), name) {
				if s.Namespace == around {
					v.candidates = append(v.candidates, s)
				}
			}
			if around != "" {
				v.candidates = append(v.candidates, r.child(f.root(), full)...)
			}
		}
		return v
	}).candidates
}

// cEverywhere finds definitions that other files can link to. Only tests link to tests.
func (r *Resolver) cEverywhere(from *file, around, name string, test func(*symbol) bool) []*symbol {
	return r.search(globalsKey(from).With(name), name, func(s *symbol) bool {
		if s.Local || s.Declaration || s.Unnamed || s.isAlias() || s.Kind == record.KindType || !test(s) || s.file.Test && !from.Test {
			return false
		}
		if r.parent(s); cIsOutOfLine(s) {
			return cJoin(s.parent.Namespace, strings.ReplaceAll(string(s.parent.Type), ".", "::")) == around
		}
		return s.parent.isFile() && s.Namespace == around
	})
}

// cDefinitions narrows several definitions to those that include the declaration, and then to the nearest folder.
func cDefinitions(r *Resolver, from *file, declaration *symbol) (definitions []*symbol) {
	fits := func(s *symbol) bool {
		return !s.Declaration && isCallable(s) == isCallable(declaration) && s.Kind != record.KindMacro && !isType(s) &&
			(!declaration.file.family.overloads || s.Takes == declaration.Takes)
	}
	if t := r.holder(declaration); t != nil {
		definitions = without(r.declaredBy(t, declaration.Name), func(s *symbol) bool { return !fits(s) || s.parent == declaration.parent })
	} else if !declaration.Local {
		definitions = r.cEverywhere(from, declaration.Namespace, declaration.Name, fits)
	}
	if len(definitions) < 2 {
		return definitions
	}
	definitions = preferring(definitions, func(s *symbol) bool {
		return s.file == declaration.file || r.includedBy(s.file).has(declaration.file.Path)
	})
	for dir := range upward(from.dir) {
		isNear := func(s *symbol) bool { return strings.HasPrefix(s.file.Path, dir+"/") }
		if slices.ContainsFunc(definitions, isNear) {
			return preferring(definitions, isNear)
		}
	}
	return definitions
}
