package resolve

import (
	"cmp"
	"slices"

	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/record"
)

// moduleSystem is the rules of a language in which a file is a module that can
// pass on what it imports. A module is a file's root, or a symbol inside one.
type moduleSystem struct {
	// find returns the module that spec names in the module from, or nil.
	find func(r *Resolver, from *symbol, spec string) *symbol
	// submodule spells the module called name inside the module spec. It is nil
	// where modules do not nest.
	submodule func(spec, name string) string
	// wildcardsPassOn means that "import everything" needs no "export" to be seen by importers.
	wildcardsPassOn bool
	// hasDefault is set where a module can be one value, whose members are then its own.
	hasDefault bool
}

// family returns the rules that follow from a module system.
func (m moduleSystem) family(realm string) *family {
	return &family{
		realm: realm, imported: m.dependencies, local: m.local,
		lookup: func(r *Resolver, module *symbol, name string) value { return m.brought(r, module, name, true) },
		inside: func(r *Resolver, _ *file, module value, name string) value {
			if module.sort != named {
				return value{}
			}
			return m.member(r, module.candidates[0], name)
		},
	}
}

func (m moduleSystem) dependencies(r *Resolver, f *file, one *facts.Import) (needed []*symbol) {
	from := f.module(one.Scope)
	module := m.find(r, from, one.Module)
	for _, name := range one.Names {
		target := choose(preferring(r.unalias(m.imported(r, from, one, name)).candidates, isNotType))
		if needed = addNew(needed, target); module != nil && (target == nil || !target.isFile()) {
			needed = addNew(needed, module.file.root())
		}
	}
	if module != nil && (len(one.Names) == 0 || one.All || one.Alias != "") {
		needed = addNew(needed, module.file.root())
	}
	return needed
}

// imported returns what one name of an import stands for.
func (m moduleSystem) imported(r *Resolver, from *symbol, one *facts.Import, name record.ImportedName) value {
	module := m.find(r, from, one.Module)
	var v value
	if module != nil && module != from {
		v = m.member(r, module, name.Name)
	} else if module != nil {
		v = found(byImport, r.child(module, name.Name)...)
	}
	if m.submodule != nil && (!v.exists() || v.sort == named && v.candidates[0].isModule()) {
		v = found(byImport, m.find(r, from, m.submodule(one.Module, name.Name))).or(v)
	}
	switch {
	case v.exists():
		return v.because(byImport)
	case module == nil:
		return outsideValue
	case name.Name == "default": // a CommonJS module is its own default
		return found(byImport, r.child(module, name.Alias)...).or(found(byImport, module))
	}
	return unknownValue
}

// member returns what a name means to the importers of a module. A cycle of re-exports finds nothing.
func (m moduleSystem) member(r *Resolver, module *symbol, name string) value {
	return r.exports.get(r, question{module, name}, func() value {
		defined := without(r.child(module, name), isLocal)
		if aliases := without(defined, func(s *symbol) bool { return !s.isAlias() }); len(aliases) > 0 {
			return found(byImport, aliases...)
		}
		own := found(byImport, defined...)
		if own.exists() && !slices.ContainsFunc(defined, func(s *symbol) bool { return s.isModule() && len(r.children(s)) == 0 }) {
			return own
		}
		v := m.brought(r, module, name, false).or(own)
		if m.hasDefault && !v.exists() && name != "default" {
			if member := r.member(module, found(byImport, r.child(module, "default")...), name); member.sort == named {
				return member
			}
		}
		return v
	})
}

// brought follows a module's imports by name, and then its wildcards. With own
// set, the name is asked for by the module's own code.
func (m moduleSystem) brought(r *Resolver, module *symbol, name string, own bool) (v value) {
	imports, scope := r.imports(module.file), module.scope()
	for _, inFunction := range []bool{false, true} { // a function may declare a name global
		for i := 0; i < len(imports) && (!inFunction || !v.exists()); i++ {
			one := &imports[i]
			if one.Scope == scope && (one.Function != "") == inFunction && !(own && one.Reexport && !m.wildcardsPassOn) {
				v = better(v, m.bound(r, module, one, name))
			}
		}
	}
	if v.exists() {
		return v
	}
	for i := range imports {
		one := &imports[i]
		if one.All && one.Alias == "" && one.Scope == scope && (m.wildcardsPassOn || one.Reexport && !own) {
			if source := m.find(r, module, one.Module); source != nil && source != module {
				v = better(v, m.member(r, source, name).because(byWildcard))
			}
		}
	}
	return v
}

func (m moduleSystem) local(r *Resolver, function *symbol, name string) (v value) {
	imports := r.imports(function.file)
	for i := range imports {
		if one := &imports[i]; one.Function == function.ID {
			v = better(v, m.bound(r, function.file.module(one.Scope), one, name))
		}
	}
	return v
}

// bound returns what an import in a module gives a name to, if it does.
func (m moduleSystem) bound(r *Resolver, module *symbol, one *facts.Import, name string) (v value) {
	if one.Alias == name {
		v = found(byImport, m.find(r, module, one.Module)).or(outsideValue)
	}
	for _, imported := range one.Names {
		if localName(imported) == name {
			v = better(v, m.imported(r, module, one, imported))
		}
	}
	return v
}

// better joins two meanings of one name. The project's symbols outrank anything else.
func better(a, b value) value {
	switch {
	case a.sort == named && b.sort == named:
		a.candidates = addNew(slices.Clone(a.candidates), b.candidates...)
		return a
	case b.sort == named:
		return b
	}
	return a.or(b)
}

func localName(name record.ImportedName) string { return cmp.Or(name.Alias, name.Name) }

// scope returns the [facts.Import.Scope] of a module's imports.
func (s *symbol) scope() string {
	if s.isFile() {
		return ""
	}
	return s.ID
}

// module returns the module that an import's scope names.
func (f *file) module(scope string) *symbol {
	for i := 1; scope != "" && i < len(f.symbols); i++ {
		if s := &f.symbols[i]; s.ID == scope {
			return s
		}
	}
	return f.root()
}
